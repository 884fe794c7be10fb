import type { Invocation } from '../flow/invocation.ts';
import { concat, only, slice, text, texts, type Val } from '../flow/values.ts';
import type { Finding, Framework, Router } from '../framework.ts';
import { madeBy, receiverOf, routerOf } from '../routers.ts';

const DEFAULT_MUX: Router = { site: 'net/http.DefaultServeMux', calls: [] };

/** Whether a handler is itself a router, or `StripPrefix` around one, and so no route. */
export const isRouter = (handler: Val): boolean =>
  only('chain', handler).some((chain) =>
    chain.origin === 'net/http.StripPrefix'
      ? isRouter(madeBy(chain).arg(1))
      : /\.(NewServeMux|NewRouter|NewMux|ServeMux|Router|Mux|Engine)$|\/(gin|echo(\/v\d)?)\.(New|Default)$/.test(
          chain.origin,
        ),
  );

/** A pattern is `[METHOD ][host]/path`, and one that ends in a slash takes all below it. */
function* routesOf(on: Router, call: Invocation): Iterable<Finding> {
  if (isRouter(call.arg(1))) return yield { kind: 'mount', on, children: call.arg(1) };
  for (const pattern of texts(call.arg(0))) {
    const [head = '', method] = /^(?:([A-Z]+)\s+)?[^/\0]*/.exec(pattern.text) ?? [];
    const path = concat([slice(pattern, head.length)], text(pattern.text.endsWith('/') ? '{*}' : ''));
    const common = { kind: 'route', on, method: method ? text(method) : undefined, handler: call.written(1) } as const;
    yield { ...common, path: [slice(pattern, head.length)] };
    if (pattern.text.endsWith('/') && pattern.text.length - head.length > 1) yield { ...common, path };
  }
}

export const netHttp: Framework = {
  packages: ['net/http'],
  names: ['Handle', 'HandleFunc', 'StripPrefix'],
  *use(use) {
    const { origin, name, call } = use;
    if (origin === 'net/http.StripPrefix')
      yield { kind: 'mount', on: routerOf(use), path: call.arg(0), children: call.arg(1) };
    if (name !== 'Handle' && name !== 'HandleFunc') return;
    const isDefault = /^net\/http\.(DefaultServeMux\.)?Handle(Func)?$/.test(origin);
    const on = isDefault ? DEFAULT_MUX : /^net\/http\.(New)?ServeMux$/.test(origin) && receiverOf(use, {});
    if (on) yield* routesOf(on, call);
  },
};
