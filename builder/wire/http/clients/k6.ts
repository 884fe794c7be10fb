import type { Invocation } from '../../../flow/invocation.ts';
import { type Item, only, text } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, METHODS, type Request, requestTo } from '../model/framework.ts';
import { GET, orGet } from './fetch.ts';

/** An item of a batch is a URL, `[method, url]` or `{ method, url }`. */
function batched(call: Invocation, item: Item): Request {
  if (item.kind === 'object') return requestTo(orGet(call.option([item], 'method')), call.option([item], 'url'));
  const [method, url] = item.kind === 'list' ? item.items.slice(0, 2).map((each) => call.flow.value(each)) : [];
  return url ? requestTo(method, url) : requestTo(GET, [item]);
}

export const k6: HttpLibrary = {
  packages: ['k6/http'],
  names: [...METHODS, 'del', 'request', 'asyncRequest', 'batch'],
  *use({ name, call, before }) {
    if (before.length) return;
    if (isMethod(name) || name === 'del') yield requestTo(text(name === 'del' ? 'delete' : name), call.arg(0));
    if (name === 'request' || name === 'asyncRequest') yield requestTo(call.arg(0), call.arg(1));
    if (name !== 'batch') return;
    const listed = only('list', call.arg(0)).flatMap(({ items }) => items);
    const named = only('object', call.arg(0)).flatMap(({ entries }) =>
      entries.flatMap((each) => ('value' in each ? each.value : [])),
    );
    const items = [...listed, ...named].flatMap((each) => call.flow.value(each));
    for (const item of items.length ? items : [{ kind: 'hole' } as const]) yield batched(call, item);
  },
};
