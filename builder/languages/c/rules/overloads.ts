import type { Call } from '../../../link/calls.ts';
import type { Linker } from '../../../link/linker.ts';
import { parameterFor, takes } from '../../../link/overloads.ts';
import { type Bound, type Instance, isTypeVariable, same, type Value } from '../../../link/values.ts';

/** The best and the worst that a conversion may be: exact, standard, user-defined, through `...`, impossible. */
type Rank = readonly [best: number, worst: number];
const [EXACT, STANDARD, USER, ELLIPSIS, NEVER] = [0, 1, 2, 3, 4];
const exactly = (rank: number): Rank => [rank, rank];
const atBest = (rank: number): Rank => [rank, NEVER];

const BUILT_IN = /^(?:(?:un)?signed|bool|char|short|int|long|float|double)\b/;
const NUMERIC = /^(?:number|zero|(?:std::)?(?:u?int\w*|s?size|ptrdiff|w?char\d*)_t)$/;

export function numberOf(value: Value): string | undefined {
  return value.kind === 'external' && value.instance && (BUILT_IN.test(value.key) || NUMERIC.test(value.key))
    ? value.key
    : undefined;
}

export const isClass = (value: Value): value is Instance =>
  value.kind === 'instance' && value.symbol.decl.kind === 'type';
export const isEnum = (value: Value): boolean => isClass(value) && value.symbol.decl.extra?.enum === true;

const isOpen = (value: Value): boolean =>
  value.kind === 'tuple' ? value.items.some(isOpen) : isTypeVariable(value) || value.kind === 'unknown';

function betweenNumbers(given: string, taken: string): Rank {
  const type = given === 'zero' ? 'int' : given;
  if (type === taken) return exactly(EXACT);
  const differ = BUILT_IN.test(type) && (BUILT_IN.test(taken) || (type === 'int' && /^u|size|64/.test(taken)));
  return [differ ? STANDARD : EXACT, STANDARD];
}

/** C++'s choice among overloads, as far as the known types decide it. Constness and references are not known. */
export class Resolution {
  constructor(private readonly linker: Linker) {}

  /** Those that may be the one that runs. */
  choose(options: readonly Bound[], call: Call): Bound[] {
    const counted = options.filter(({ symbol }) => takes(symbol, call.args));
    if (counted.length < 2 || call.args.some(({ position }) => position === undefined)) return counted;
    const given = call.args.map(({ term }) => this.linker.evaluate(call.unit, term));
    const rated = counted.map((option) => {
      const params = call.args.map((argument) => parameterFor(option.symbol, argument));
      const types = params.map((param) => param && this.linker.overloads.typeOf(param, option));
      const ranks = types.map((type, i) =>
        type && params[i]?.decl.type !== undefined ? this.rank(given[i] as Value, type) : exactly(ELLIPSIS),
      );
      return { option, types, ranks };
    });
    const viable = rated.filter(({ ranks }) => ranks.every(([best]) => best < NEVER));
    const beats = (a: (typeof rated)[number], b: (typeof rated)[number]): boolean => {
      const leads = a.ranks.map(([, worst], i) => {
        const [ours, theirs] = [a.types[i], b.types[i]];
        return ours && theirs && !isOpen(ours) && same(ours, theirs) ? 0 : (b.ranks[i]?.[0] ?? 0) - worst;
      });
      return leads.every((lead) => lead >= 0) && leads.some((lead) => lead > 0);
    };
    return viable.filter((each) => !viable.some((other) => beats(other, each))).map(({ option }) => option);
  }

  rank(given: Value, taken: Value): Rank {
    const [from, to] = [numberOf(given), numberOf(taken)];
    if (from && to) return betweenNumbers(from, to);
    const isPlain = from !== undefined || given.kind === 'tuple' || given.kind === 'nothing' || isEnum(given);
    if (!isPlain && !isClass(given)) return atBest(EXACT);
    if (isClass(taken) && isClass(given) && this.linker.types.inherits(given.symbol, taken.symbol))
      return this.toBase(given, taken);
    if (isClass(taken) && !isEnum(taken)) return atBest(isClass(given) && this.hasUnseenBase(given) ? STANDARD : USER);
    if (!to && taken.kind !== 'tuple' && !isEnum(taken)) return atBest(EXACT);
    if (!isPlain) return atBest(USER);
    if (taken.kind === 'tuple') {
      if (given.kind === 'tuple') return this.betweenTargets(given.items[0] as Value, taken.items[0] as Value);
      return exactly(given.kind === 'nothing' || from === 'zero' ? STANDARD : NEVER);
    }
    if (!to) return exactly(NEVER);
    if (isClass(given)) return exactly(given.symbol.decl.extra?.scoped ? NEVER : STANDARD);
    // `NULL` is a number too.
    if (given.kind === 'nothing') return atBest(EXACT);
    return exactly(to === 'bool' ? STANDARD : NEVER);
  }

  private toBase(given: Instance, taken: Instance): Rank {
    const rank = given.symbol === taken.symbol ? EXACT : STANDARD;
    const view = this.linker.types.viewAs(given, taken.symbol);
    return view && same(view, taken) && !taken.args.some(isOpen) ? exactly(rank) : atBest(rank);
  }

  private betweenTargets(given: Value, taken: Value): Rank {
    if (isOpen(given) || isOpen(taken)) return atBest(EXACT);
    if (same(given, taken)) return exactly(EXACT);
    const isKnown = (value: Value): boolean => isClass(value) || BUILT_IN.test(numberOf(value) ?? '');
    if (taken.kind === 'external' && taken.key === 'void') return isKnown(given) ? exactly(STANDARD) : atBest(EXACT);
    if (!isKnown(given) || !isKnown(taken)) return atBest(EXACT);
    if (!isClass(given) || !isClass(taken)) return exactly(NEVER);
    if (this.linker.types.inherits(given.symbol, taken.symbol)) return this.toBase(given, taken);
    return this.hasUnseenBase(given) ? atBest(STANDARD) : exactly(NEVER);
  }

  private hasUnseenBase({ symbol }: Instance): boolean {
    return this.linker.types.ancestry(symbol).some((ancestor) => !isClass(ancestor));
  }
}
