import type { Invocation } from '../../../flow/invocation.ts';
import { each, only, text, type Val } from '../../../flow/values.ts';
import type { HttpLibrary } from '../model/framework.ts';
import { requestTo } from '../model/framework.ts';

export const GET = text('GET');

/** A client's default, wherever the method may be left out. */
export const orGet = (method: Val): Val =>
  only('hole', method).length ? method : each(method, (item) => (item.kind === 'none' ? GET : [item]));

const FETCH = /^((window|globalThis|self|undici)\.)?fetch$|^(node-fetch|cross-fetch|isomorphic-(un)?fetch)(\.fetch)?$/;

/** The method in a call's options, or else in those of the `Request` that it is given. */
export function methodIn(call: Invocation, request?: Invocation): Val {
  const stated = (by: Invocation): Val => by.option(by.arg(1), 'method');
  return orGet(each(stated(call), (item) => (item.kind === 'none' && request ? stated(request) : [item])));
}

/** The browser's own ways to send a request, and SWR, whose key is the URL. */
export const fetch: HttpLibrary = {
  packages: [
    'fetch',
    'window.fetch',
    'globalThis.fetch',
    'self.fetch',
    'node-fetch',
    'cross-fetch',
    'isomorphic-fetch',
    'isomorphic-unfetch',
    'undici',
    'Request',
    'EventSource',
    'WebSocket',
    'XMLHttpRequest',
    'navigator.sendBeacon',
    'swr',
  ],
  names: ['fetch', 'open', 'sendBeacon'],
  *use({ origin, name, call, before }) {
    if (origin === 'XMLHttpRequest' && name === 'open') yield requestTo(call.arg(0), call.arg(1));
    if (before.length) return;
    if (FETCH.test(origin)) {
      const request = only('chain', call.arg(0)).find((chain) => chain.origin === 'Request')?.steps[0]?.call;
      yield requestTo(methodIn(call, request), (request ?? call).arg(0));
    }
    if (origin === 'EventSource' || origin === 'WebSocket') yield requestTo(GET, call.arg(0));
    if (origin === 'navigator.sendBeacon') yield requestTo(text('POST'), call.arg(0));
    const keys = /^swr(\/immutable)?$/.test(origin)
      ? only('text', call.arg(0)).filter((key) => /^(https?:|\0*\/)/.test(key.text))
      : [];
    if (keys.length) yield requestTo(GET, keys);
  },
};
