import { EMPTY, only, type Step, text, type Val } from '../../../flow/values.ts';
import { type HttpLibrary, isVerb, routeOn, VERBS } from '../model/framework.ts';
import { madeBy, receiverOf, unchanged } from '../model/routers.ts';
import { attributeRoutes } from './attributes.ts';

const GROUPS = unchanged(
  ...VERBS,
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
  const verb = guards.map((guard) => guard.steps[0]?.name ?? '').find(isVerb);
  return verb === undefined ? undefined : text(verb);
}

export const actix: HttpLibrary = {
  packages: ['actix_web', 'actix-web'],
  roots: /\.App(\.new)?$/,
  parts: /\.(scope|resource|route)$/,
  names: [...VERBS, 'service', 'route', 'to'],
  callbacks: ['configure'],
  *use(use) {
    const { origin, name, call } = use;
    const made = /\.(App\.new|App|ServiceConfig|Scope|scope|resource)$/.exec(origin)?.[1];
    const own = made === 'scope' || made === 'resource' ? call.flow.flatten(madeBy(use).arg(0)) : undefined;
    const on = made && receiverOf(use, GROUPS, own);
    if (!on) return;
    if (name === 'service') return yield { kind: 'mount', on, children: call.arg(0) };
    if (name !== 'route') {
      const method = isVerb(name) ? text(name) : guardedMethod(use.before);
      return yield routeOn(on, method, EMPTY, call.written(0));
    }
    // In `web::get().to(handler)`, the first call names the method.
    for (const { steps } of only('chain', call.arg(-1))) {
      const method =
        steps.find((step) => step.name === 'method')?.call?.arg(0) ??
        guardedMethod(steps) ??
        text(steps.find((step) => isVerb(step.name))?.name ?? '*');
      const handler = steps.find((step) => step.name === 'to')?.call?.written(0);
      yield routeOn(on, method, made === 'resource' ? EMPTY : call.arg(0), handler);
    }
  },
  scan: (reader) => attributeRoutes(reader, ['actix_web']),
};
