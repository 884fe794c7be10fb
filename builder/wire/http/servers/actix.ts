// Reads the routes of Rust's Actix Web, from calls on `App`, `scope` and `resource`, and from attributes.
import { EMPTY, only, type Step, text, type Val } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, METHODS, routeOn } from '../model/framework.ts';
import { madeBy, receiverOf, unchanged } from '../model/routers.ts';
import { attributeRoutes } from './attributes.ts';

const CHAINABLE_METHODS = unchanged(
  ...METHODS,
  'service',
  'route',
  'configure',
  'wrap',
  'wrap_fn',
  'app_data',
  'data',
  'guard',
  'name',
  'default_service',
  'external_resource',
);

/** The method that `.guard(guard::Post())` among these calls asks for. */
function guardedMethod(steps: readonly Step[]): Val | undefined {
  const guards = steps.flatMap(({ name, call }) => (name === 'guard' && call ? only('chain', call.arg(0)) : []));
  const method = guards.map((guard) => guard.steps[0]?.name ?? '').find(isMethod);
  return method === undefined ? undefined : text(method);
}

export const actix: HttpLibrary = {
  packages: ['actix_web', 'actix-web'],
  roots: /\.App(\.new)?$/,
  parts: /\.(scope|resource|route)$/,
  names: [...METHODS, 'service', 'route', 'to'],
  callbacks: ['configure'],
  *use(use) {
    const { origin, name, call } = use;
    const made = /\.(App\.new|App|ServiceConfig|Scope|scope|resource)$/.exec(origin)?.[1];
    const own = made === 'scope' || made === 'resource' ? call.flow.flatten(madeBy(use).arg(0)) : undefined;
    const on = made && receiverOf(use, CHAINABLE_METHODS, own);
    if (!on) return;
    if (name === 'service') return yield { kind: 'mount', on, children: call.arg(0) };
    if (name !== 'route') {
      const method = isMethod(name) ? text(name) : guardedMethod(use.before);
      return yield routeOn(on, method, EMPTY, call.written(0));
    }
    // In `web::get().to(handler)`, the first call names the method.
    for (const { steps } of only('chain', call.arg(-1))) {
      const method =
        steps.find((step) => step.name === 'method')?.call?.arg(0) ??
        guardedMethod(steps) ??
        text(steps.find((step) => isMethod(step.name))?.name ?? '*');
      const handler = steps.find((step) => step.name === 'to')?.call?.written(0);
      yield routeOn(on, method, made === 'resource' ? EMPTY : call.arg(0), handler);
    }
  },
  scan: (reader) => attributeRoutes(reader, ['actix_web']),
};
