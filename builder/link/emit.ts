// Walks every use site, asks where it ends, and writes the graph's edges, stand-ins and unresolved references.
import { remembered } from '../../src/common/collections.ts';
import type { Site, SiteKind } from '../facts/facts.ts';
import { passingSites } from '../facts/packed.ts';
import { EdgeTable } from '../graph/edge-table.ts';
import type { EdgeProperties, Graph, GraphEdge, GraphNode } from '../graph/graph.ts';
import type { ExactTargets } from './exact.ts';
import type { FrameworkRules, Hop } from './framework.ts';
import type { Linker } from './linker.ts';
import { containerOf } from './nodes.ts';
import { overridesIn } from './overrides.ts';
import {
  actualSite,
  isThroughSuper,
  type Provenance,
  provenanceOf,
  siteTarget,
  symbolTarget,
  type Target,
} from './targets.ts';
import { MEMOS, Sym, type Unit } from './unit.ts';
import { AMBIGUOUS, LOCAL_VALUE } from './values.ts';

/** A site of one of these kinds goes to the ledger if it cannot be bound. Other unbound sites are left out. */
const LEDGERED = new Set(['CALLS', 'IMPORTS', 'EXTENDS', 'IMPLEMENTS']);

const lastName = (text: string): string =>
  /([\p{ID_Continue}$]+)[^\p{ID_Continue}$]*$/u.exec(text.slice(-200))?.[1] ?? '?';

/** An edge's target and shape, as ids in the edge table. */
interface End {
  kind: SiteKind;
  dst: number;
  shape: number;
  node?: Sym;
}

type Resolved = Exclude<Target, { kind: 'unknown' }>;

/** Sites of one kind and file that have the same key end alike, unless arguments chose among overloads. */
function sharedKey({ facts, semantics }: Unit, [kind, id]: Site): number | undefined {
  const term = kind === 'CALLS' ? facts.terms[id] : undefined;
  if (term?.[0] !== 'call' && term?.[0] !== 'new') return 3 * id;
  return semantics.targetIgnoresArguments ? 3 * term[1] + (term[0] === 'call' ? 1 : 2) : undefined;
}

/** The graph under construction, which all families of languages add to. */
interface Output {
  nodes: ReadonlyMap<Sym, GraphNode>;
  /** The keys of `nodes`. */
  declared: ReadonlySet<string>;
  edges: GraphEdge[];
  table: EdgeTable;
  standIns: Map<string, GraphNode>;
  shapes: Map<string, number>;
}

/** Adds one family's linked files to the graph. */
class Emitter {
  /** The edges already written, of the types that get one edge for each pair of nodes. */
  private readonly seen = new Set<string>();
  private readonly keyIds = new Map<Sym, number>();

  constructor(
    private readonly linker: Linker,
    private readonly exact: ExactTargets,
    private readonly out: Output,
  ) {}

  containment(): void {
    for (const [symbol, { key, label, properties }] of this.out.nodes) {
      if (this.linker.unit(symbol.unit.path) !== symbol.unit) continue;
      const container = containerOf(this.linker, symbol);
      if (!container || container === symbol) continue;
      const type =
        container.decl.kind === 'type' && (label === 'Method' || label === 'Constructor') ? 'HAS_METHOD' : 'CONTAINS';
      this.out.edges.push({
        src: this.keyOf(container),
        dst: key,
        type,
        properties: { line: properties._name_line, _resolved_by: 'syntax', _confidence: 'exact' },
      });
    }
  }

  sites(unit: Unit): void {
    const ends = new Map<number | undefined, End>();
    for (const written of passingSites(unit.facts)) {
      const site = actualSite(unit, written);
      const [kind, term] = site;
      const source = this.sourceOf(unit, site);
      const exact = this.exact.get(unit, site);
      const key = exact ? undefined : sharedKey(unit, site);
      const known = ends.get(key);
      if (known?.kind === kind) {
        this.site(site, source, known);
        continue;
      }
      const { weighed } = this.linker.overloads;
      const targets = exact ? [exact.target] : this.targetsOf(unit, site);
      const byArguments = weighed !== this.linker.overloads.weighed || unit[MEMOS].callees.has(term);
      for (const target of targets) {
        if (target.kind === 'unknown') {
          if (LEDGERED.has(kind)) this.site(site, source, this.unresolved(unit, site, target.reason));
          continue;
        }
        const how = exact
          ? ({ by: exact.by, confidence: 'exact' } as const)
          : provenanceOf(this.linker, unit, term, target);
        const end = this.endOf(unit, site, target, how);
        if (key !== undefined && targets.length === 1 && !byArguments) ends.set(key, end);
        this.site(site, source, end);
      }
    }
    this.seen.clear();
  }

  /** Adds edges that no site states: a language's relations, and a framework's hops. */
  relations(relations: Iterable<Hop>): void {
    for (const { type, from, to, by, line, ref } of relations) {
      const src = from instanceof Sym ? this.out.nodes.get(from.whole)?.key : this.added(from);
      const dst = src === undefined ? undefined : this.keyOfEnd(to);
      if (src === undefined || dst === undefined || !this.isFirst(`${type}\0${src}\0${dst}`)) continue;
      const written = { line: line ?? (from instanceof Sym ? from.decl : from.properties).line, _ref: ref };
      this.out.edges.push({ src, dst, type, properties: { ...written, _resolved_by: by, _confidence: 'high' } });
    }
  }

  private keyOfEnd(end: Sym | GraphNode): string | undefined {
    if (!(end instanceof Sym)) return this.added(end);
    const target = symbolTarget(this.linker, end);
    return target.kind === 'unknown' ? undefined : this.destination(target);
  }

  /** Adds a node that a framework makes, unless the graph has its key already. */
  private added(node: GraphNode): string {
    if (!this.out.declared.has(node.key)) remembered(this.out.standIns, node.key, () => node);
    return node.key;
  }

  /** The node where a site's edge starts. What an extension implements counts for the type that it extends. */
  private sourceOf(unit: Unit, [kind, , owner]: Site): Sym {
    const symbol = unit.symbol(owner);
    const target = kind === 'IMPLEMENTS' || kind === 'EXTENDS' ? this.linker.types.targetOf(symbol) : undefined;
    return target?.kind === 'instance' && this.out.nodes.has(target.symbol) ? target.symbol : symbol.node;
  }

  /** Importing a package imports each of its files. */
  private targetsOf(unit: Unit, site: Site): Target[] {
    const target = siteTarget(this.linker, unit, site);
    const [kind, term] = site;
    if (kind !== 'IMPORTS' || (target !== AMBIGUOUS && target !== LOCAL_VALUE)) return [target];
    const value = this.linker.denote(unit, term);
    return value.kind === 'module' ? value.parts.map((part) => symbolTarget(this.linker, part)) : [];
  }

  private endOf(unit: Unit, [kind, term]: Site, target: Resolved, { by, confidence }: Provenance): End {
    const symbol = target.kind === 'symbol' ? target.symbol : undefined;
    const _target_line = symbol?.decl.partOf === undefined ? undefined : symbol.decl.line;
    const throughSuper = kind === 'CALLS' && isThroughSuper(unit, term);
    const properties = { _resolved_by: by, _confidence: confidence, _target_line };
    const shape = this.shapeOf(`${by} ${confidence} ${_target_line} ${throughSuper}`, kind, properties, throughSuper);
    return {
      kind,
      shape,
      node: symbol?.whole,
      dst: symbol ? this.idOf(symbol.whole) : this.out.table.keys.idOf(this.destination(target)),
    };
  }

  /** The number of an edge's shape. `name` identifies the properties, and is cheaper to look up than they are. */
  private shapeOf(name: string, kind: SiteKind, properties: EdgeProperties, throughSuper = false): number {
    return remembered(this.out.shapes, `${kind} ${name}`, () => this.out.table.shapeOf(kind, properties, throughSuper));
  }

  private destination(target: Resolved): string {
    if (target.kind === 'symbol') return this.keyOf(target.symbol.whole);
    // A stand-in must not merge with a declaration that merely has its name: that would be binding by name.
    const key = this.out.declared.has(target.key) ? `${target.key}@external` : target.key;
    if (!this.out.standIns.has(key)) {
      this.out.standIns.set(key, {
        key,
        label: 'Symbol',
        extraLabels: ['External'],
        properties: { name: lastName(target.key) },
      });
    }
    return key;
  }

  private unresolved(unit: Unit, [kind, , , , , ref]: Site, reason: string): End {
    const name = kind === 'IMPORTS' ? ref : lastName(ref);
    const key = `?::${unit.path}::${name}`;
    if (!this.out.standIns.has(key)) {
      this.out.standIns.set(key, {
        key,
        label: 'UnresolvedRef',
        extraLabels: [],
        properties: { name, file: unit.path, _reason: reason },
      });
    }
    return { kind, dst: this.out.table.keys.idOf(key), shape: this.shapeOf(reason, kind, { _reason: reason }) };
  }

  private site([, , , line, , ref]: Site, source: Sym, { kind, dst, shape, node }: End): void {
    if (kind !== 'CALLS' && node === source) return;
    const src = this.idOf(source);
    if (kind === 'CALLS' || this.isFirst(`${kind} ${src} ${dst}`))
      this.out.table.push(src, dst, shape, line, this.out.table.refs.idOf(ref));
  }

  private isFirst(pair: string): boolean {
    return this.seen.size < this.seen.add(pair).size;
  }

  private idOf(symbol: Sym): number {
    return remembered(this.keyIds, symbol, () => this.out.table.keys.idOf(this.keyOf(symbol)));
  }

  private keyOf(symbol: Sym): string {
    return (this.out.nodes.get(symbol) as GraphNode).key;
  }
}

export function emitGraph(
  linkers: readonly Linker[],
  nodes: ReadonlyMap<Sym, GraphNode>,
  exact: ExactTargets,
  frameworks: ReadonlyMap<Linker, readonly FrameworkRules[]>,
): Graph {
  const declared = new Set([...nodes.values()].map(({ key }) => key));
  const out: Output = { nodes, declared, edges: [], table: new EdgeTable(), standIns: new Map(), shapes: new Map() };
  for (const linker of linkers) {
    const emitter = new Emitter(linker, exact, out);
    emitter.containment();
    for (const unit of linker.inTurn(linker.units)) if (!unit.library) emitter.sites(unit);
    emitter.relations(overridesIn(linker));
    for (const semantics of new Set(linker.units.map((unit) => unit.semantics)))
      emitter.relations(semantics.relations?.() ?? []);
    for (const framework of frameworks.get(linker) ?? []) emitter.relations(framework.hops?.() ?? []);
  }
  return { nodes: [...nodes.values(), ...out.standIns.values()], edges: out.edges, sites: out.table };
}
