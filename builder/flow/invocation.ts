import { NONE, type TermId } from '../facts/facts.ts';
import { callAt, type Sym, type Unit } from '../link/api.ts';
import { type Env, functionAround } from './env.ts';
import type { Flow } from './flow.ts';
import { ABSENT, type Entry, type Expr, isAbsent, type Obj, orElse, type Val } from './values.ts';

const MAX_CALL_STRING_LENGTH = 6;

interface Arguments {
  positional: Expr[];
  named: Entry[];
  /** A spread that could not be read, and so may hold any later argument. */
  open?: Expr;
}

/** One call, with its arguments. With no term it stands for a construction that the source does not show. */
export class Invocation {
  private parsed: Arguments | undefined;

  constructor(
    readonly flow: Flow,
    readonly env: Env,
    readonly unit: Unit,
    readonly id: TermId,
    /** A key that tells this call in the source from every other. */
    readonly siteKey = `${unit.path}\0${id}`,
  ) {}

  get positional(): readonly Expr[] {
    return this.arguments().positional;
  }

  get keywords(): Obj {
    return { kind: 'object', entries: this.arguments().named, env: this.env };
  }

  /** An argument by position, from the end if negative, or else by one of its keywords. */
  arg(position: number | undefined, ...keywords: string[]): Val {
    const { positional, open } = this.arguments();
    const written = position === undefined ? undefined : positional.at(position);
    if (written) return this.flow.value(written);
    const named = this.option([this.keywords], ...keywords);
    return open && isAbsent(named) ? this.flow.members.of(this.flow.value(open), keywords[0] ?? '') : named;
  }

  /** An argument's expression, not yet evaluated. */
  written(position: number | undefined, keyword?: string): Expr | undefined {
    const entry = this.arguments().named.find(({ name }) => name !== undefined && name === keyword);
    if (entry?.name !== undefined) return entry.value;
    return position === undefined ? undefined : this.positional.at(position);
  }

  /** The first of these entries that an options object has. */
  option(options: Val, ...names: string[]): Val {
    const [name, ...others] = names;
    if (name === undefined) return ABSENT;
    const found = this.flow.members.of(options, name);
    return others.length && isAbsent(found) ? this.option(options, ...others) : orElse(found, () => found);
  }

  /** The `a` of `a.F(b)`, where that runs the extension method `F(this A a, B b)`. */
  firstArgumentAsReceiver(): Expr | undefined {
    const { unit, env } = this;
    const call = unit.language.traits?.receiverIsParameter ? callAt(unit, this.id) : undefined;
    const callee = call && unit.facts.terms[call.callee];
    if (!call || callee?.[0] !== 'member') return undefined;
    const [chosen] = this.flow.linker.calls.callee(call).options;
    return chosen?.symbol.decl.extra?.receiver === undefined ? undefined : { unit, id: callee[1], env };
  }

  /** The declaration that the call is written in. */
  get owner(): Sym | undefined {
    const [, , owner] = this.id === NONE ? [] : (this.flow.program.siteOf(this.unit, this.id) ?? []);
    return owner === undefined ? undefined : this.unit.symbol(owner);
  }

  /** The calls that led here, innermost first. They tell apart the things that one factory makes. */
  callString(room = MAX_CALL_STRING_LENGTH): string[] {
    const { owner } = this;
    const fn = owner && functionAround(owner);
    const call = fn && room > 0 ? this.env.find((frame) => frame.fn === fn)?.frame?.call : undefined;
    return call ? [call.siteKey, ...call.callString(room - 1)] : [];
  }

  private arguments(): Arguments {
    if (this.parsed) return this.parsed;
    const parsed: Arguments = { positional: [], named: [] };
    this.parsed = parsed;
    const { unit, env } = this;
    const call = unit.facts.terms[this.id];
    for (const id of call?.[0] === 'call' || call?.[0] === 'new' ? call[2] : []) {
      const term = unit.facts.terms[id];
      if (term?.[0] === 'named') parsed.named.push({ name: term[1], value: { unit, id: term[2], env } });
      else if (term?.[0] === 'spread') this.spread(parsed, { unit, id: term[1], env });
      else if (!parsed.open) {
        const values = this.flow.reaching.at(unit, id, this.id);
        const single = values?.length === 1 ? values[0] : undefined;
        parsed.positional.push({ unit, id: single ?? id, env, reached: values && { name: id, values } });
      }
    }
    return parsed;
  }

  private spread(parsed: Arguments, spread: Expr): void {
    const [item, other] = this.flow.value(spread);
    if (item?.kind === 'list' && !other) parsed.positional.push(...item.items);
    else if (item?.kind === 'object' && !other) parsed.named.unshift({ spread });
    else parsed.open ??= spread;
  }
}
