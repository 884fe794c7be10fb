import { Space, type TermId } from '../../../facts/facts.ts';
import { type Linker, operate, type Sym, same, UNTYPED, unionOf, type Value } from '../../../link/api.ts';
import { libraryName, unwrapped } from './subtypes.ts';

const MAX_STEPS = 200;

/** Whether a lambda such as `x => x.Lines.Take(1)` starts from a field or a property that a value of type `first` has. */
export function readsMember(linker: Linker, { unit, decl }: Sym, first: Value): boolean {
  const { terms } = unit.facts;
  for (let term = terms[decl.value ?? -1]; term?.[0] === 'call' || term?.[0] === 'member'; term = terms[term[1]]) {
    const of = terms[term[1]];
    if (term[0] === 'member' && of?.[0] === 'decl' && of[1] === decl.params?.[0])
      return linker.members.find(first, term[2], Space.value, unit)?.kind === 'variable';
  }
  return false;
}

/**
 * What a lambda would return if its parameters had the given types.
 *
 * In `Sum(x => x.Price)`, the overload decides the type of `x`, and the type of `x.Price` decides the overload. The linker
 * keeps one value for each term, so it cannot try one overload after another. This walks the simple forms of a body
 * without keeping anything, and leaves the rest unknown.
 */
export function resultOf(linker: Linker, lambda: Sym, passed: readonly Value[]): Value {
  const { unit, decl } = lambda;
  let steps = 0;

  const variable = (id: number, term: TermId): Value => {
    const { parent, kind, type, value } = unit.symbol(id).decl;
    if (parent !== lambda.id) return linker.evaluate(unit, term);
    return kind === 'parameter' ? (passed[decl.params?.indexOf(id) ?? -1] ?? UNTYPED) : walk(type ?? value ?? -1);
  };

  const called = (callee: Value, count: number): Value => {
    const options = linker.calls.asFunction(callee)?.options ?? [];
    // With too many arguments for every method, it is an extension method that runs.
    const mayRun = options.some(({ symbol }) => symbol.params.length >= count || symbol.params.at(-1)?.decl.rest);
    if (!mayRun || options.some(({ symbol }) => symbol.decl.typeParams || symbol.decl.extra?.lambda)) return UNTYPED;
    const [first = UNTYPED, ...others] = options.map((option) => linker.calls.returnOf(option));
    return others.every((other) => same(other, first)) ? first : UNTYPED;
  };

  const walk = (id: TermId): Value => {
    const term = unit.facts.terms[id];
    if (!term || ++steps > MAX_STEPS) return UNTYPED;
    switch (term[0]) {
      case 'name':
      case 'import':
      case 'type':
      case 'self':
      case 'string':
      case 'template':
      case 'literal':
        return term[0] === 'type' && !isWritten(term[1]) ? UNTYPED : linker.evaluate(unit, id);
      case 'decl':
        return variable(term[1], id);
      case 'member':
        return linker.settle(linker.members.find(walk(term[1]), term[2], term[3], unit) ?? UNTYPED);
      case 'call':
        return called(walk(term[1]), term[2].length);
      case 'new':
        return isWritten(term[1]) ? linker.instantiate(linker.evaluate(unit, term[1]), term[3]?.map(walk)) : UNTYPED;
      case 'cast':
        return walk(term[2]);
      case 'tuple':
        return { kind: 'tuple', items: term[1].map(walk) };
      case 'union':
        return unionOf(term[1].map(walk));
      case 'op': {
        const operands = term[2].map(walk);
        const isBareTask =
          term[1] === 'await' && /\.(?:Value)?Task$/.test(libraryName(unwrapped(operands[0] ?? UNTYPED)));
        return isBareTask ? linker.literal('void', unit) : operate(term[1], operands, term[3], unit);
      }
      default:
        return UNTYPED;
    }
  };

  /** Whether a term is the name of a type, which depends on no parameter. */
  const isWritten = (id: TermId): boolean => {
    const term = unit.facts.terms[id];
    return term?.[0] === 'import' || ((term?.[0] === 'name' || term?.[0] === 'member') && term[3] === Space.type);
  };

  const result = decl.value === undefined ? undefined : walk(decl.value);
  const throws = decl.extra?.lambda === 'either' && (!result || result.kind === 'nothing');
  return throws ? UNTYPED : (result ?? linker.literal('void', unit));
}
