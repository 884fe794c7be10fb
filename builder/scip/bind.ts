// Turns a SCIP index, which a compiler wrote, into exact bindings for the linker's use sites.
import { append, groupBy } from '../../src/common/collections.ts';
import type { Site } from '../facts/facts.ts';
import {
  containerOf,
  type ExactBinding,
  type Linker,
  type Sym,
  siteTarget,
  type Target,
  type Unit,
} from '../link/api.ts';
import type { IndexFit, PlacedOccurrence } from './fit.ts';

export interface IndexBindings {
  bindings: ExactBinding[];
  /** Calls that the linker had left open, and calls that it had bound to something else. */
  filled: number;
  corrected: number;
}

/** The nodes that an index's symbols stand for. */
class Definitions {
  private readonly nodes = new Map<string, Sym[]>();
  /** Symbols that are defined in a file that does not fit, so that nothing is known of them. */
  private readonly lost = new Set<string>();
  /** The packages that were indexed. A symbol of theirs with no definition is still no outside code. */
  readonly packages = new Set<string>();

  constructor(linker: Linker, { fitting, stale }: IndexFit) {
    for (const [path, placed] of [...fitting, ...stale]) {
      const unit = linker.unit(path);
      const declared = new Map(unit?.facts.decls.map(({ at }, id) => [at, unit.symbol(id)]));
      for (const { isDefinition, at, id, symbol } of placed) {
        if (!isDefinition) continue;
        if (symbol) this.packages.add(symbol.package);
        const node = declared.get(at);
        if (stale.has(path)) this.lost.add(id);
        else if (node?.whole.decl.label) append(this.nodes, id, node);
      }
    }
  }

  of({ id }: PlacedOccurrence): Sym[] {
    return this.lost.has(id) ? [] : (this.nodes.get(id) ?? []);
  }
}

/** The key of an outside symbol as its importer would write it: its descriptors, without the file that declares them. */
function externalKey({ symbol }: PlacedOccurrence, unit: Unit): string | undefined {
  if (symbol?.kind !== 'member') return undefined;
  const file = symbol.names.findLastIndex((name) => /\.[cm]?[jt]sx?$/.test(name));
  const packageName = symbol.package.slice(symbol.package.indexOf(' ') + 1).replace(/^@types\//, '');
  const above = file >= 0 && packageName !== 'typescript' ? [packageName] : [];
  return [...above, ...symbol.names.slice(file + 1)].join(unit.semantics.separator);
}

/** What the index makes of a site, given the occurrences that start at it and what the linker made of it. */
function targetOf(
  linker: Linker,
  definitions: Definitions,
  unit: Unit,
  here: readonly PlacedOccurrence[],
  own: Target,
): Target | undefined {
  const nodes = here.flatMap((each) => definitions.of(each));
  const isOwn = (node: Sym): boolean => {
    if (own.kind !== 'symbol') return false;
    const [theirs, ours] = [node.whole, own.symbol.whole];
    // Languages differ on whether a construction ends at the type or at its constructor, perhaps an inherited one.
    const constructs = (one: Sym, other: Sym): boolean =>
      one.decl.label === 'Constructor' && (other.decl.kind === 'type' || containerOf(linker, one) === other);
    return theirs === ours || constructs(theirs, ours) || constructs(ours, theirs);
  };
  // The linker has also chosen among overloads, which most indexers do not.
  if (nodes.some(isOwn)) return own;
  const [first] = nodes;
  if (first)
    return nodes.every(({ whole }) => whole === first.whole)
      ? { kind: 'symbol', symbol: nodes.length > 1 ? first.whole : first }
      : undefined;
  const [only, other] = new Map(here.map((each) => [each.id, each])).values();
  const outside =
    only?.symbol &&
    !other &&
    !definitions.packages.has(only.symbol.package) &&
    only.symbol.names.at(-1) === only.written;
  // What the linker found in the tree stands: the indexer may have seen an installed copy of it.
  const key = outside && own.kind === 'unknown' ? externalKey(only, unit) : undefined;
  return key ? { kind: 'external', key } : undefined;
}

/** The exact bindings that one index gives for the sites of the tree. Imports stay the linker's. */
export function bindIndex(linkers: readonly Linker[], fit: IndexFit): IndexBindings {
  const bound: IndexBindings = { bindings: [], filled: 0, corrected: 0 };
  for (const linker of linkers) bindFamily(linker, fit, bound);
  return bound;
}

function bindFamily(linker: Linker, fit: IndexFit, bound: IndexBindings): void {
  const definitions = new Definitions(linker, fit);
  for (const [file, placed] of fit.fitting) {
    const unit = linker.unit(file);
    const uses = groupBy(
      placed.filter(({ isDefinition, written }) => !isDefinition && written),
      ({ at }) => at,
    );
    for (const [at, sites] of groupBy(unit?.facts.sites ?? [], (site) => site[4])) {
      const [site, here] = [sites[0] as Site, uses.get(at)];
      // A binding holds for a position, and `f()()` has two sites at one.
      if (!unit || !here || sites.length > 1 || site[0] === 'IMPORTS') continue;
      const own = siteTarget(linker, unit, site);
      const target = targetOf(linker, definitions, unit, here, own);
      const declared = target?.kind === 'symbol' ? target.symbol.decl.at : undefined;
      if (target?.kind === 'external')
        bound.bindings.push({ site: { file, at }, target: { external: target.key }, by: 'scip' });
      else if (target?.kind !== 'symbol' || declared === undefined) continue;
      else
        bound.bindings.push({
          site: { file, at },
          target: { file: target.symbol.unit.path, at: declared },
          by: 'scip',
        });
      if (site[0] === 'CALLS' && target !== own) bound[own.kind === 'unknown' ? 'filled' : 'corrected']++;
    }
  }
}
