import { append } from '../../src/common/collections.ts';
import { NO_BINDINGS, type Sym, type Value } from '../link/api.ts';
import { folded } from './defaults.ts';
import { type Env, World } from './env.ts';
import type { Flow } from './flow.ts';
import { Invocation } from './invocation.ts';
import type { Assignment, CallSite } from './program.ts';
import { methodCallAt } from './program.ts';
import { ABSENT, type Expr, each, either, isAbsent, only, UNKNOWN, type Val } from './values.ts';

/** Methods of a list that call their argument with each item. */
const LOOPS = new Set(['forEach', 'map', 'flatMap']);

/** What variables, fields and parameters hold. */
export class Variables {
  /** For each function, the library calls that take it as a callback and call it with a value. */
  private readonly callbacks = new Map<Sym, CallSite[]>();
  /** The functions that a library finds by itself and calls, each with the library's type that it is handed. */
  readonly handed = new Map<Sym, string>();

  constructor(private readonly flow: Flow) {}

  /** `names` are the library methods that call their function argument with a value of that library. */
  indexCallbacks(names: ReadonlySet<string>): void {
    const { root } = new World();
    for (const site of this.flow.program.calls((name = '') => names.has(name) || LOOPS.has(name))) {
      const { unit, id } = site;
      this.flow.begin(root.world);
      const call = methodCallAt(unit, id);
      if (!call) continue;
      for (const argument of call.args) {
        if (LOOPS.has(call.name) && unit.facts.terms[argument]?.[0] !== 'decl') continue;
        const value = this.flow.value({ unit, id: argument, env: root });
        const exported = each(value, (item) =>
          item.kind === 'module' ? this.flow.members.of([item], 'default') : [item],
        );
        for (const { options } of only('function', exported)) append(this.callbacks, (options[0] as Sym).whole, site);
      }
    }
  }

  read(symbol: Sym, env: Env): Val {
    if (symbol.unit.outside) return [{ kind: 'chain', origin: this.flow.linker.keys.base(symbol), steps: [] }];
    const self = symbol.decl.kind === 'variable' ? this.flow.members.selfOf(symbol, env) : undefined;
    return self ? this.flow.members.of([self], symbol.decl.name) : this.held(symbol, env.home(symbol));
  }

  /** The value of a variable. `env` is the declaration's own: its function's activation, or its object. */
  held(symbol: Sym, env: Env): Val {
    const known = env.variables.get(symbol);
    if (known) return known;
    const scoped = symbol.decl.kind === 'variable' ? this.flow.scoped.valueOf(symbol, env) : undefined;
    if (scoped) return scoped;
    env.variables.set(symbol, UNKNOWN);
    const { unit, decl, id } = symbol;
    const own = (): Val =>
      decl.kind === 'parameter' ? this.parameter(symbol, env) : folded(this.assigned(symbol, env));
    const value = this.flow.libraries.configured?.(symbol, this.flow, own) ?? own();
    const type = (): Value => this.flow.linker.settle({ kind: 'variable', symbol, bindings: NO_BINDINGS });
    const isConstant = decl.label === 'Constant' || decl.label === 'EnumMember' || symbol.parent?.decl.label === 'Enum';
    const held = this.flow
      .orTyped(value, type, unit, `${unit.path}\0#${id}`, env)
      .map((item) =>
        isConstant && (item.kind === 'object' || (item.kind === 'hole' && !item.open))
          ? { constant: symbol, ...item }
          : item,
      );
    env.variables.set(symbol, held);
    return held;
  }

  private assigned(symbol: Sym, env: Env): Val {
    const struct = symbol.parent?.decl.kind === 'type' ? env.frame?.self?.struct : undefined;
    // What one struct literal gives a field says nothing of another.
    const all = this.flow.program.assignmentsOf(symbol).filter(({ inLiteral }) => !(inLiteral && struct));
    const exprOf = ({ unit, value }: Assignment): Expr => ({ unit, id: value, env });
    const assignments = all.filter(({ adds }) => !adds).map(exprOf);
    if (assignments.length === 0) return struct === 'row' ? ABSENT : (this.receiver(symbol, env) ?? UNKNOWN);
    let held: Val = [];
    for (const assignment of assignments) {
      // A flag that a field or a global starts with is a setting, which may be changed out of sight.
      const isSetting = !!symbol.decl.label && assignment.unit.facts.terms[assignment.id]?.[0] === 'literal';
      const value = this.flow.value(assignment);
      const next = isSetting && !isAbsent(value) ? UNKNOWN : value;
      // `router = router.route(…)` goes on with the same router.
      const extended = only('chain', next).map(({ steps }) => steps[0]);
      held = either([
        held.filter((item) => item.kind !== 'chain' || !item.steps[0] || !extended.includes(item.steps[0])),
        next,
      ]);
      env.variables.set(symbol, held);
    }
    const added = all
      .filter(({ adds }) => adds)
      .flatMap((each) =>
        each.spreads ? only('list', this.flow.value(exprOf(each))).flatMap(({ items }) => items) : exprOf(each),
      );
    return held.map((item) =>
      item.kind === 'list' && added.length ? { ...item, items: [...item.items, ...added] } : item,
    );
  }

  /** The object that a method runs on, where the variable is that method's receiver. */
  private receiver({ id, parent, unit }: Sym, env: Env): Val | undefined {
    if (!unit.language.traits?.receiverIsVariable) return undefined;
    const self = parent?.id === id - 1 && env.frame?.fn === parent ? env.frame.self : undefined;
    return self && [self];
  }

  private parameter(symbol: Sym, env: Env): Val {
    const { unit, decl } = symbol;
    const fn = symbol.parent as Sym;
    let position = fn.params.indexOf(symbol);
    const call = env.find((frame) => frame.fn === fn.whole)?.frame?.call;
    if (!call) {
      const given = position === 0 ? this.given(fn.whole, env) : [];
      const owner = env.find(({ self }) => self !== undefined)?.frame?.self?.type;
      return given.length
        ? given
        : [{ kind: 'hole', name: decl.name, open: { kind: 'parameter', fn: fn.whole, owner } }];
    }
    const receiver = call.firstArgumentAsReceiver();
    if (receiver && position === 0) return this.flow.value(receiver);
    if (receiver) position--;
    if (decl.rest) return [{ kind: 'list', items: call.positional.slice(position) }];
    if (decl.extra?.keywords) return [call.keywords];
    const passed = call.arg(position < 0 ? undefined : position, decl.name);
    const written = decl.value === undefined ? undefined : this.flow.value({ unit, id: decl.value, env });
    return isAbsent(passed) ? (written ?? ABSENT) : passed;
  }

  /** The first argument that a library, or a list's loop method, gives to a callback. */
  private given(fn: Sym, env: Env): Val {
    const handed = this.handed.get(fn);
    if (handed) return [this.flow.typed(handed, fn.unit, `${fn.unit.path}\0#${fn.id}`, env)];
    const passed = (this.callbacks.get(fn) ?? []).map(({ unit, id, owner }): Val => {
      const call = new Invocation(this.flow, env.home(owner), unit, id);
      const method = methodCallAt(unit, id);
      if (!method) return [];
      const receiver = this.flow.value({ unit, id: method.receiver, env: call.env });
      if (LOOPS.has(method.name)) return this.flow.element(receiver, call.siteKey, env);
      const outside = receiver.flatMap(
        (item): Val => (item.kind === 'object' ? this.flow.members.outsideOf(item) : [item]),
      );
      return outside.flatMap((item): Val => {
        if (item.kind === 'hole') return item.open ? [item] : [];
        if (item.kind !== 'chain' || !this.flow.libraries.isWanted(item.origin)) return [];
        return [{ ...item, steps: [...item.steps, { name: method.name, call, given: true }] }];
      });
    });
    return either(passed);
  }
}
