import { append, remembered } from '../../src/common/collections.ts';
import { NONE, type TermId } from '../facts/facts.ts';
import type { Sym, Unit } from '../link/api.ts';
import { contains, Env, functionAround, World } from './env.ts';
import type { Flow } from './flow.ts';
import { Invocation } from './invocation.ts';
import type { Assignment, CallSite } from './program.ts';
import { EMPTY, either, only, UNKNOWN, type Val } from './values.ts';

/** How a variable is changed for the time that a function argument runs. */
interface ScopedChange {
  /** The function that changes it, runs its argument and changes it back. */
  opener: Sym;
  change: Assignment;
  /** What the variable holds outside every call of the opener. */
  initial: Assignment[];
  /** The opener's calls, by the function that each passes to it. Undefined where the opener runs none itself. */
  bodies: Map<Sym, CallSite[]> | undefined;
}

const MAX_NESTING = 16;

/**
 * Variables that hold one value during a call and another outside it, as the prefix does in
 *
 *     group(path, body) { before = this.prefix; this.prefix += path; body(); this.prefix = before }
 *
 * The value at a call is worked out from the bodies that lie around that call, and around its callers.
 */
export class Scoped {
  private readonly scopes = new Map<Sym, ScopedChange | undefined>();
  /** What a variable holds while its change is being evaluated. */
  private readonly before = new Map<Sym, Val>();

  constructor(private readonly flow: Flow) {}

  /** The variable's value at the call being read, or undefined if it is no such variable. `given` is what its object was made with. */
  valueOf(variable: Sym, env: Env, given?: Val): Val | undefined {
    const scope = remembered(this.scopes, variable, () => this.scopeOf(variable));
    if (!scope) return undefined;
    const { site } = env.world;
    if (this.before.has(variable)) return this.before.get(variable);
    if (!scope.bodies || !site) return UNKNOWN;
    const values = scope.initial.map(({ unit, value }) => this.flow.value({ unit, id: value, env }));
    const initial = given ?? (values.length ? either(values) : EMPTY);
    return this.during(this.ownerOf(site, scope), variable, scope, initial, env.world, 0);
  }

  private during(owner: Sym, variable: Sym, scope: ScopedChange, initial: Val, world: World, depth: number): Val {
    const fn = functionAround(owner)?.whole;
    if (!fn) return initial;
    if (depth > MAX_NESTING) return UNKNOWN;
    const outer = (around: Sym): Val => this.during(around, variable, scope, initial, world, depth + 1);
    const assumed = world.root.find((frame) => frame.fn === fn)?.frame?.call;
    if (assumed?.owner) return outer(this.ownerOf({ unit: assumed.unit, id: assumed.id, owner: assumed.owner }, scope));
    const opened = scope.bodies?.get(fn);
    if (opened)
      return either(opened.map((site) => this.changed(variable, scope, outer(this.ownerOf(site, scope)), site, world)));
    const callers = this.flow.program.callersOf(fn);
    if (callers.length === 0) return fn.decl.label || !fn.parent ? initial : outer(fn.parent);
    return this.mayRunInBody(fn, scope) ? [{ kind: 'hole', open: { kind: 'parameter', fn } }] : initial;
  }

  /** The calls of a lambda that is one expression may be listed under the function around it. */
  private ownerOf({ unit, id, owner }: Omit<CallSite, 'line'>, { bodies }: ScopedChange): Sym {
    for (const body of bodies?.keys() ?? []) if (body.unit === unit && body.decl.value === id) return body;
    return owner;
  }

  private changed(variable: Sym, { opener, change }: ScopedChange, before: Val, site: CallSite, world: World): Val {
    const call = new Invocation(this.flow, world.root.home(site.owner), site.unit, site.id);
    const env = new Env(world, { fn: opener, call, outer: world.root.home(opener) });
    const added = { unit: change.unit, id: change.value, env };
    if (change.adds) return [{ kind: 'list', items: [...only('list', before).flatMap(({ items }) => items), added] }];
    this.before.set(variable, before);
    const value = this.flow.value(added);
    this.before.delete(variable);
    return value;
  }

  private mayRunInBody(start: Sym, scope: ScopedChange): boolean {
    const seen = new Set([start]);
    for (const fn of seen) {
      if (scope.bodies?.has(fn)) return true;
      const owners = this.flow.program.callersOf(fn).map((site) => this.ownerOf(site, scope));
      for (const owner of fn.decl.label || !fn.parent ? owners : [...owners, fn.parent]) {
        const around = functionAround(owner);
        if (around) seen.add(around.whole);
      }
    }
    return false;
  }

  private scopeOf(variable: Sym): ScopedChange | undefined {
    const { program } = this.flow;
    const all = program.assignmentsOf(variable).filter(({ inLiteral }) => !inLiteral);
    for (const change of all) {
      const read = this.variablesIn(change.unit, change.value);
      const opener = read.find(
        ({ decl, parent }) => decl.kind === 'parameter' && parent && !contains(parent, variable),
      )?.parent;
      if (!opener || opener.decl.label === 'Constructor') continue;
      const restores = all.filter(
        (other) =>
          other !== change &&
          this.variablesIn(other.unit, other.value).some((each) => each === variable || contains(opener, each)),
      );
      const isUndone = restores.length > 0 || (change.adds === true && program.isShortened(variable));
      if (!isUndone) continue;
      const initial = all.filter((other) => other !== change && !restores.includes(other));
      const runsArgument = opener.params.some((parameter) => program.callsOn(parameter, '').length > 0);
      // A function that yields in between, as a context manager does, changes it for a stretch that is not known.
      if (runsArgument) return { opener, change, initial, bodies: this.bodiesOf(opener) };
      if (restores.some(({ unit, value }) => unit === opener.unit && this.isCopy(unit, value, variable)) || change.adds)
        return { opener, change, initial, bodies: undefined };
    }
    return undefined;
  }

  /** Whether a term is the variable's own earlier value. */
  private isCopy(unit: Unit, id: TermId, variable: Sym): boolean {
    const denoted = this.flow.linker.denote(unit, id);
    if (denoted.kind !== 'variable') return false;
    const saved = this.flow.linker.denote(denoted.symbol.unit, denoted.symbol.decl.value ?? NONE);
    return denoted.symbol === variable || (saved.kind === 'variable' && saved.symbol === variable);
  }

  private bodiesOf(opener: Sym): Map<Sym, CallSite[]> {
    const bodies = new Map<Sym, CallSite[]>();
    const { root } = new World();
    for (const site of this.flow.program.callersOf(opener)) {
      const { positional } = new Invocation(this.flow, root, site.unit, site.id);
      const given = this.flow.aside(() => positional.flatMap((argument) => this.flow.value(argument)));
      for (const { options } of only('function', given)) append(bodies, (options[0] as Sym).whole, site);
    }
    return bodies;
  }

  /** The variables and parameters that an expression names. */
  private variablesIn(unit: Unit, id: TermId, depth = 0): Sym[] {
    const term = unit.facts.terms[id];
    if (!term || depth > 6) return [];
    if (term[0] === 'name' || term[0] === 'decl' || term[0] === 'member') {
      const denoted = this.flow.linker.denote(unit, id);
      return denoted.kind === 'variable' ? [denoted.symbol] : [];
    }
    const parts =
      term[0] === 'op' || term[0] === 'call' ? term[2] : term[0] === 'template' || term[0] === 'list' ? term[1] : [];
    return parts.flatMap((part) => this.variablesIn(unit, part, depth + 1));
  }
}
