import { remembered } from '../../../../src/common/collections.ts';
import type { TermId } from '../../../facts/facts.ts';
import type { Call, Sym, Unit } from '../../../link/api.ts';
import type { Condition } from '../front/vocabulary.ts';
import { isSystemFunction } from './system.ts';

/** A test for what a platform is or lacks, as against one for an option of the build. */
const PLATFORM_TEST =
  /WIN(?:32|64)|_MSC_VER|MINGW|CYGWIN|APPLE|ANDROID|BSD|__(?:linux|sun|unix|MVS)|_AIX|!(?:\w+_)?HA(?:VE|S)_/;

/** Knows which branches of `#if` a declaration or a call stands in, and so which builds have both. */
export class Builds {
  private readonly offsets = new Map<Unit, Map<TermId, number>>();

  /** Whether no build has both, since they are in two branches of one `#if`. */
  excludes(call: Call, symbol: Sym): boolean {
    const own = symbol.unit === call.unit ? this.around(symbol.unit, symbol.decl.at) : [];
    return (
      own.length > 0 && this.ofCall(call).some((at) => own.some((other) => other.group === at.group && other !== at))
    );
  }

  isConditional({ unit, decl }: Sym): boolean {
    return this.around(unit, decl.at).length > 0;
  }

  /** Whether every build that has the call has the declaration too, going by how their tests are spelled. */
  covers({ unit, decl }: Sym, call: Call): boolean {
    return this.around(unit, decl.at).every(({ test }) => this.ofCall(call).some((other) => other.test === test));
  }

  /** Whether the tree supplies this function to the builds that lack it, and the call is in other builds too. */
  standsIn(symbol: Sym, call: Call): boolean {
    const { name, extra, at } = symbol.decl;
    if (extra?.qualified !== name) return false;
    const isSystem = isSystemFunction(name);
    // Only the build knows whether the tree's own `strlcpy` is linked, or the system's.
    if (extra.prototype) return isSystem && !extra.internal;
    if (isSystem) return !this.covers(symbol, call);
    const isForPlatform =
      symbol.unit === call.unit && this.around(symbol.unit, at).some(({ test }) => PLATFORM_TEST.test(test));
    return isForPlatform && this.ofCall(call).length === 0;
  }

  private around(unit: Unit, at = -1): Condition[] {
    const all = unit.module.decl.extra?.conditions ?? [];
    return all.filter(({ start, end }) => start < at && at < end);
  }

  private ofCall({ unit, id }: Call): Condition[] {
    const offsets = remembered(
      this.offsets,
      unit,
      () =>
        new Map(unit.facts.sites.flatMap(([kind, term, , , at]) => (kind === 'CALLS' ? [[term, at] as const] : []))),
    );
    return this.around(unit, offsets.get(id));
  }
}
