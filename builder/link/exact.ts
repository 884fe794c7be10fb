// Exact targets are those that a compiler names, through a checker or an index.
import { sha256Of } from '../common/checksums.ts';
import type { Site } from '../facts/facts.ts';
import type { ExactBinding, Position } from './language.ts';
import type { Linker } from './linker.ts';
import { siteTarget, type Target } from './targets.ts';
import type { Sym, Unit } from './unit.ts';

/** The offsets of the calls, reads and writes in a file that the linker could not bind. */
export function openSites(linker: Linker, unit: Unit): number[] {
  linker.reads.turn = unit;
  return unit.facts.sites.flatMap((site) => {
    const [kind, , , , at] = site;
    const counts = kind === 'CALLS' || kind === 'REFERENCES' || kind === 'WRITES';
    return counts && siteTarget(linker, unit, site).kind === 'unknown' ? at : [];
  });
}

/** What compilers said, by the position of the site. It outranks what the linker inferred. */
export class ExactTargets {
  private readonly sites = new Map<Unit, Map<number, { target: Target; by: string }>>();
  private readonly declarations = new Map<Unit, Map<number, Sym>>();

  private readonly units = new Map<string, Unit>();

  constructor(linkers: readonly Linker[]) {
    for (const { units } of linkers.toReversed())
      for (const unit of units) if (!unit.library) this.units.set(unit.path, unit);
  }

  /** A binding to something that is no node, such as a parameter, leaves its site as it was. */
  add({ site, target, by }: ExactBinding): void {
    const unit = this.units.get(site.file);
    const symbol = 'file' in target ? this.declarationAt(target) : undefined;
    const found: Target | undefined =
      'external' in target ? { kind: 'external', key: target.external } : symbol && { kind: 'symbol', symbol };
    if (unit && found) this.sites.set(unit, (this.sites.get(unit) ?? new Map()).set(site.at, { target: found, by }));
  }

  get(unit: Unit, [, , , , at]: Site): { target: Target; by: string } | undefined {
    return this.sites.get(unit)?.get(at);
  }

  /** A hash of all that compilers said of a file, as far as it shows in the file's edges. */
  hashOf(unit: Unit, keys: ReadonlyMap<Sym, string>): string {
    const said = [...(this.sites.get(unit) ?? [])].map(([at, { target, by }]) => {
      if (target.kind !== 'symbol') return [at, by, target];
      const { whole, decl, parent } = target.symbol;
      return [at, by, keys.get(whole), decl.label, parent?.decl.name, decl.partOf !== undefined && decl.line];
    });
    return said.length ? sha256Of(JSON.stringify(said)) : '';
  }

  private declarationAt({ file, at }: Position): Sym | undefined {
    const unit = this.units.get(file);
    if (!unit) return undefined;
    let byOffset = this.declarations.get(unit);
    if (!byOffset) {
      byOffset = new Map();
      for (const [id, decl] of unit.facts.decls.entries()) {
        if (decl.at !== undefined && unit.symbol(id).whole.decl.label) byOffset.set(decl.at, unit.symbol(id));
      }
      this.declarations.set(unit, byOffset);
    }
    return byOffset.get(at);
  }
}
