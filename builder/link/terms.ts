// What each kind of term evaluates to.
import type { Operation, Term, TermId } from '../facts/facts.ts';
import { callAt } from './calls.ts';
import type { Linker } from './linker.ts';
import type { Sym, Unit } from './unit.ts';
import {
  EXPRESSION,
  EXTERNAL_RESULT,
  instanceOf,
  mapOptions,
  NO_BINDINGS,
  NO_MEMBER,
  UNTYPED,
  unionOf,
  type Value,
} from './values.ts';

/** A list of more items than this is data, and its first items speak for the rest. */
const SAMPLED_ITEMS = 64;

export function symbolValue(linker: Linker, symbol: Sym): Value {
  switch (symbol.decl.kind) {
    case 'module':
      return { kind: 'module', key: linker.keys.base(symbol), parts: [symbol] };
    case 'function':
      return { kind: 'function', options: [{ symbol, bindings: NO_BINDINGS }] };
    case 'variable':
    case 'parameter':
      return { kind: 'variable', symbol, bindings: NO_BINDINGS };
    default:
      return { kind: 'type', symbol, args: [] };
  }
}

function receiverOf(linker: Linker, owner: Sym, isSuper: boolean): Value {
  const { kind, type = -1 } = owner.decl;
  const value = kind === 'extension' ? linker.evaluate(owner.unit, type) : linker.types.generic(owner.whole);
  return value.kind === 'instance' ? { ...value, self: true, super: isSuper } : value;
}

function usualOperation(name: Operation, operand: Value): Value {
  if (operand.kind === 'unknown') return operand;
  if (name !== 'element' && name !== 'index' && name !== 'await') return EXPRESSION;
  if (operand.kind === 'tuple' && name !== 'await') return unionOf(operand.items);
  if (operand.kind === 'external') return EXTERNAL_RESULT;
  const contained = operand.kind === 'instance' && operand.symbol.unit.library && operand.args.length === 1;
  return (contained && operand.args[0]) || UNTYPED;
}

/** Applies an operation to each option of its first operand. */
export function operate(name: Operation, operands: readonly Value[], text: string | undefined, from: Unit): Value {
  const [first, ...rest] = operands;
  if (!first) return from.semantics.operate?.(name, operands, text, from) ?? EXPRESSION;
  return mapOptions(
    first,
    (option) => from.semantics.operate?.(name, [option, ...rest], text, from) ?? usualOperation(name, option),
  );
}

/** What one term denotes. The linker memoises it. */
export function interpret(linker: Linker, unit: Unit, id: TermId, term: Term): Value {
  const value = (part: TermId): Value => linker.evaluate(unit, part);
  const items = (parts: TermId[]): Value[] =>
    parts.slice(0, SAMPLED_ITEMS).map((part) => {
      const item = unit.facts.terms[part];
      return item?.[0] === 'spread' ? operate('element', [value(item[1])], undefined, unit) : value(part);
    });

  switch (term[0]) {
    case 'name':
      return linker.scopes.lexical(unit, term[1], term[2], term[3]);
    case 'member':
      return linker.members.find(value(term[1]), term[2], term[3], unit) ?? NO_MEMBER;
    case 'decl':
      return symbolValue(linker, unit.symbol(term[1]));
    case 'import':
      return unit.semantics.module(term[1], unit);
    case 'call':
    case 'new': {
      const call = callAt(unit, id);
      return call ? linker.calls.result(call) : EXPRESSION;
    }
    case 'named':
      return linker.denote(unit, term[2]);
    case 'spread':
      return EXPRESSION;
    case 'type': {
      const args = term[2].map(value);
      return mapOptions(value(term[1]), (type) => {
        const usual = (): Value => linker.instantiate(type, args);
        return unit.semantics.instantiate?.(type, args, unit, usual) ?? usual();
      });
    }
    case 'self':
    case 'super':
      return receiverOf(linker, unit.symbol(term[1]), term[0] === 'super');
    case 'superOf':
      return linker.denote(unit, term[1]);
    case 'string':
    case 'template':
      return linker.literal('string', unit);
    case 'literal':
      return linker.literal(term[1], unit);
    case 'list': {
      const item = unionOf(items(term[1]));
      return linker.literal('list', unit, [item.kind === 'nothing' ? UNTYPED : item]);
    }
    case 'tuple': {
      const fixed =
        term[1].length <= SAMPLED_ITEMS && term[1].every((part) => unit.facts.terms[part]?.[0] !== 'spread');
      return fixed ? { kind: 'tuple', items: items(term[1]) } : linker.tupleType(items(term[1]), unit);
    }
    case 'object':
      return term[2] === undefined ? linker.literal('object', unit) : instanceOf(unit.symbol(term[2]));
    case 'union':
      return unionOf(term[1].map((option) => linker.denote(unit, option)));
    case 'cast':
      return value(term[2]);
    case 'expected': {
      const call = callAt(unit, term[1]);
      return call ? linker.calls.expected(call, term[2]) : UNTYPED;
    }
    case 'parameter':
      return linker.calls.parameterType(value(term[1]), term[2]);
    case 'item':
      return mapOptions(value(term[1]), (of) =>
        of.kind === 'tuple' ? (of.items.at(term[2]) ?? UNTYPED) : operate('element', [of], String(term[2]), unit),
      );
    case 'op':
      return operate(term[1], term[2].map(value), term[3], unit);
  }
}
