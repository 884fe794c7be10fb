// Turns written types into terms.
import { type DeclId, NONE, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { annotationsWithin } from './modifiers.ts';
import { dottedType } from './names.ts';
import { ARRAY, type Place, partsOf } from './place.ts';

const PRIMITIVES = new Set(['integral_type', 'floating_point_type', 'boolean_type', 'void_type']);
const MAX_SEGMENTS = 64;

/** The identifiers of a dotted name, without its type arguments and annotations. */
export function segmentsOf(node: Syntax): Syntax[] {
  const segments: Syntax[] = [];
  let rest: Syntax | undefined = node;
  while (rest && segments.length < MAX_SEGMENTS) {
    const parts = partsOf(rest);
    if (rest.type === 'annotated_type') rest = parts.at(-1);
    else {
      if (rest.type !== 'generic_type') segments.unshift(parts.at(-1) ?? rest);
      rest = parts[0];
    }
  }
  return segments;
}

/** What a type's name denotes, with a site of that kind. */
export function typeName(node: Syntax, at: Place, kind?: SiteKind): TermId {
  return dottedType(segmentsOf(node), at.scope, at, kind);
}

export const typeArguments = (node: Syntax | undefined, at: Place): TermId[] =>
  partsOf(node?.child('type_arguments')).map((argument) => typeOf(argument, at));

export const arrayOf = (element: TermId, { file: { b } }: Place): TermId => b.type(b.import(ARRAY), [element]);

export const dimensionsOf = (node: Syntax | undefined): number =>
  node
    ?.fields('dimensions')
    .reduce((n, { type, text }) => n + (type === 'dimensions' ? text.split('[').length - 1 : 1), 0) ?? 0;

/** Applies the brackets that `holder` carries, as in `int counts[]`. */
export function withDimensions(element: TermId, holder: Syntax, at: Place): TermId {
  let type = element;
  for (let left = dimensionsOf(holder); left > 0; left--) type = arrayOf(type, at);
  return type;
}

function readType(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  if (PRIMITIVES.has(node.type)) return b.literal(node.text);
  if (node.type === 'array_type') return withDimensions(typeOf(node.field('element'), at), node, at);
  annotationsWithin(node, at);
  if (node.type !== 'annotated_type' && node.type !== 'wildcard')
    return b.type(typeName(node, at, 'USES_TYPE'), typeArguments(node, at));
  const inner = partsOf(node).at(-1);
  // For a bare `?`, the linker reads `null` as "the bound of this type parameter".
  return inner && !inner.type.endsWith('annotation') ? typeOf(inner, at) : b.literal('null');
}

/** An instance of a written type. */
export const typeOf = (node: Syntax | undefined, at: Place): TermId =>
  node ? at.file.descent.into(readType, node, at) : NONE;

/** Declares the type parameters of `at.owner` in a new scope, which `at` enters. */
export function typeParameters(node: Syntax, at: Place): DeclId[] | undefined {
  const written = partsOf(node.field('type_parameters'));
  if (written.length === 0) return undefined;
  const { b } = at.file;
  at.scope = b.scope(at.scope);
  return written.map((param) => {
    const { text: name, start } = param.child('type_identifier') ?? param;
    b.local(start);
    annotationsWithin(param, at);
    const bases = partsOf(param.child('type_bound')).map((bound) => typeOf(bound, at));
    return b.define(at.scope, { kind: 'typeParameter', name, parent: at.owner, bases }, Space.type);
  });
}

/** A type as it stands in a key's suffix: its simple name and its brackets. */
export function erasedName(node: Syntax | undefined): string {
  if (!node) return '';
  if (node.type === 'array_type') return erasedName(node.field('element')) + '[]'.repeat(dimensionsOf(node));
  return segmentsOf(node).at(-1)?.text ?? node.text;
}
