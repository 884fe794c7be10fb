import { groupBy } from '../../src/common/collections.ts';
import type { Linker } from './linker.ts';
import type { Sym } from './unit.ts';

/** Names declarations as their language does. */
export class Keys {
  private readonly bases = new Map<Sym, string>();

  constructor(private readonly linker: Linker) {}

  /** The qualified name, which overloads share. */
  base(symbol: Sym): string {
    let key = this.bases.get(symbol);
    if (key === undefined) {
      key = this.qualify(symbol);
      this.bases.set(symbol, key);
    }
    return key;
  }

  private qualify(symbol: Sym): string {
    const { unit, decl } = symbol;
    const own = unit.semantics.keyOf?.(symbol);
    if (own !== undefined) return own;
    if (symbol === unit.module) return unit.semantics.moduleKey(unit);
    if (decl.kind === 'extension') {
      const target = this.linker.evaluate(unit, decl.type ?? -1);
      // What the tree adds to an outside type is still the tree's own, and is keyed where it stands.
      const adopted =
        target.kind === 'instance' && target.symbol.decl.kind === 'type' && target.symbol.unit.library === unit.library;
      if (adopted && target.symbol.parent !== symbol) return this.base(target.symbol);
    }
    let parent = symbol.parent ?? unit.module;
    while (parent !== unit.module && !parent.decl.name) parent = parent.parent ?? unit.module;
    const above = this.base(parent);
    return above && decl.name ? above + unit.semantics.separator + decl.name : above || decl.name;
  }
}

/** A key for each node that no other has: its qualified name, then its suffix, its file's qualifier, and a count. */
export function uniqueKeys(bases: ReadonlyMap<Sym, string>): Map<Sym, string> {
  const keys = new Map<Sym, string>();
  const plain = (symbol: Sym): string => {
    const base = bases.get(symbol) ?? '';
    return symbol === symbol.unit.module && (symbol.unit.semantics.packages || !base) ? symbol.unit.path : base;
  };
  for (const [name, namesakes] of groupBy([...bases.keys()], plain)) {
    if (namesakes.length === 1) {
      keys.set(namesakes[0] as Sym, name);
      continue;
    }
    const suffixed = ({ decl }: Sym): string => name + (decl.suffix ?? '');
    for (const [key, alike] of groupBy(namesakes, suffixed)) {
      const spread = alike.some(({ unit }) => unit !== alike[0]?.unit);
      const placed = ({ unit }: Sym): string =>
        spread ? `${key}@${unit.semantics.qualifier?.(unit) ?? unit.path}` : key;
      for (const [last, twins] of groupBy(alike, placed)) {
        twins.forEach((symbol, i) => {
          keys.set(symbol, i === 0 ? last : `${last}~${i + 1}`);
        });
      }
    }
  }
  return keys;
}
