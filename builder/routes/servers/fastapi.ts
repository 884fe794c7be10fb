import { isAbsent, text } from '../flow/values.ts';
import { type Framework, isVerb, VERBS } from '../framework.ts';
import { madeBy, receiverOf, routerOf } from '../routers.ts';

const GENERAL = ['api_route', 'route', 'add_api_route', 'add_route'];

/** FastAPI, and Starlette under it. A router's own prefix and that of `include_router` add up. */
export const fastApi: Framework = {
  packages: ['fastapi', 'starlette'],
  roots: /\.(FastAPI|Starlette)$/,
  parts: /\.APIRouter$/,
  names: [...VERBS, ...GENERAL, 'include_router', 'mount', 'Route', 'Mount'],
  *use(use, reader) {
    const { origin, name, call } = use;
    const methods = call.arg(undefined, 'methods');
    const method = isVerb(name) ? text(name) : isAbsent(methods) ? text('GET') : methods;
    const path = call.arg(0, 'path');
    if (use.before.length === 0) {
      if (/\.(API)?Route$/.test(origin))
        yield { kind: 'route', on: routerOf(use), method, path, handler: call.written(1, 'endpoint') };
      if (/\.Mount$/.test(origin))
        yield {
          kind: 'mount',
          on: routerOf(use),
          path,
          children: [...call.arg(1, 'app'), ...call.arg(undefined, 'routes')],
        };
      if (/\.(Router|Starlette)$/.test(origin))
        yield { kind: 'mount', on: routerOf(use), children: call.arg(undefined, 'routes') };
      return;
    }
    const on =
      /\.(FastAPI|APIRouter|Starlette|Router)$/.test(origin) &&
      receiverOf(use, { router: null }, madeBy(use).arg(undefined, 'prefix'));
    if (!on) return;
    if (name === 'include_router')
      yield { kind: 'mount', on, path: call.arg(undefined, 'prefix'), children: call.arg(0, 'router') };
    else if (name === 'mount') yield { kind: 'mount', on, path, children: call.arg(1, 'app') };
    else if (isVerb(name) || GENERAL.includes(name)) {
      yield { kind: 'route', on, method, path, handler: reader.decoratedBy(call) ?? call.written(1, 'endpoint') };
    }
  },
};
