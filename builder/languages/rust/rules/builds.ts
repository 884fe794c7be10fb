import { remembered } from '../../../../src/common/collections.ts';
import type { TermId } from '../../../facts/facts.ts';
import type { Bound, Call, Sym, Unit } from '../../../link/api.ts';
import type { Crates } from './crates.ts';
import { elsewhere, implied, type Predicate, parsePredicate, type Truth, truthOf, usually } from './predicates.ts';

interface Region {
  predicate: Predicate;
  decls: readonly number[];
  terms: readonly number[];
}

const inRange = ([first = 0, end = 0]: readonly number[], id: number): boolean => first <= id && id < end;

const regionsOf = ({ facts }: Unit): Region[] =>
  facts.decls.flatMap(({ extra }, id) =>
    extra?.cfg !== undefined && extra.terms
      ? { predicate: parsePredicate(extra.cfg), decls: [id, Number(extra.until)], terms: extra.terms }
      : [],
  );

/** Picks among declarations that `#[cfg]` sets against each other. */
export class Builds {
  private readonly regions = new Map<Unit, Region[]>();
  private readonly inherited = new Map<Unit, Predicate[]>();

  constructor(private readonly crates: Crates) {}

  /**
   * Keeps, of the bindings of one name or the globs of a scope, those that an ordinary build compiles. Functions are
   * all kept, since `beside` chooses among them for each call.
   */
  standing(unit: Unit, ids: readonly TermId[]): readonly TermId[] {
    const { terms, decls } = unit.facts;
    const conditions = ids.map((id): Predicate[] => {
      const term = terms[id];
      if (term?.[0] === 'named') return [parsePredicate(term[1])];
      return term?.[0] === 'decl' && decls[term[1]]?.kind !== 'function' ? this.around(unit, 'decls', term[1]) : [];
    });
    const truths = conditions.map((parts) => this.judge(parts, unit, [], unit));
    const hasRival = truths.some((truth, i) => truth !== false && conditions[i]?.length);
    return hasRival ? ids.filter((_, i) => truths[i] !== false) : ids;
  }

  /** Keeps the functions that can be compiled together with a call, or all of them if none can. */
  beside({ unit, id }: Call, options: readonly Bound[]): readonly Bound[] {
    const given = this.around(unit, 'terms', id);
    const left = options.filter(
      ({ symbol }) => this.judge(this.conditionsOf(symbol), symbol.unit, given, unit) !== false,
    );
    return left.length ? left : options;
  }

  /** Whether a call and a declaration are never compiled together, as with `cfg(windows)` and `cfg(not(windows))`. */
  excludes({ unit, id }: Call, symbol: Sym): boolean {
    const parts = this.conditionsOf(symbol);
    if (parts.length === 0) return false;
    const assumed = this.assumptions([...this.ofFile(unit), ...this.around(unit, 'terms', id)]);
    return truthOf({ name: 'all', parts }, (name) => this.assumed(name, assumed, symbol.unit, unit)) === false;
  }

  /**
   * Evaluates the conditions `parts` of something in the file `home`, as seen from code in `from` that is compiled
   * under `given`.
   */
  private judge(parts: Predicate[], home: Unit, given: readonly Predicate[], from: Unit): Truth {
    if (parts.length === 0) return true;
    const features = (unit: Unit): string[] => this.crates.of(unit).manifest?.defaultFeatures ?? [];
    const all = [...this.ofFile(from), ...given];
    const isUsual = truthOf({ name: 'all', parts: all }, (name) => usually(name, features(from))) !== false;
    const assumed = this.assumptions(all);
    return truthOf(
      { name: 'all', parts },
      (name) => this.assumed(name, assumed, home, from) ?? (isUsual ? usually : elsewhere)(name, features(home)),
    );
  }

  private assumptions(parts: Predicate[]): Map<string, boolean> {
    const assumed = new Map(implied({ name: 'all', parts }));
    if (assumed.get('windows')) assumed.set('unix', false);
    if (assumed.get('unix')) assumed.set('windows', false);
    return assumed;
  }

  /**
   * What the caller's conditions say of an option. Only the platform carries across crates, as each has its own
   * features.
   */
  private assumed(name: string, assumed: ReadonlyMap<string, boolean>, home: Unit, from: Unit): Truth {
    const isShared = /^(?:unix$|windows$|target_)/.test(name);
    return isShared || this.crates.of(home).root === this.crates.of(from).root ? assumed.get(name) : undefined;
  }

  private conditionsOf({ unit, id }: Sym): Predicate[] {
    return [...this.ofFile(unit), ...this.around(unit, 'decls', id)];
  }

  private ofFile(unit: Unit): Predicate[] {
    const { declaration } = this.crates.of(unit);
    return remembered(this.inherited, unit, () => (declaration ? this.conditionsOf(declaration) : []));
  }

  private around(unit: Unit, list: 'decls' | 'terms', id: number): Predicate[] {
    const regions = remembered(this.regions, unit, () => regionsOf(unit));
    return regions.filter((region) => inRange(region[list], id)).map(({ predicate }) => predicate);
  }
}
