import type { Invocation } from '../../../flow/invocation.ts';
import { ABSENT, each, type Item, only, text, type Val } from '../../../flow/values.ts';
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

/** Reads the arguments of `(url)`, `(url, options)` or `(options)`, where the options have the URL under one of `keys`. */
export function urlAndOptions(call: Invocation, ...keys: string[]): { url: Val; options: Val } {
  const first = call.arg(0);
  const objects = only('object', first);
  if (objects.length) return { url: call.option(objects, ...keys), options: objects };
  // A second argument that is unknown is a callback, unless one follows it or its name says otherwise.
  const isOptions = (item: Item): boolean =>
    item.kind === 'object' ||
    (item.kind === 'hole' && (call.positional.length > 2 || /opt|config|settings|init/i.test(item.name ?? '')));
  const options = call.arg(1).filter(isOptions);
  return { url: first, options: options.length ? options : ABSENT };
}

/** The URLs among SWR's keys. A key may be given by a function, and may be a list that starts with the URL. */
function swrKeys(call: Invocation): Val {
  const keys = each(call.flow.calls.returned(call.arg(0)), (key) =>
    key.kind === 'list' && key.items[0] ? call.flow.value(key.items[0]) : [key],
  );
  return only('text', keys).filter((key) => /^(https?:|\0*\/)/.test(key.text));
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
    const keys = /^swr(\/(immutable|infinite))?$/.test(origin) ? swrKeys(call) : [];
    if (keys.length) yield requestTo(GET, keys);
  },
};
