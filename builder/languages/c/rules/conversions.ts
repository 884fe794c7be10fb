import { Space } from '../../../facts/facts.ts';
import {
  type Bound,
  bindingsOf,
  type Instance,
  type Linker,
  type Sym,
  substitute,
  takes,
  type Value,
} from '../../../link/api.ts';
import { CONSTRUCTOR } from '../front/vocabulary.ts';
import { constnessOf } from './constness.ts';
import { isClass, isEnum, Matcher, numberOf, outsideName, primitive, sameNumber } from './kinds.ts';

/** The best and the worst that the conversion of an argument may be. */
export type Rank = readonly [best: number, worst: number];
/** `QUALIFIED` adds `const` to a pointer's target, and `TO_BOOL` tests a pointer. */
export const [EXACT, QUALIFIED, PROMOTION, STANDARD, TO_BOOL, USER, ELLIPSIS, NEVER] = [0, 1, 2, 3, 4, 5, 6, 7];
export const exactly = (rank: number): Rank => [rank, rank];
export const atBest = (rank: number): Rank => [rank, NEVER];

const STRINGS = /^string(?:_view)?$/;
/** Stubs that no number or pointer comes from, unless by a cast. The others may convert, as `atomic` does. */
const CLOSED_STUBS = /^(?:string|string_view|vector|deque|list|pair|tuple|optional|\w*(?:set|map|_ptr))$/;
const OPERATOR = /^operator\s(?!new|delete)/;

const isStream = (value: Value): boolean => /^std::\w*stream$/.test(outsideName(value) ?? '');
const isStub = (value: Value, names: RegExp): boolean =>
  isClass(value) && value.symbol.unit.library && names.test(value.symbol.decl.name);

function betweenNumbers(given: string, taken: string): Rank {
  const isSame = sameNumber(given, taken);
  if (isSame !== false) return isSame ? exactly(EXACT) : [EXACT, STANDARD];
  if (taken === 'double') return exactly(given === 'float' ? PROMOTION : STANDARD);
  if (sameNumber(taken, 'int') === false)
    return /^w?char\d*_t$/.test(given) ? [PROMOTION, STANDARD] : exactly(STANDARD);
  const isSmall = /^(?:bool|(?:(?:un)?signed )?(?:char|short)|u?int(?:8|16)_t)$/.test(given);
  if (isSmall && taken === 'int') return exactly(PROMOTION);
  return isSmall || /char|least|fast/.test(given) ? [PROMOTION, STANDARD] : exactly(STANDARD);
}

/** The constructors that a class of the tree declares. */
export function constructorsOf(linker: Linker, made: Value): readonly Bound[] {
  if (!isClass(made) || made.symbol.unit.library) return [];
  const { unit, decl } = made.symbol;
  const declared = linker.scopes.bound(unit, decl.members ?? -1, CONSTRUCTOR, Space.value);
  const bound = declared && made.args.length ? substitute(declared, bindingsOf(linker, made)) : declared;
  return bound?.kind === 'function' ? bound.options : [];
}

/** Ranks C++'s implicit conversions, as far as the known types tell. */
export class Conversions {
  constructor(private readonly linker: Linker) {}

  rank(given: Value, taken: Value): Rank {
    const standard = this.standard(given, taken);
    if (standard[1] < NEVER) return standard;
    const user = this.byUser(given, taken);
    return [Math.min(standard[0], user[0]), user[1]];
  }

  /** Ranks a standard conversion: one that uses no constructor and no conversion operator. */
  standard(given: Value, taken: Value): Rank {
    const [from, to] = [numberOf(given), numberOf(taken)];
    if (from && to) return betweenNumbers(from, to);
    if (given.kind === 'tuple' && taken.kind === 'tuple')
      return this.betweenTargets(given.items[0] as Value, taken.items[0] as Value);
    if (isClass(taken) && isClass(given)) return this.toBase(given, taken);
    if (given.kind === 'function' && to && to !== 'bool') return exactly(NEVER);
    const isSame = new Matcher().plain(taken, given);
    if (isSame) return exactly(EXACT);
    const isNull = given.kind === 'nothing' || outsideName(given) === 'nullptr';
    const isPlain = from !== undefined || given.kind === 'tuple' || isNull || isEnum(given);
    if (!isPlain && !isClass(given)) {
      // Streams and Qt's classes are known by their names to be no typedefs of anything here.
      const isForeign =
        isStream(given) || (given.kind === 'external' && /^Q[A-Z][a-z]\w+$/.test(outsideName(given) ?? ''));
      return isForeign && (to || taken.kind === 'tuple' || isClass(taken)) ? exactly(NEVER) : atBest(EXACT);
    }
    if (taken.kind === 'tuple') return exactly(isNull || from === 'zero' ? STANDARD : NEVER);
    if (isClass(taken)) return exactly(NEVER);
    if (!to) return this.toOutside(given, taken);
    // `NULL` is a number too.
    if (isNull) return given.kind === 'nothing' ? atBest(EXACT) : exactly(NEVER);
    if (given.kind === 'tuple') return exactly(to === 'bool' ? TO_BOOL : NEVER);
    if (!isClass(given) || !isEnum(given) || given.symbol.decl.extra?.scoped) return exactly(NEVER);
    return /^(?:float|double|long double)$/.test(to) ? exactly(STANDARD) : [PROMOTION, STANDARD];
  }

  /** Ranks a conversion to a type that is not known, or is known by its name alone. */
  private toOutside(given: Value, taken: Value): Rank {
    const key = outsideName(taken);
    if (!key) return atBest(EXACT);
    // On some platforms a `va_list` is a `char *`.
    const target = given.kind === 'tuple' ? given.items[0] : undefined;
    if (/^(?:std::)?va_list$/.test(key)) return target && !constnessOf(target) ? atBest(EXACT) : exactly(NEVER);
    if (isClass(given) && !given.symbol.unit.library && !isEnum(given) && !given.args.length)
      return this.hasUnseenBase(given) ? atBest(STANDARD) : exactly(NEVER);
    return isStream(taken) ? exactly(NEVER) : atBest(EXACT);
  }

  private toBase(given: Instance, taken: Instance): Rank {
    const view = this.linker.types.viewAs(given, taken.symbol);
    if (!view) return this.hasUnseenBase(given) ? atBest(STANDARD) : exactly(NEVER);
    const rank = given.symbol === taken.symbol ? EXACT : STANDARD;
    const isSame = new Matcher().plain(taken, view);
    return isSame === undefined ? atBest(rank) : exactly(isSame ? rank : NEVER);
  }

  private betweenTargets(given: Value, taken: Value): Rank {
    const [from, to] = [constnessOf(given), constnessOf(taken)];
    const isSame = new Matcher().plain(taken, given);
    let [best, worst] = isSame === undefined ? atBest(EXACT) : exactly(isSame ? EXACT : NEVER);
    if (isClass(given) && isClass(taken)) [best, worst] = this.toBase(given, taken);
    else if (outsideName(taken) === 'void' && isSame === false) [best, worst] = exactly(STANDARD);
    else if (given.kind === 'tuple' && taken.kind === 'tuple' && !isSame) [best, worst] = atBest(EXACT);
    if (from === 'maybe' || to === 'maybe') return [best, to === 'yes' ? Math.max(worst, QUALIFIED) : NEVER];
    // A typedef from outside may bring a `const` of its own.
    if (from && !to) return isSame === undefined ? atBest(best) : exactly(NEVER);
    return to && !from && isSame !== undefined
      ? [Math.max(best, QUALIFIED), Math.max(worst, QUALIFIED)]
      : [best, worst];
  }

  private byUser(given: Value, taken: Value): Rank {
    if (given.kind === 'function' && numberOf(taken) && numberOf(taken) !== 'bool') return exactly(NEVER);
    const isKnown = numberOf(given) !== undefined || given.kind === 'tuple' || isClass(given) || isStream(given);
    const converts = (!isKnown && outsideName(given) !== 'nullptr') || (isClass(given) && this.mayConvert(given));
    const made = this.byConstructor(given, taken);
    return made[0] === NEVER && converts ? atBest(USER) : made;
  }

  private byConstructor(given: Value, taken: Value): Rank {
    if (numberOf(taken) || taken.kind === 'tuple' || isEnum(taken) || isStream(taken)) return exactly(NEVER);
    if (/^(?:std::)?va_list$/.test(outsideName(taken) ?? '')) return exactly(NEVER);
    if (isStub(taken, STRINGS)) {
      if (given.kind === 'tuple') {
        const isText = new Matcher().plain(primitive('char'), given.items[0] as Value);
        return isText === undefined ? atBest(USER) : exactly(isText ? USER : NEVER);
      }
      if (isStub(given, /^string$/)) return exactly(USER);
      const isOther = (numberOf(given) ?? 'zero') !== 'zero' || isClass(given) || isStream(given);
      return isOther ? exactly(NEVER) : atBest(USER);
    }
    if (!isClass(taken) || taken.symbol.unit.library || taken.symbol.decl.extra?.inheritsConstructors)
      return atBest(USER);
    const ranks = constructorsOf(this.linker, taken).flatMap((option): Rank[] => {
      const [param] = option.symbol.params;
      if (!param || option.symbol.decl.extra?.explicit || !takes(option.symbol, [{ term: -1, position: 0 }])) return [];
      const [best, worst] = this.standard(given, this.linker.overloads.typeOf(param, option));
      return [[best, option.symbol.decl.typeParams || param.decl.extra?.reference === '&&' ? NEVER : worst]];
    });
    if (ranks.some(([, worst]) => worst < NEVER)) return exactly(USER);
    return ranks.some(([best]) => best < NEVER) ? atBest(USER) : exactly(NEVER);
  }

  /** Whether a class may have a conversion operator. */
  private mayConvert({ symbol }: Instance): boolean {
    const converts = ({ decl }: Sym): boolean => OPERATOR.test(decl.name) && !decl.extra?.explicit;
    const mayHaveOne = (each: Value): boolean =>
      !isClass(each) || (each.symbol.unit.library ? !isStub(each, CLOSED_STUBS) : each.symbol.members.some(converts));
    return this.linker.types.ancestry(symbol).some(mayHaveOne);
  }

  hasUnseenBase({ symbol }: Instance): boolean {
    return this.linker.types.ancestry(symbol).some((ancestor) => !isClass(ancestor));
  }
}
