import { UNNAMED } from '../../../../src/format/queue.ts';
import { contains, functionAround } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName, methodCallAt } from '../../../flow/program.ts';
import { ABSENT, type Chain, type Expr, isAbsent, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { callAt, type Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { fieldOf } from './fields.ts';

/** The declaration that a line of code is counted under: the nearest named function, or else the file. */
export const scopeOf = (owner: Sym): Sym => {
  let fn = functionAround(owner);
  while (fn && !fn.decl.label) fn = fn.parent && functionAround(fn.parent);
  return fn ?? owner.unit.module;
};

/** A queue that the broker names is known by the calls that lead to its declaration. */
export function unnamed(call: Invocation): Val {
  const keys = [call.siteKey, ...call.callString()];
  return text([UNNAMED, ...keys.map((key) => encodeURI(key.replace('\0', '#')))].join(' '));
}

/** A call or an annotation of a broker's client, as a rule reads it. */
export class Call {
  constructor(
    readonly reader: Reader,
    readonly name: string,
    readonly call: Invocation,
    /** What the method is called on. */
    readonly receiver: Val = ABSENT,
    /** The receiver's name and its declared type's, as they are written. */
    readonly receiverWords = '',
  ) {}

  get count(): number {
    return this.call.positional.length;
  }

  arg(position: number | undefined, ...keywords: string[]): Val {
    return this.call.arg(position, ...keywords);
  }

  /** The positional arguments from one on, as one list. */
  args(from = 0): Val {
    return this.count > from ? [{ kind: 'list', items: this.call.positional.slice(from) }] : this.arg(from);
  }

  written(position: number | undefined, ...keywords: string[]): Expr | undefined {
    return keywords.map((each) => this.call.written(undefined, each)).find(Boolean) ?? this.call.written(position);
  }

  field(options: Val, ...names: string[]): Val {
    return fieldOf(this.reader.flow, this.reader.flow.flatten(options), ...names);
  }

  /** A setting that is a keyword argument, a field of an argument, or a call in the chain that this one is part of. */
  option(...names: string[]): Val {
    const named = this.arg(undefined, ...names);
    if (!isAbsent(named)) return named;
    const given = this.call.positional.map((argument) => this.reader.flow.value(argument));
    const shaped = [...given, this.arg(undefined, '<last>')].filter((value) =>
      value.some(({ kind }) => kind === 'object' || kind === 'chain' || kind === 'function'),
    );
    const found = shaped.map((value) => this.field(value, ...names)).filter((value) => !isAbsent(value));
    const chained = this.reader.after(this.call).find(({ name }) => names.includes(name));
    const stated = found.find((value) => value.some((item) => item.kind !== 'hole' || item.variable || item.open));
    return stated ?? chained?.call.arg(0) ?? given.findLast((value) => only('hole', value)[0]?.open) ?? ABSENT;
  }

  /** The first argument that is a function, or an object of the tree's. */
  callback(): Expr | undefined {
    const isHandler = (argument: Expr): boolean =>
      this.reader.flow
        .value(argument)
        .some((item) => item.kind === 'function' || (item.kind === 'object' && item.type));
    return this.call.positional.find(isHandler);
  }

  /** The method of the tree whose result is the receiver, as `output` is in `source.output().send(…)`. */
  receiverMethod(): Sym | undefined {
    const { flow, unit, id } = this.call;
    const inner = callAt(unit, methodCallAt(unit, id)?.receiver ?? -1);
    return inner && flow.linker.calls.callee(inner).options[0]?.symbol;
  }

  /** The call of one of these names by which the receiver, or another value, was made. */
  made(names: string, value = this.receiver): Call | undefined {
    const steps = only('chain', value).flatMap((chain: Chain) => chain.steps.slice(chain.declared ? 1 : 0));
    const step = steps.findLast(({ name, call }) => call && names.split(' ').includes(name));
    return step?.call && new Call(this.reader, step.name, step.call);
  }

  /** The first argument of the call that made the receiver, or what that waits on. */
  madeWith(names: string, ...keywords: string[]): Val {
    const waiting = this.receiver.flatMap((item) => (item.kind === 'chain' ? (item.declared ?? []) : []));
    return (
      this.made(names)?.arg(0, ...keywords) ??
      (waiting.length ? waiting : this.receiver.length ? only('hole', this.receiver) : UNKNOWN)
    );
  }

  /** The call of one of these names that goes with this one: the next in its function, or else the only one in its file. */
  beside(names: string, fits: (call: Call) => boolean = () => true): Call | undefined {
    const { flow, unit, env, owner, id } = this.call;
    const found = unit.facts.sites.flatMap(([kind, term, within]) => {
      const name = kind === 'CALLS' ? (calleeName(unit, term) ?? '') : '';
      const call =
        names.split(' ').includes(name) && new Call(this.reader, name, new Invocation(flow, env, unit, term));
      return call && fits(call) ? { call, isNear: !!owner && contains(scopeOf(owner), unit.symbol(within)) } : [];
    });
    const near = found.filter(({ isNear }) => isNear).map(({ call }) => call);
    return near.find(({ call }) => call.id > id) ?? near.at(-1) ?? (found.length === 1 ? found[0]?.call : undefined);
  }

  /** The listener that `on(event, listener)` adds beside this call. */
  listener(...events: string[]): Expr | undefined {
    const isWanted = (on: Call): boolean => only('text', on.arg(0)).some(({ text }) => events.includes(text));
    return this.beside('on', isWanted)?.written(1);
  }

  /** The handler that is set on, or added to, one of these members in this file, if there is only one. */
  event(...names: string[]): Expr | undefined {
    const { unit, env } = this.call;
    const { terms } = unit.facts;
    const [id, other] = terms.flatMap((term) => {
      if (term[0] !== 'op' || (term[1] !== '+' && term[1] !== '=')) return [];
      const target = terms[term[2][0] ?? -1];
      return target?.[0] === 'member' && names.includes(target[2]) ? (term[2][1] ?? []) : [];
    });
    return id !== undefined && other === undefined ? { unit, id, env } : undefined;
  }
}
