// In Laravel, Lumen and Slim a route belongs to the groups that are running when it is added:
//
//     Route::prefix('api')->group(base_path('routes/api.php'));           // a provider
//     Route::prefix('v1')->group(function () { Route::get('tents', …); });    // routes/api.php: /api/v1/tents
//
// So a route's groups are found by going outwards from its call: to the group that is given its closure, to the callers
// of its function, and to whatever loads its file.
import { posix } from 'node:path';
import { append, remembered } from '../../../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../../../src/common/paths.ts';
import { NONE, type TermId } from '../../../../facts/facts.ts';
import type { Env } from '../../../../flow/env.ts';
import { Invocation } from '../../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../../flow/program.ts';
import { EMPTY, HOLE_MARK, isAbsent, literals, only, text, UNKNOWN, type Val } from '../../../../flow/values.ts';
import { classOf, methodOf } from '../../../../languages/php/rules/classes.ts';
import type { Sym, Unit } from '../../../../link/api.ts';
import { joinPaths } from '../../../libraries/join.ts';
import { isFrom } from '../../../reading/protocol.ts';
import type { Reader } from '../../../reading/reader.ts';

export const LARAVEL = [
  'Illuminate.Support.Facades.Route',
  'Illuminate.Routing.Router',
  'Illuminate.Contracts.Routing',
  'Route',
  'Laravel.Lumen',
];
export const SLIM = ['Slim', 'DI.Bridge.Slim', 'Silex'];
/** The calls that may stand between Laravel's router and a route or a group. */
const SETTING =
  /^(?:prefix|name|as|domain|namespace|controller|(?:without)?middleware|where\w*|can|missing|\w+ScopedBindings|scopeBindings)$/i;
const MAX_NESTING = 16;
const MAX_GROUPS = 32;

/** What the groups around a route give it. */
export interface Group {
  prefix: Val;
  namespace: string;
  /** What the names of its routes start with. */
  name: string;
  controller?: Val;
}

/** A place that runs a closure or loads a file, with the group that it opens for that. */
interface Opener {
  owner: Sym;
  open(outer: Group, env: Env): Group;
}

type Router = 'laravel' | 'slim';

const ROOT: Group = { prefix: EMPTY, namespace: '', name: '' };
const below = (outer: Group, prefix: Val): Group => ({ ...outer, prefix: joinPaths(outer.prefix, prefix) });

function withSetting(outer: Group, name: string, value: Val): Group {
  if (isAbsent(value)) return outer;
  if (name === 'prefix') return below(outer, value);
  if (name === 'controller') return { ...outer, controller: value };
  if (name === 'name' || name === 'as') return { ...outer, name: outer.name + (literals(value)[0] ?? HOLE_MARK) };
  const [inner] = name === 'namespace' ? literals(value) : [];
  if (inner === undefined) return outer;
  return { ...outer, namespace: inner.startsWith('\\') ? inner : `${outer.namespace}\\${inner}` };
}

/** The settings that are chained before a call, outermost first, and the term that they start from. */
function chainBefore(unit: Unit, id: TermId): { settings: TermId[]; root: TermId } {
  const settings: TermId[] = [];
  let root = methodCallAt(unit, id)?.receiver ?? NONE;
  for (let inner = methodCallAt(unit, root); inner && SETTING.test(inner.name); inner = methodCallAt(unit, root)) {
    settings.unshift(root);
    root = inner.receiver;
  }
  return { settings, root };
}

export class Groups {
  private readonly openers = new Map<Sym, Opener[]>();
  /** The closures and methods that are the bodies of groups, each with its kind of router. */
  private readonly bodies = new Map<Sym, Router>();
  private readonly routers = new Map<string, Router | undefined>();

  constructor(private readonly reader: Reader) {
    const { flow, base, units } = reader;
    const sites = flow.program.calls((name = '') => /^(?:group|withRouting|loadRoutesFrom)$/.test(name));
    // A call's term is older than those in its closure, so outer groups are read first.
    for (const site of sites.toSorted((a, b) => a.id - b.id)) {
      flow.begin(base);
      this.read(site, new Invocation(flow, base.root, site.unit, site.id));
    }
    for (const unit of flow.linker.inTurn(units)) {
      for (const [kind, id, owner] of unit.facts.sites) {
        const file = kind === 'IMPORTS' && unit.facts.terms[id]?.[0] === 'import' && flow.linker.denote(unit, id);
        const [module] = file && file.kind === 'module' ? file.parts : [];
        if (module) append(this.openers, module, { owner: unit.symbol(owner), open: (outer) => outer });
      }
    }
  }

  /** The kind of router that a call is made on, if it is made on one. */
  routerOf(site: CallSite): Router | undefined {
    return remembered(this.routers, `${site.unit.path}\0${site.id}`, () => this.findRouter(site));
  }

  /** The groups that a call on a router runs in, with the settings that are chained before it. */
  around(site: CallSite, env: Env): Group[] {
    const isLoose = this.routerOf(site) === 'laravel';
    return this.of(site.owner, env, isLoose, []).map((outer) => this.chained(outer, site, env));
  }

  private findRouter({ unit, id, owner }: CallSite): Router | undefined {
    const { flow, base } = this.reader;
    const { root } = chainBefore(unit, id);
    const denoted = flow.linker.denote(unit, root);
    const given = denoted.kind === 'variable' && denoted.symbol.parent?.params[0] === denoted.symbol;
    const written = flow.program.siteOf(unit, id)?.[5] ?? '';
    // Slim 3 binds a group's closure to the application.
    const body = given ? this.bodies.get(denoted.symbol.parent as Sym) : undefined;
    if (body || (/^\$this->\w+$/.test(written) && !owner.decl.label && this.bodies.get(owner) === 'slim'))
      return body ?? 'slim';
    flow.begin(base);
    const value = flow.value({ unit, id: root, env: base.root });
    for (const { origin, steps } of only('chain', value)) {
      if (steps.slice(1).some(({ name }) => name !== 'router' && !SETTING.test(name))) continue;
      if (isFrom(origin, LARAVEL) && !/\.(?:current\w*|getRoutes|getCurrentRoute|Url\w+)$/.test(origin))
        return 'laravel';
      if (isFrom(origin, SLIM) && /\.(?:App|Application|Slim|RouteCollectorProxy\w*|create\w*)$/.test(origin))
        return 'slim';
    }
    // A file of routes is handed its router as a variable that it never declares.
    if (root !== NONE || !/(?:^|\/)routes(?:\/|\.php$)/i.test(unit.path)) return undefined;
    return /^\$router->/.test(written) ? 'laravel' : /^\$app->\w+$/.test(written) ? 'slim' : undefined;
  }

  private chained(outer: Group, { unit, id }: CallSite, env: Env): Group {
    return chainBefore(unit, id).settings.reduce(
      (group, setting) =>
        withSetting(
          group,
          calleeName(unit, setting) ?? '',
          new Invocation(this.reader.flow, env, unit, setting).arg(0),
        ),
      outer,
    );
  }

  /** With `isLoose`, a file that nothing is seen to load lies under an unknown prefix. */
  private of(owner: Sym, env: Env, isLoose: boolean, within: readonly Sym[]): Group[] {
    if (within.includes(owner) || within.length > MAX_NESTING) return [];
    const { program } = this.reader.flow;
    const outward = (next: Sym): Group[] => this.of(next, env, isLoose, [...within, owner]);
    const isReal = (from: { owner: Sym }): boolean => !program.isTest(from.owner) || program.isTest(owner);
    const assumed = env.world.assumed.find(({ frame }) => frame?.fn === owner)?.frame?.call?.owner;
    const callers = owner.decl.kind === 'function' && !assumed ? program.callersOf(owner).filter(isReal) : [];
    const openers = this.openers.get(owner)?.filter(isReal) ?? [];
    const found = [
      ...openers.flatMap((opener) => outward(opener.owner).map((outer) => opener.open(outer, env))),
      ...(assumed ? [assumed] : [...new Set(callers.map((caller) => caller.owner))]).flatMap(outward),
    ];
    if (found.length) return found.slice(0, MAX_GROUPS);
    if (owner.parent && !owner.decl.label) return outward(owner.parent);
    const isUnplaced = isLoose && !owner.parent && !/(?:^|\/)(?:web|routes|app|index)\.php$/.test(owner.unit.path);
    return [isUnplaced && !program.isTest(owner) ? below(ROOT, UNKNOWN) : ROOT];
  }

  private read(site: CallSite, call: Invocation): void {
    const { flow } = this.reader;
    const { unit, id, owner } = site;
    const name = calleeName(unit, id);
    const add = (bodies: Val, open: Opener['open']): Sym[] => {
      const found = this.bodiesIn(bodies, unit);
      for (const body of found) append(this.openers, body, { owner, open });
      return found;
    };
    if (name === 'loadRoutesFrom') add(call.arg(0), (outer) => outer);
    else if (name === 'withRouting') {
      const stated = call.arg(undefined, 'apiPrefix');
      add(call.arg(1, 'web'), () => ROOT);
      add(call.arg(2, 'api'), () => below(ROOT, isAbsent(stated) ? text('api') : stated));
    } else {
      const router = this.routerOf(site);
      if (!router) return;
      const open: Opener['open'] = (outer, env) => {
        const own = new Invocation(flow, env, unit, id);
        const first = own.positional.length > 1 ? own.arg(0) : own.arg(undefined, 'attributes', 'pattern');
        if (router === 'slim' && only('object', first).length === 0) return below(outer, first);
        if (only('list', first).length === first.length) return this.chained(outer, site, env);
        return ['prefix', 'namespace', 'controller', 'as'].reduce(
          (group, key) => withSetting(group, key, flow.members.of(first, key)),
          this.chained(outer, site, env),
        );
      };
      for (const body of add(call.arg(-1, 'routes', 'callback'), open)) this.bodies.set(body, router);
    }
  }

  private bodiesIn(value: Val, from: Unit): Sym[] {
    const { flow } = this.reader;
    return flow.flatten(value).flatMap((item) => {
      if (item.kind === 'function') return item.options;
      if (item.kind === 'text') return this.filesAt(item.text, from).map(({ module }) => module);
      const type = item.kind === 'type' ? classOf({ ...item, args: [] }) : item.kind === 'object' && item.type;
      return (type && methodOf(flow.linker, type, '__invoke')) || [];
    });
  }

  /** The files that a path names, from the nearest folder above a file that has any. A hole stands for any name. */
  private filesAt(written: string, from: Unit): Unit[] {
    const path = written.replace(/^[\0/]*\/|^\0(?=\w+\/)/, '');
    if (!path.endsWith('.php')) return [];
    for (const folder of upFrom(folderOf(from.path))) {
      const pieces = posix.join(folder, path).split(HOLE_MARK);
      const pattern = new RegExp(`^${pieces.map((piece) => piece.replace(/\W/g, '\\$&')).join('[^/]+')}$`);
      const found = this.reader.units.filter((unit) => pattern.test(unit.path));
      if (found.length) return found;
    }
    return [];
  }
}
