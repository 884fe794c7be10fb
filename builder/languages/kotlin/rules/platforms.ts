// Kotlin Multiplatform declares a thing once with `expect`, and again for each platform with `actual`. Shared code sees
// the first, and a platform's code its own. Here an `actual` class inherits from its `expect`, so that a value of either
// can be passed for the other.
import { append, remembered } from '../../../../src/common/collections.ts';
import type { Linker, Relation, Sym, Unit, Value } from '../../../link/api.ts';
import { type JvmPackages, packageOf } from '../../java/rules/packages.ts';

const isExpected = (symbol: Sym | undefined): boolean =>
  !!symbol &&
  (symbol.decl.extra?.side === 'expect' || (symbol.parent?.decl.kind === 'type' && isExpected(symbol.parent)));

const isActual = ({ decl }: Sym): boolean => decl.extra?.side === 'actual';

/** Whether one function is the other's `actual`. Only the `expect` states default values. */
export const implementsExpected = (actual: Sym, expected: Sym): boolean =>
  isActual(actual) &&
  isExpected(expected) &&
  actual.decl.name === expected.decl.name &&
  actual.decl.suffix === expected.decl.suffix;

const keyOf = ({ unit, decl }: Sym): string => `${packageOf(unit)} ${decl.name} ${decl.suffix ?? ''}`;

export class Platforms {
  /** The top-level declarations that are `expect` or `actual`, by package, name and parameters. */
  private readonly declarations = new Map<string, Sym[]>();
  private readonly expects = new Map<Sym, Sym | undefined>();

  constructor(
    private readonly linker: Linker,
    private readonly jvm: JvmPackages,
  ) {
    for (const unit of linker.units)
      if (unit.language.name === 'kotlin')
        for (const symbol of unit.module.members)
          if (symbol.decl.extra?.side) append(this.declarations, keyOf(symbol), symbol);
  }

  /** The `expect` of an `actual` class, or of a top-level `actual` function. */
  expectedOf(symbol: Sym): Sym | undefined {
    if (!isActual(symbol)) return undefined;
    return remembered(this.expects, symbol, () => {
      const { parent, decl, unit } = symbol;
      if (parent?.decl.kind === 'type')
        return this.expectedOf(parent)?.members.find(
          (each) => each.decl.kind === 'type' && each.decl.name === decl.name,
        );
      const [only, rival] = this.jvm.nearest(this.declarations.get(keyOf(symbol))?.filter(isExpected) ?? [], unit);
      return rival ? undefined : only;
    });
  }

  /** An instance of an `expect` class as a file sees it: in a platform's code, it is of that platform's `actual`. */
  seenFrom(value: Value, from: Unit): Value {
    if (value.kind !== 'instance' || value.symbol.decl.extra?.side !== 'expect') return value;
    const [symbol, rival] = this.jvm.nearest(this.declarations.get(keyOf(value.symbol)) ?? [], from);
    if (!symbol || rival || !isActual(symbol)) return value;
    return symbol.decl.kind === 'alias'
      ? this.linker.instantiate({ ...value, kind: 'type', symbol })
      : { ...value, symbol };
  }

  /** A parameter's type as its `expect`, which the values of every platform have. */
  widened(type: Value): Value {
    const symbol = type.kind === 'instance' && this.expectedOf(type.symbol);
    return symbol && type.kind === 'instance' ? { ...type, symbol } : type;
  }

  /** A top-level `actual` function overrides its `expect`, so that callers of the `expect` reach it. */
  *overrides(): Generator<Relation> {
    for (const from of [...this.declarations.values()].flat()) {
      const to = from.decl.kind === 'function' && this.expectedOf(from);
      if (to) yield { type: 'OVERRIDES', from, to, by: 'inheritance' };
    }
  }
}
