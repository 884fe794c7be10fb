// Reads declared types, and weighs them against those of docblocks.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { classTerm, useClass } from './names.ts';
import type { Place } from './place.ts';

const SCALARS = words('int integer float double bool boolean true false numeric number scalar resource array-key');
const EMPTY = words('null void never');
const OPEN = words('mixed object callable');

/** The type that a keyword stands for, given in lower case. Undefined for any other word. */
export function keywordType(word: string, at: Place): TermId | undefined {
  const { b } = at.file;
  if (word === 'string') return b.literal('string');
  if (SCALARS.has(word)) return b.literal('scalar');
  if (EMPTY.has(word)) return b.literal('null');
  if (OPEN.has(word)) return NONE;
  if (word === 'array' || word === 'iterable' || word === 'list') return b.op('php:array', NONE);
  if (word === 'static' || word === '$this') return at.class ? b.self(at.class.decl) : NONE;
  return undefined;
}

export function namedType(written: string, args: TermId[], at: Place): TermId {
  const { b } = at.file;
  if (at.class?.isTrait && /^self$/i.test(written)) return b.self(at.class.decl);
  return b.type(classTerm(written, at), args);
}

/** `A&B` is a type parameter without a name, bounded by both. */
export function intersection(parts: TermId[], { file: { b }, owner }: Place): TermId {
  const bases = parts.filter((part) => part !== NONE);
  if (bases.length < 2) return bases[0] ?? NONE;
  const extra = { phpIntersection: true };
  return b.type(b.ref(b.declare({ kind: 'typeParameter', name: '', parent: owner, bases, extra })));
}

export function declaredType(node: Syntax | undefined, at: Place): TermId {
  if (!node) return NONE;
  const word = node.text.toLowerCase();
  if (node.type === 'primitive_type' || node.type === 'bottom_type' || word === 'static')
    return keywordType(word, at) ?? NONE;
  const parts = partsOf(node);
  if (node.type === 'named_type' && parts[0]) {
    if (/^(?:mixed|object|callable|iterable|array|string|int|float|bool|void|never|null)$/.test(word))
      return keywordType(word, at) ?? NONE;
    useClass(parts[0], at);
    return namedType(node.text, [], at);
  }
  const types = parts.map((part) => declaredType(part, at));
  return node.type === 'intersection_type' ? intersection(types, at) : at.file.b.union(types);
}

/** The type of a declaration. It is undefined where neither says more than `array` or `mixed`, so that values count. */
export function bestType(declared: TermId, documented: TermId | undefined, { file: { b } }: Place): TermId | undefined {
  const says = (type: TermId | undefined): type is TermId =>
    type !== undefined && type !== NONE && type !== b.op('php:array', NONE);
  if (!says(documented)) return says(declared) ? declared : undefined;
  return says(declared) && declared !== documented ? b.op('php:documented', documented, declared) : documented;
}
