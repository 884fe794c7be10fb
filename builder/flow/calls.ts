import { NONE } from '../facts/facts.ts';
import { callAt, type Sym } from '../link/api.ts';
import { Env } from './env.ts';
import type { Flow } from './flow.ts';
import type { Invocation } from './invocation.ts';
import { methodCallAt } from './program.ts';
import { type Chain, each, either, type Fn, type Item, lastName, UNKNOWN, type Val } from './values.ts';

const MAX_CALL_DEPTH = 8;

/** The chain that results from calling a chain: `a.b` becomes `a.b()`, and `a()` becomes `a()()`. */
export function called(chain: Chain, call: Invocation): Chain {
  const { origin, steps } = chain;
  const last = steps.at(-1);
  if (!last) return { ...chain, steps: [{ name: lastName(origin), call }] };
  return { ...chain, steps: last.call ? [...steps, { name: '', call }] : [...steps.slice(0, -1), { ...last, call }] };
}

/** Works out what calls give, by going into the functions of the tree. */
export class Calls {
  constructor(private readonly flow: Flow) {}

  result(callee: Val, call: Invocation): Val {
    const { unit, id, env } = call;
    const member = methodCallAt(unit, id);
    if (member && !callee.some(({ kind }) => kind === 'function' || kind === 'type')) {
      const method = this.flow.libraries.method(
        member.name,
        () => this.flow.value({ unit, id: member.receiver, env }),
        call,
      );
      if (method) return method;
    }
    return each(callee, (item) => this.resultOf(item, call));
  }

  /** The activation that a call starts. */
  enter(fn: Fn, call: Invocation, chosen: Sym): Env {
    return new Env(call.env.world, { fn: chosen.whole, call, self: fn.self, outer: fn.env });
  }

  /** A value with each function replaced by what it returns when it is called from outside the tree. */
  returned(value: Val): Val {
    const resultOf = ({ options, env }: Fn): Val =>
      either(options.map(({ whole: { unit, decl } }) => this.flow.value({ unit, id: decl.value ?? NONE, env })));
    return each(value, (item) => (item.kind === 'function' ? resultOf(item) : [item]));
  }

  private choose(options: readonly Sym[], { unit, id }: Invocation): Sym {
    const written = options.length > 1 ? callAt(unit, id) : undefined;
    const fitting = written ? this.flow.linker.calls.callee(written).options : [];
    return fitting.find(({ symbol }) => options.includes(symbol))?.symbol ?? (options[0] as Sym);
  }

  private resultOf(callee: Item, call: Invocation): Val {
    switch (callee.kind) {
      case 'chain':
        return (callee.steps.length === 0 && this.flow.libraries.call(callee.origin, call)) || [called(callee, call)];
      case 'function': {
        if (call.env.depth >= MAX_CALL_DEPTH) return UNKNOWN;
        const fn = this.choose(callee.options, call).whole;
        return this.flow.libraries.helper?.(fn, call) ?? this.flow.guards.returned(fn, this.enter(callee, call, fn));
      }
      case 'type':
        return this.construct(callee.symbol, call);
      case 'hole':
        return callee.open ? [{ kind: 'hole', open: callee.open }] : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  private construct(type: Sym, call: Invocation): Val {
    const written = callAt(call.unit, call.id);
    if (type.decl.kind !== 'type' || call.env.depth >= MAX_CALL_DEPTH) return UNKNOWN;
    if (written && call.unit.semantics.isConversion?.(written)) return call.arg(0);
    const chosen = written && this.flow.linker.calls.callee(written).options[0]?.symbol.whole;
    const own = chosen && !chosen.unit.outside && chosen.decl.name !== '<new>' ? chosen : undefined;
    // With no constructor of its own, as a data class has none, its keyword arguments are its fields.
    return [this.flow.members.make(type, call.env, own ? [] : call.keywords.entries, call, own)];
  }
}
