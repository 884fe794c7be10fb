import { only, text } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, routeOn } from '../model/framework.ts';
import { receiverOf, unchanged } from '../model/routers.ts';

const GROUPS = unchanged(
  'route',
  'route_service',
  'nest',
  'nest_service',
  'merge',
  'layer',
  'route_layer',
  'with_state',
  'fallback',
  'fallback_service',
  'clone',
);

export const axum: HttpLibrary = {
  packages: ['axum'],
  names: ['route', 'nest', 'nest_service', 'merge'],
  *use(use) {
    const { origin, name, call } = use;
    const on = /\.Router(\.new|\.default)?$/.test(origin) && receiverOf(use, GROUPS);
    if (!on) return;
    if (name !== 'route')
      return yield { kind: 'mount', on, path: name === 'merge' ? undefined : call.arg(0), children: call.arg(-1) };
    // Each step of `get(list).post(create)` is a route of its own.
    for (const step of only('chain', call.arg(1)).flatMap(({ steps }) => steps)) {
      const method = step.name.replace(/_service$/, '');
      if (isMethod(method) || method === 'any') yield routeOn(on, text(method), call.arg(0), step.call?.written(0));
      if (method === 'on' && step.call) yield routeOn(on, step.call.arg(0), call.arg(0), step.call.written(1));
    }
  },
};
