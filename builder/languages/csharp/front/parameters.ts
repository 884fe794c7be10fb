// Declares the parameters of methods and lambdas.
import { type Decl, type DeclId, type Extra, NONE, type TermId } from '../../../facts/facts.ts';
import { declareLocal, partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { decoratorsOf } from './headers.ts';
import { initializerOf, MODES, modifiersOf, type Place } from './place.ts';
import { statedType, typeOf } from './types.ts';

/** `ref`, `out` or `in`, for a parameter that is passed by reference. */
function modeOf(node: Syntax): string | undefined {
  const words = modifiersOf(node);
  return words.includes('readonly') ? 'in' : MODES.find((word) => words.includes(word));
}

/** The positions of those type parameters that a written type names, and so that an argument for it can infer. */
function inferredBy(type: Syntax | undefined, { file: { b }, owner }: Place): Decl['extra'] {
  const { typeParams } = b.decl(owner);
  if (!typeParams || !type) return undefined;
  const words = new Set(type.text.split(/[^\p{L}\p{N}_]+/u));
  return { infers: typeParams.flatMap((id, i) => (words.has(b.decl(id).name) ? i : [])) };
}

/** A `params` parameter has the type of one item, and its `extra.collection` is the type that is written. */
function declareRest(name: Syntax, written: Syntax | undefined, at: Place): DeclId {
  const collection = typeOf(written, at);
  const extra: Extra = { ...inferredBy(written, at), collection };
  return declareLocal(name, at, { kind: 'parameter', rest: true, type: at.file.b.op('element', collection), extra });
}

export function declareParameter(node: Syntax, at: Place, inferred?: () => TermId): DeclId {
  const [written, fallback, mode] = [node.field('type'), initializerOf(node), modeOf(node)];
  const name = node.field('name') ?? node;
  const details: Partial<Decl> = {
    kind: 'parameter',
    type: statedType(written, at) ?? inferred?.() ?? NONE,
    optional: fallback && true,
    value: fallback && expression(fallback, at),
    decorators: decoratorsOf(node, at),
    extra: mode ? { ...inferredBy(written, at), mode } : inferredBy(written, at),
  };
  return declareLocal(name, at, details);
}

/** `inferred` gives the type of a lambda's parameter that states none. */
export function declareParameters(list: Syntax | undefined, at: Place, inferred?: (index: number) => TermId): DeclId[] {
  // The grammar gives a `params` parameter no node of its own, and a lambda's bare names stand in the lambda itself.
  return partsOf(list)
    .filter(({ type, role }) => type === 'parameter' || type === 'implicit_parameter' || role === 'name')
    .map((node, i) =>
      node.role === 'name'
        ? declareRest(node, list?.field('type'), at)
        : declareParameter(node, at, inferred && (() => inferred(i))),
    );
}
