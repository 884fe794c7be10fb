import { only } from '../../../flow/values.ts';
import type { HttpLibrary } from '../model/framework.ts';
import { routeOn } from '../model/framework.ts';
import { madeBy, receiverOf, routerOf, unchanged } from '../model/routers.ts';
import { methodNamed, mountOf, ROUTE_CALLS } from './express.ts';

export const koa: HttpLibrary = {
  packages: ['@koa/router', 'koa-router', 'koa-mount'],
  names: [...ROUTE_CALLS, 'use', 'prefix'],
  *use(use) {
    const { origin, name, call } = use;
    if (origin === 'koa-mount') return yield mountOf(routerOf(use), call);
    const made = madeBy(use);
    const on =
      /^(@koa\/router|koa-router)(\.Router)?$/.test(origin) &&
      receiverOf(use, unchanged(...ROUTE_CALLS, 'use', 'prefix', 'param'), made.option(made.arg(0), 'prefix'));
    if (!on) return;
    if (name === 'use') yield mountOf(on, call);
    if (name === 'prefix') yield { kind: 'prefix', on, path: call.arg(0) };
    if (!ROUTE_CALLS.includes(name) || call.positional.length < 2) return;
    // A route may have a name before its path.
    const named = only('text', call.arg(1)).length > 0;
    yield routeOn(on, methodNamed(name), call.arg(named ? 1 : 0), call.written(-1));
  },
};
