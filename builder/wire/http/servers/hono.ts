import { EMPTY, only } from '../../../flow/values.ts';
import { type HttpLibrary, METHODS, routeOn } from '../model/framework.ts';
import { firstArgument, receiverOf, unchanged } from '../model/routers.ts';
import { methodNamed } from './express.ts';

const ROUTE_CALLS = [...METHODS, 'all'];
const GROUPS = {
  ...unchanged(...ROUTE_CALLS, 'on', 'use', 'route', 'openapi', 'onError', 'notFound', 'doc', 'mount', 'createApp'),
  basePath: firstArgument,
};

export const hono: HttpLibrary = {
  packages: ['hono', '@hono/zod-openapi'],
  names: [...ROUTE_CALLS, 'on', 'route', 'openapi'],
  *use(use) {
    const { origin, name, call, before } = use;
    const on = /\.(Hono|OpenAPIHono|createFactory)$/.test(origin) && receiverOf(use, GROUPS);
    if (!on) return;
    const handler = call.written(-1);
    if (name === 'route') yield { kind: 'mount', on, path: call.arg(0), children: call.arg(1) };
    if (name === 'on') yield routeOn(on, call.arg(0), call.arg(1), handler);
    if (name === 'openapi') {
      const route = only('chain', call.arg(0))[0]?.steps[0]?.call?.arg(0) ?? call.arg(0);
      yield routeOn(on, call.option(route, 'method'), call.option(route, 'path'), call.written(1));
    }
    if (!ROUTE_CALLS.includes(name)) return;
    // A call with no path of its own has that of the call before it.
    const calls = [...before.slice(1).map((step) => step.call), call].reverse();
    const paths = calls.map((each) => (each && each.positional.length > 1 ? each.arg(0) : []));
    const path = paths.find((value) => value.some(({ kind }) => kind === 'text' || kind === 'hole')) ?? EMPTY;
    yield routeOn(on, methodNamed(name), path, handler);
  },
};
