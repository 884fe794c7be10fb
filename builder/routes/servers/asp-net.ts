import type { Sym } from '../../link/unit.ts';
import { EMPTY, isAbsent, literals, text, texts, type Val } from '../flow/values.ts';
import { CAPITAL_VERBS, type Finding, type Framework } from '../framework.ts';
import { joinPaths } from '../join.ts';
import { type Annotation, placeOf, type Reader } from '../reader.ts';
import { firstArgument, receiverOf, unchanged } from '../routers.ts';
import { annotatedMethods, lineageOf } from './spring.ts';

const PACKAGES = ['Microsoft.AspNetCore'];
const MAPS = [...CAPITAL_VERBS, 'Methods', ''].map((verb) => `Map${verb}`);
const GROUPS = {
  ...unchanged(
    ...`Build WithTags WithName WithGroupName WithOpenApi WithMetadata WithSummary WithDescription RequireAuthorization
    AllowAnonymous RequireCors RequireRateLimiting AddEndpointFilter DisableAntiforgery HasApiVersion NewVersionedApi
    WithApiVersionSet WithParameterValidation`.split(/\s+/),
  ),
  MapGroup: firstArgument,
};

interface Action {
  method?: Val;
  template: Val;
}

function attributesOf(reader: Reader, symbol: Sym): Annotation[] {
  return reader.annotations(symbol, PACKAGES).map((each) => ({ ...each, name: each.name.replace(/Attribute$/, '') }));
}

/** A verb with no template of its own applies to each `[Route]` of the method. */
function actionsOf(attributes: readonly Annotation[]): Action[] | undefined {
  const routes = attributes.filter(({ name }) => name === 'Route').map(({ call }) => call.arg(0, 'template'));
  const verbs = attributes.flatMap(({ name, call }): Action[] => {
    if (name.startsWith('Http')) return [{ method: text(name.slice(4)), template: call.arg(0, 'template') }];
    if (name !== 'AcceptVerbs') return [];
    return call.positional.map((verb) => ({ method: call.flow.value(verb), template: call.arg(undefined, 'Route') }));
  });
  const bare = verbs.filter(({ template }) => isAbsent(template));
  const routed = routes.flatMap((template) =>
    bare.length ? bare.map((verb) => ({ ...verb, template })) : { template },
  );
  const actions = [...verbs.filter((verb) => !routes.length || !bare.includes(verb)), ...routed];
  return actions.length ? actions : undefined;
}

function* controllerRoutes(reader: Reader, type: Sym): Iterable<Finding> {
  const inherited = lineageOf(reader, type).map((each) => attributesOf(reader, each));
  const stated = (name: string, among = inherited): Val[] =>
    among
      .map((all) => all.filter((each) => each.name === name).map(({ call }) => call.arg(0)))
      .find(({ length }) => length) ?? [];
  if (stated('NonController').length) return;
  const prefixes = stated('Route');
  for (const [handler, actions] of annotatedMethods(reader, type, (method) =>
    actionsOf(attributesOf(reader, method)),
  )) {
    const own = [attributesOf(reader, handler)];
    if (stated('NonAction', own).length) continue;
    const tokens: Record<string, string | undefined> = {
      controller: type.decl.name.replace(/Controller$/, ''),
      action: literals(stated('ActionName', own).flat())[0] ?? handler.decl.name.replace(/Async$/, ''),
      area: literals(stated('Area').flat())[0],
    };
    for (const { method, template } of actions) {
      const isRooted = literals(template).some((each) => /^~?\//.test(each));
      // With no template at all, it is routed by a convention that is stated elsewhere.
      const bases = isRooted || (!prefixes.length && !isAbsent(template)) ? [EMPTY] : prefixes;
      const path = texts(bases.flatMap((base) => joinPaths(base, template))).map((each) => ({
        ...each,
        text: each.text.replace(/^~/, '').replace(/\[(\w+)\]/g, (token, name) => tokens[name.toLowerCase()] ?? token),
      }));
      if (bases.length) yield { kind: 'route', method, path, handler, anyCase: true, at: placeOf(handler) };
    }
  }
}

/** Controllers that are routed by attributes, and minimal APIs. */
export const aspNet: Framework = {
  packages: PACKAGES,
  names: MAPS,
  hands: ['UseEndpoints'],
  *use(use) {
    const { name, call, before } = use;
    // Middleware comes before the endpoints, and adds no prefix.
    const steps = before.filter((step, i) => i === 0 || !step.name.startsWith('Use'));
    const on =
      MAPS.includes(name) &&
      !(name === 'Map' && use.origin.endsWith('.IApplicationBuilder')) &&
      receiverOf({ ...use, before: steps }, GROUPS);
    if (!on) return;
    const method = name === 'MapMethods' ? call.arg(1) : name === 'Map' ? undefined : text(name.slice(3));
    yield { kind: 'route', on, method, path: call.arg(0, 'pattern'), handler: call.written(-1), anyCase: true };
  },
  *scan(reader) {
    for (const unit of reader.units) {
      for (const [id, { kind, label, abstract, signature = '' }] of unit.facts.decls.entries()) {
        const isConcrete = kind === 'type' && label === 'Class' && !abstract && !/\babstract\b/.test(signature);
        if (isConcrete) yield* controllerRoutes(reader, unit.symbol(id));
      }
    }
  },
};
