import { remembered } from '../../src/common/collections.ts';
import type { KeptPass } from './kept.ts';
import type { Linker } from './linker.ts';
import { Sym, type Unit } from './unit.ts';

type Row = readonly (Sym | string)[];

/**
 * Runs the passes that go over every file, such as that for overrides, and keeps each file's rows for the next digest.
 * A symbol is kept by its node's key, which a moved line does not change.
 */
export class Passes {
  /** Each file's rows by the name of the pass: at first those of the last digest that still hold. */
  readonly results = new Map<Unit, Map<string, KeptPass>>();
  /** The key of each node. It is set before any pass runs. */
  keys: ReadonlyMap<Sym, string> = new Map();
  private symbols: Map<string, Sym> | undefined;

  constructor(private readonly linker: Linker) {}

  /**
   * `rowsOf` must share no cache of look-ups between files, unless it tells `Linker.reads` of them for each file. Its
   * rows hold nothing but symbols and names.
   */
  *over<Found extends Row>(
    name: string,
    units: readonly Unit[],
    rowsOf: (unit: Unit) => Iterable<Found>,
  ): Generator<Found> {
    for (const unit of this.linker.inTurn(units)) {
      const results = remembered(this.results, unit, () => new Map<string, KeptPass>());
      const kept = results.get(name);
      if (kept) {
        for (const row of kept.rows) yield row.map((cell) => this.decoded(cell)) as Row as Found;
        continue;
      }
      const reads = new Set<number>();
      const found = this.linker.reads.askedBy(reads, () => [...rowsOf(unit)]);
      const rows = found.map((row) => row.map((cell) => this.encoded(cell)));
      if (rows.every((row) => !row.includes(''))) results.set(name, { rows, reads: [...reads] });
      yield* found;
    }
  }

  /** Empty for a symbol that another digest could not find again. */
  private encoded(cell: Sym | string): string {
    if (!(cell instanceof Sym)) return `"${cell}`;
    if (cell.unit.library) return `@${this.linker.units.indexOf(cell.unit)} ${cell.id}`;
    const key = this.keys.get(cell);
    return key === undefined || cell.id === 0 ? '' : `#${key}`;
  }

  private decoded(cell: string): Sym | string | undefined {
    const text = cell.slice(1);
    if (cell[0] === '"') return text;
    if (cell[0] === '@') {
      const [stub = 0, id = 0] = text.split(' ').map(Number);
      return this.linker.units[stub]?.symbol(id);
    }
    if (!this.symbols) {
      this.symbols = new Map();
      for (const [symbol, key] of this.keys) this.symbols.set(key, symbol);
    }
    return this.symbols.get(text);
  }
}
