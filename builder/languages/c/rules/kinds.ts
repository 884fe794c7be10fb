// What is known of a type: whether it is a number or a class, and whether it is the same as another.
import { type Instance, isTypeVariable, MAX_NESTING, type Sym, type Value } from '../../../link/api.ts';
import { LITERAL } from '../front/vocabulary.ts';
import { constnessOf, withConstness } from './constness.ts';

export const BUILT_IN = /^(?:(?:un)?signed|bool|char|short|int|long|float|double)\b/;
const NUMERIC = /^(?:number|zero|(?:std::)?(?:u?int\w*|s?size|ptrdiff|w?char\d*)_t)$/;

export const primitive = (key: string): Value => ({ kind: 'external', key, instance: true });

export const outsideName = (value: Value): string | undefined =>
  value.kind === 'external' && value.instance && !value.opaque ? value.key : undefined;

/** The name of a number's type. `zero` is the literal, and `number` is one of a type that is not known. */
export function numberOf(value: Value): string | undefined {
  const key = outsideName(value) ?? '';
  return BUILT_IN.test(key) || NUMERIC.test(key) ? key.replace('std::', '') : undefined;
}

export const isClass = (value: Value): value is Instance =>
  value.kind === 'instance' && value.symbol.decl.kind === 'type';
export const isEnum = (value: Value): boolean => isClass(value) && value.symbol.decl.extra?.enum === true;

/** Yes or no, or undefined where the known types do not tell. */
export type Answer = boolean | undefined;

export const allOf = (answers: readonly Answer[]): Answer =>
  answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;

/** Whether two names of numbers are one type. What a typedef such as `size_t` stands for depends on the platform. */
export function sameNumber(a: string, b: string): Answer {
  const [ours, theirs] = [a, b].map((name) => (name === 'zero' ? 'int' : name)) as [string, string];
  if (ours === 'number' || theirs === 'number') return undefined;
  if (ours === theirs) return true;
  const isOwnType = (name: string): boolean => /^(?:bool|char|float|(?:long )?double|w?char\d*_t)$/.test(name);
  if ((BUILT_IN.test(ours) && BUILT_IN.test(theirs)) || isOwnType(ours) || isOwnType(theirs)) return false;
  const isUnsigned = (name: string): boolean => /^(?:u|size_t)/.test(name);
  const bits = (name: string): string | undefined =>
    /^u?int(\d+)_t$/.exec(name)?.[1] ??
    { int: '32', short: '16', char: '8', 'long long': '64' }[name.replace(/^(?:un)?signed /, '')];
  return isUnsigned(ours) !== isUnsigned(theirs) || (bits(ours) && bits(theirs) && bits(ours) !== bits(theirs))
    ? false
    : undefined;
}

/**
 * Lays a type over a pattern, such as `Box<T *>`, in which the `free` type parameters stand for anything.
 * Other type parameters may be any type, unless they are `rigid`: then each is only itself.
 */
export class Matcher {
  readonly found = new Map<Sym, Value>();

  constructor(
    private readonly free: readonly Sym[] = [],
    private readonly rigid = false,
  ) {}

  /** Arguments that one list lacks are defaults or a pack's, and so are not known. */
  each(patterns: readonly Value[], types: readonly Value[], depth = 0): Answer {
    const answers = patterns.map((pattern, i) => (types[i] ? this.one(pattern, types[i], depth + 1) : undefined));
    return allOf(types.length > patterns.length ? [...answers, undefined] : answers);
  }

  /** Leaves out the `const` of the whole, which a copy does not keep. */
  plain(pattern: Value, type: Value): Answer {
    return this.one(withConstness(pattern, undefined), withConstness(type, undefined));
  }

  one(pattern: Value, type: Value, depth = 0): Answer {
    if (depth > MAX_NESTING) return undefined;
    const [wanted, given] = [constnessOf(pattern), constnessOf(type)];
    if (pattern.kind === 'instance' && this.free.includes(pattern.symbol)) {
      const known = this.found.get(pattern.symbol);
      const value = wanted ? withConstness(type, undefined) : type;
      this.found.set(pattern.symbol, known ?? value);
      const isSure = !wanted || (wanted === 'yes' && given === 'yes');
      const lacksConst = wanted === 'yes' && !given && (isClass(type) || numberOf(type) !== undefined);
      return allOf([
        isSure || (lacksConst ? false : undefined),
        known ? new Matcher([], this.rigid).one(known, value, depth + 1) : true,
      ]);
    }
    const shape = this.shape(pattern, type, depth);
    return shape && allOf([wanted === 'maybe' || given === 'maybe' ? undefined : wanted === given]);
  }

  private shape(pattern: Value, type: Value, depth: number): Answer {
    if (pattern.kind === 'tuple' && type.kind === 'tuple') return this.each(pattern.items, type.items, depth);
    if (pattern.kind === 'instance' && type.kind === 'instance' && pattern.symbol === type.symbol)
      return this.each(pattern.args, type.args, depth);
    const [ours, theirs] = [numberOf(pattern), numberOf(type)];
    if (ours && theirs) return sameNumber(ours, theirs);
    const isNamedAlike = outsideName(type) && outsideName(pattern) === outsideName(type);
    if (isNamedAlike && pattern.kind === 'external' && type.kind === 'external')
      return this.each(pattern.args ?? [], type.args ?? [], depth);
    // Any other name from outside the tree may be a typedef of anything.
    const isKnown = (value: Value): boolean =>
      value.kind === 'tuple' ||
      numberOf(value) !== undefined ||
      isClass(value) ||
      (this.rigid && isTypeVariable(value)) ||
      outsideName(value) === 'void' ||
      !!outsideName(value)?.startsWith(LITERAL);
    return isKnown(pattern) && isKnown(type) ? false : undefined;
  }
}
