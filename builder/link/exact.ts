// Exact targets are those that a compiler names, through a checker or an index.
import type { Site } from '../facts/facts.ts';
import type { ExactBinding, Position } from './language.ts';
import type { Linker } from './linker.ts';
import { siteTarget, type Target } from './targets.ts';
import type { Sym, Unit } from './unit.ts';

/** The calls, reads and writes in these files that the linker could not bind. */
export function openSites(linker: Linker, units: readonly Unit[]): Position[] {
  const open: Position[] = [];
  for (const unit of linker.inTurn(units)) {
    for (const site of unit.facts.sites) {
      const [kind, , , , at] = site;
      const counts = kind === 'CALLS' || kind === 'REFERENCES' || kind === 'WRITES';
      if (counts && siteTarget(linker, unit, site).kind === 'unknown') open.push({ file: unit.path, at });
    }
  }
  return open;
}

/** What compilers said, by the position of the site. It outranks what the linker inferred. */
export class ExactTargets {
  private readonly sites = new Map<Unit, Map<number, { target: Target; by: string }>>();
  private readonly declarations = new Map<Unit, Map<number, Sym>>();

  constructor(private readonly linkers: readonly Linker[]) {}

  /** A binding to something that is no node, such as a parameter, leaves its site as it was. */
  add({ site, target, by }: ExactBinding): void {
    const unit = this.unit(site.file);
    const symbol = 'file' in target ? this.declarationAt(target) : undefined;
    const found: Target | undefined =
      'external' in target ? { kind: 'external', key: target.external } : symbol && { kind: 'symbol', symbol };
    if (unit && found) this.sites.set(unit, (this.sites.get(unit) ?? new Map()).set(site.at, { target: found, by }));
  }

  get(unit: Unit, [, , , , at]: Site): { target: Target; by: string } | undefined {
    return this.sites.get(unit)?.get(at);
  }

  private unit(path: string): Unit | undefined {
    return this.linkers.find((linker) => linker.unit(path))?.unit(path);
  }

  private declarationAt({ file, at }: Position): Sym | undefined {
    const unit = this.unit(file);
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
