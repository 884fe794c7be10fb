import type { Site } from '../facts/facts.ts';
import type { EdgeProperties, Graph, GraphEdge, GraphNode } from '../graph.ts';
import type { ExactTargets } from './exact.ts';
import type { Linker } from './linker.ts';
import { containerOf } from './nodes.ts';
import { overridesIn } from './overrides.ts';
import type { Relation } from './semantics.ts';
import { provenanceOf, settledSite, siteTarget, symbolTarget, type Target } from './targets.ts';
import type { Sym, Unit } from './unit.ts';
import { AMBIGUOUS, LOCAL_VALUE } from './values.ts';

/** A reader needs to hear when one of these could not be bound. A plain reference that could not is left out. */
const LEDGERED = new Set(['CALLS', 'IMPORTS', 'EXTENDS', 'IMPLEMENTS']);

const lastName = (text: string): string =>
  /([\p{ID_Continue}$]+)[^\p{ID_Continue}$]*$/u.exec(text.slice(-200))?.[1] ?? '?';

/** Turns linked files into the graph. */
class Emitter {
  readonly edges: GraphEdge[] = [];
  readonly standIns = new Map<string, GraphNode>();
  private readonly declared: Set<string>;
  private seen = new Set<string>();

  constructor(
    private readonly linker: Linker,
    private readonly nodes: ReadonlyMap<Sym, GraphNode>,
    private readonly exact: ExactTargets,
  ) {
    this.declared = new Set([...nodes.values()].map(({ key }) => key));
  }

  containment(): void {
    for (const [symbol, { key, label, properties }] of this.nodes) {
      const container = containerOf(this.linker, symbol);
      if (!container || container === symbol) continue;
      const type =
        container.decl.kind === 'type' && (label === 'Method' || label === 'Constructor') ? 'HAS_METHOD' : 'CONTAINS';
      this.edges.push({
        src: this.keyOf(container),
        dst: key,
        type,
        properties: { line: properties._name_line, _resolved_by: 'syntax', _confidence: 'exact' },
      });
    }
  }

  sites(unit: Unit): void {
    this.seen = new Set();
    for (const written of unit.facts.sites) {
      const site = settledSite(unit, written);
      const [kind, term, , line, , ref] = site;
      const source = this.sourceOf(unit, site);
      const exact = this.exact.get(unit, site);
      for (const target of exact ? [exact.target] : this.targetsOf(unit, site)) {
        if (target.kind === 'unknown') {
          if (LEDGERED.has(kind)) this.unresolved(source, unit, site, target.reason);
          continue;
        }
        if (kind !== 'CALLS' && target.kind === 'symbol' && target.symbol.whole === source) continue;
        const { by, confidence } = exact
          ? { by: exact.by, confidence: 'exact' as const }
          : provenanceOf(this.linker, unit, term, target);
        const properties: EdgeProperties = { line, _ref: ref, _resolved_by: by, _confidence: confidence };
        if (target.kind === 'symbol' && target.symbol.decl.partOf !== undefined)
          properties._target_line = target.symbol.decl.line;
        this.edge(kind, source, this.destination(target), properties);
      }
    }
  }

  relations(relations: Iterable<Relation>): void {
    for (const { type, from, to, by } of relations) {
      const target = symbolTarget(this.linker, to);
      if (target.kind === 'unknown' || !this.nodes.has(from.whole)) continue;
      this.edge(type, from.whole, this.destination(target), {
        line: from.decl.line,
        _resolved_by: by,
        _confidence: 'high',
      });
    }
  }

  /** What an extension says that it implements, its target implements. */
  private sourceOf(unit: Unit, [kind, , owner]: Site): Sym {
    const symbol = unit.symbol(owner);
    const target = kind === 'IMPLEMENTS' || kind === 'EXTENDS' ? this.linker.types.targetOf(symbol) : undefined;
    return target?.kind === 'instance' && this.nodes.has(target.symbol) ? target.symbol : symbol.node;
  }

  /** Importing a package imports each of its files. */
  private targetsOf(unit: Unit, site: Site): Target[] {
    const target = siteTarget(this.linker, unit, site);
    if (site[0] !== 'IMPORTS' || (target !== AMBIGUOUS && target !== LOCAL_VALUE)) return [target];
    const value = this.linker.denote(unit, site[1]);
    return value.kind === 'module' ? value.parts.map((part) => symbolTarget(this.linker, part)) : [];
  }

  private destination(target: Exclude<Target, { kind: 'unknown' }>): string {
    if (target.kind === 'symbol') return this.keyOf(target.symbol.whole);
    // A stand-in must not merge with a declaration that merely has its name: that would be binding by name.
    const key = this.declared.has(target.key) ? `${target.key}@external` : target.key;
    if (!this.standIns.has(key)) {
      this.standIns.set(key, {
        key,
        label: 'Symbol',
        extraLabels: ['External'],
        properties: { name: lastName(target.key) },
      });
    }
    return key;
  }

  private unresolved(source: Sym, unit: Unit, [kind, , , line, , ref]: Site, reason: string): void {
    const name = kind === 'IMPORTS' ? ref : lastName(ref);
    const key = `?::${unit.path}::${name}`;
    if (!this.standIns.has(key)) {
      this.standIns.set(key, {
        key,
        label: 'UnresolvedRef',
        extraLabels: [],
        properties: { name, file: unit.path, _reason: reason },
      });
    }
    this.edge(kind, source, key, { line, _ref: ref, _reason: reason });
  }

  private edge(type: string, source: Sym, dst: string, properties: EdgeProperties): void {
    const src = this.keyOf(source);
    if (type !== 'CALLS') {
      const pair = `${type}\0${src}\0${dst}`;
      if (this.seen.has(pair)) return;
      this.seen.add(pair);
    }
    this.edges.push({ src, dst, type, properties });
  }

  private keyOf(symbol: Sym): string {
    return (this.nodes.get(symbol) as GraphNode).key;
  }
}

export function emitGraph(linker: Linker, nodes: ReadonlyMap<Sym, GraphNode>, exact: ExactTargets): Graph {
  const emitter = new Emitter(linker, nodes, exact);
  emitter.containment();
  for (const unit of linker.units) if (!unit.library) emitter.sites(unit);
  emitter.relations(overridesIn(linker));
  for (const semantics of new Set(linker.units.map((unit) => unit.semantics)))
    emitter.relations(semantics.relations?.() ?? []);
  return { nodes: [...nodes.values(), ...emitter.standIns.values()], edges: emitter.edges };
}
