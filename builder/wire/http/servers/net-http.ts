import type { Invocation } from '../../../flow/invocation.ts';
import { type Chain, concat, slice, text, texts, type Val } from '../../../flow/values.ts';
import type { Finding, HttpLibrary, Router } from '../model/framework.ts';
import { madeBy, receiverOf, routerOf } from '../model/routers.ts';

const DEFAULT_MUX: Router = { site: 'net/http.DefaultServeMux', calls: [] };

const ROUTERS =
  /\.(NewServeMux|NewRouter|NewMux|ServeMux|Router|Mux|Engine)$|\/(gin|httprouter|echo(\/v\d)?)\.(New|Default)$/;
const MAX_MIDDLEWARE = 8;

/** What a mount is given: the routers within it, or else the handler as it is. */
export const mounted = (handler: Val): Val => (routersIn(handler).length ? routersIn(handler) : handler);

/** The routers that a handler is, or that lie within its middleware, as in `logged(mux)`. */
export function routersIn(handler: Val, depth = 0): Val {
  return handler.flatMap((item): Val => {
    if (depth > MAX_MIDDLEWARE) return [];
    const isRouter = (chain: Chain): boolean =>
      chain.origin === 'net/http.StripPrefix'
        ? routersIn(madeBy(chain).arg(1), depth + 1).length > 0
        : ROUTERS.test(chain.origin);
    if (item.kind === 'chain' && isRouter(item)) return item.steps.at(-1)?.name.startsWith('Handle') ? [] : [item];
    const frame = item.kind === 'function' ? item.env.frame : undefined;
    const wraps = /\bhttp\.Handler\b.*\)/.test(frame?.fn?.decl.signature ?? 'http.Handler)');
    const call = item.kind === 'chain' ? item.steps.at(-1)?.call : wraps ? frame?.call : undefined;
    return call?.positional.flatMap((argument) => routersIn(call.flow.value(argument), depth + 1)) ?? [];
  });
}

/** A pattern is `[METHOD ][host]/path`, and one that ends in a slash takes all below it. */
function* routesOf(on: Router, call: Invocation): Iterable<Finding> {
  const children = routersIn(call.arg(1));
  if (children.length) return yield { kind: 'mount', on, children };
  for (const pattern of texts(call.arg(0))) {
    const [head = '', method] = /^(?:([A-Z]+)\s+)?[^/\0]*/.exec(pattern.text) ?? [];
    const path = concat([slice(pattern, head.length)], text(pattern.text.endsWith('/') ? '{*}' : ''));
    const common = { kind: 'route', on, method: method ? text(method) : undefined, handler: call.written(1) } as const;
    yield { ...common, path: [slice(pattern, head.length)] };
    if (pattern.text.endsWith('/') && pattern.text.length - head.length > 1) yield { ...common, path };
  }
}

export const netHttp: HttpLibrary = {
  packages: ['net/http'],
  roots: /\.(ServeMux|StripPrefix)$/,
  names: ['Handle', 'HandleFunc', 'StripPrefix'],
  *use(use) {
    const { origin, name, call } = use;
    if (origin === 'net/http.StripPrefix')
      yield { kind: 'mount', on: routerOf(use), path: call.arg(0), children: mounted(call.arg(1)) };
    if (name !== 'Handle' && name !== 'HandleFunc') return;
    const isDefault = /^net\/http\.(DefaultServeMux\.)?Handle(Func)?$/.test(origin);
    const on = isDefault ? DEFAULT_MUX : /^net\/http\.(New)?ServeMux$/.test(origin) && receiverOf(use, {});
    if (on) yield* routesOf(on, call);
  },
};
