// The routes of Laravel and Lumen, and those of Slim and Silex, which are added in the same way.
import { Invocation } from '../../../../flow/invocation.ts';
import { type CallSite, calleeName } from '../../../../flow/program.ts';
import { concat, isAbsent, literals, mapText, only, text, UNKNOWN, type Val } from '../../../../flow/values.ts';
import { methodOf } from '../../../../languages/php/rules/classes.ts';
import { joinPaths } from '../../../libraries/join.ts';
import { forKeys } from '../../../libraries/settings/source.ts';
import type { Probe } from '../../../reading/explore.ts';
import type { Reader } from '../../../reading/reader.ts';
import {
  type Finding,
  type HttpLibrary,
  isMethod,
  METHODS,
  pathNamed,
  type Route,
  routeOn,
} from '../../model/framework.ts';
import { prefixedBy } from '../../model/routers.ts';
import { type Group, Groups, LARAVEL, SLIM } from './groups.ts';
import { actionOf, controllerOf } from './handlers.ts';

const RESOURCE = /^(?:api)?(?:resource|singleton)s?$/i;
const NAMES = new Set([
  ...METHODS,
  ...'any match map addRoute redirect permanentRedirect view inertia fallback'.split(' '),
]);
/** Each action of a resource: its methods, what follows the resource's path, and whether it is about one item. */
const ACTIONS: readonly [action: string, methods: string[], end: string, isMember: boolean][] = [
  ['index', ['GET'], '', false],
  ['create', ['GET'], 'create', false],
  ['store', ['POST'], '', false],
  ['show', ['GET'], '', true],
  ['edit', ['GET'], 'edit', true],
  ['update', ['PUT', 'PATCH'], '', true],
  ['destroy', ['DELETE'], '', true],
];

/** Spells out FastRoute's `/news[/{year}]`, and Laravel's `ping{format?}`, which is optional within its segment. */
function spellings(path: string): string[] {
  const glued = /(?<=[^/])\{\w+\?\}$/.exec(path);
  if (glued) return [path.slice(0, glued.index), path];
  const bare = path.replace(/\{(?:[^{}]|\{[^{}]*\})*\}/g, (found) => '_'.repeat(found.length));
  const at = bare.indexOf('[');
  if (at < 0 || !bare.endsWith(']')) return [path];
  return [path.slice(0, at), ...spellings(path.slice(at + 1, -1)).map((end) => path.slice(0, at) + end)];
}

/** A last parameter whose pattern takes slashes takes the rest of the path. */
function pathOf(reader: Reader, call: Invocation, written: Val): Val {
  const wheres = reader.after(call).filter(({ name }) => name === 'where');
  const takesRest = (name: string): boolean =>
    wheres.some(({ call }) => {
      const pattern = literals(call.arg(0)).includes(name)
        ? call.arg(1)
        : call.option(only('object', call.arg(0)), name);
      return literals(pattern).some((each) => /\.[*+]\)?\$?$/.test(each));
    });
  return mapText(written, (path) =>
    path.replace(/(?<=^|\/)\{(\w+)\??\}$/, (found, name) => (takesRest(name) ? '{*}' : found)),
  ).flatMap((item): Val => (item.kind === 'text' ? spellings(item.text).map((text) => ({ ...item, text })) : [item]));
}

function* resource(
  reader: Reader,
  call: Invocation,
  kind: string,
  group: Group,
  name: Val,
  given: Val,
): Iterable<Route> {
  const { flow } = reader;
  const after = reader.after(call);
  const options = only('object', call.arg(kind.endsWith('s') ? 1 : 2, 'options'));
  const has = (setting: string): boolean => after.some((step) => step.name === setting);
  const listed = (setting: string): string[] | undefined => {
    const items = after.findLast((step) => step.name === setting)?.call.positional;
    const value: Val = items ? [{ kind: 'list', items }] : call.option(options, setting);
    return isAbsent(value) ? undefined : literals(flow.flatten(value));
  };
  const [kept, dropped = []] = [listed('only'), listed('except')];
  const isSingle = /singleton/i.test(kind);
  if (kind.startsWith('api') && !kept) dropped.push('create', 'edit');
  if (isSingle) dropped.push('index', ...(has('creatable') ? [] : ['create', 'store']));
  if (isSingle && !has('creatable') && !has('destroyable')) dropped.push('destroy');
  const isShallow = has('shallow') || only('literal', call.option(options, 'shallow'))[0]?.text === 'true';
  const controller = controllerOf(flow, given, call.unit, group.namespace);
  const on = prefixedBy(undefined, group.prefix);
  for (const [action, methods, end, isMember] of ACTIONS) {
    if (dropped.includes(action) || (kept && !kept.includes(action))) continue;
    const base = mapText(name, (written) =>
      written.replace(/[^/]*$/, (last) =>
        isShallow && isMember ? last.replace(/.*\./, '') : last.replaceAll('.', '/{parent}/'),
      ),
    );
    const path = joinPaths(base, text(isMember && !isSingle ? '{id}' : ''), text(end));
    const [last] = literals(name).map((written) => written.replace(isShallow && isMember ? /.*[/.]/ : /.*\//, ''));
    const isRenamed =
      has('name') || has('names') || ['as', 'names'].some((key) => !isAbsent(call.option(options, key)));
    const named = { name: last && !isRenamed ? `${group.name}${last}.${action}` : undefined };
    yield routeOn(on, methods.flatMap(text), path, methodOf(flow.linker, controller, action) ?? controller, named);
  }
}

function* routesOf(reader: Reader, call: Invocation, group: Group, isLaravel: boolean): Iterable<Route> {
  const { flow } = reader;
  const name = calleeName(call.unit, call.id) ?? '';
  if (RESOURCE.test(name)) {
    if (!name.endsWith('s'))
      return yield* resource(reader, call, name, group, call.arg(0, 'name'), call.arg(1, 'controller'));
    for (const entry of only('object', call.arg(0)).flatMap(({ entries }) => entries))
      if (entry.name !== undefined)
        yield* resource(reader, call, name, group, text(entry.name), flow.value(entry.value));
    return;
  }
  const after = reader.after(call);
  // A prefix that is set on the route itself goes before those of its groups.
  const own = after.find((step) => step.name === 'prefix')?.call.arg(0);
  const on = prefixedBy(own, group.prefix);
  if (name === 'fallback') return yield routeOn(on, text('GET'), text('{*}'), actionOf(flow, call.written(0), group));
  const listsMethods = name === 'map' || name === 'addRoute' || (name === 'match' && isLaravel);
  const first = listsMethods ? 1 : 0;
  const isPage = name === 'view' || name === 'inertia';
  const method = listsMethods ? call.arg(0, 'methods') : isMethod(name) ? text(name) : isPage ? text('GET') : undefined;
  const written = call.written(first + 1, 'action') ?? after.find((step) => step.name === 'uses')?.call.written(0);
  const handler = isPage || /redirect/i.test(name) ? undefined : actionOf(flow, written, group);
  const [called] = literals(after.find((step) => step.name === 'name')?.call.arg(0) ?? []);
  const named = { name: called && group.name + called };
  yield routeOn(on, method, pathOf(reader, call, call.arg(first, 'uri', 'pattern')), handler, named);
}

function shaped(reader: Reader): [CallSite, Probe<Finding>][] {
  const groups = new Groups(reader);
  const { flow } = reader;
  return flow.program
    .calls((name = '') => NAMES.has(name) || RESOURCE.test(name))
    .flatMap((site): [CallSite, Probe<Finding>][] => {
      const { unit, id } = site;
      const term = unit.facts.terms[id];
      // Every route has a path and an action, which tells it from the `get` of a container or of a request.
      const isWhole = term?.[0] === 'call' && (term[2].length > 1 || /^fallback$|s$/.test(calleeName(unit, id) ?? ''));
      const router = isWhole && groups.routerOf(site);
      if (!router || (router === 'slim' && RESOURCE.test(calleeName(unit, id) ?? ''))) return [];
      const probe: Probe<Finding> = (env) => {
        const call = new Invocation(flow, env, unit, id);
        const read = (group: Group): Route[] => [...routesOf(reader, call, group, router === 'laravel')];
        return { findings: groups.around(site, env).flatMap(read) };
      };
      return [[site, probe]];
    });
}

export const laravel: HttpLibrary = {
  packages: [...LARAVEL, ...SLIM, 'laravel/lumen-framework', 'slim/slim'],
  functions: [
    [/^route$/, (call) => forKeys(call.arg(0, 'name'), (name) => text(pathNamed(name)))],
    [/^base_path$/, (call) => call.arg(0)],
    [/^app_path$/, (call) => joinPaths(text('app'), call.arg(0))],
    [/^module_path$/, (call) => concat(UNKNOWN, text('/'), call.arg(1))],
  ],
  shaped,
  // `withRouting(health: '/up')` adds a route of the framework's own.
  *scan({ flow, base }) {
    for (const at of flow.program.calls((name) => name === 'withRouting')) {
      flow.begin(base);
      const path = new Invocation(flow, base.root, at.unit, at.id).arg(undefined, 'health');
      if (!isAbsent(path)) yield { kind: 'route', method: text('GET'), path, at };
    }
  },
};
