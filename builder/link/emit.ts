// Walks every use site, asks where it ends, and writes the graph's edges, stand-ins and unresolved references.
import { append, remembered } from '../../src/common/collections.ts';
import { ACCESSES } from '../../src/format/code/schema.ts';
import type { Site, SiteKind } from '../facts/facts.ts';
import { passingSites } from '../facts/packed.ts';
import { EdgeTable } from '../graph/edge-table.ts';
import type { EdgeProperties, Graph, GraphEdge, GraphNode } from '../graph/graph.ts';
import type { Tree } from '../source/tree.ts';
import type { ExactTargets } from './exact.ts';
import { onlyDeclares, ownLocals, standsAt } from './explained.ts';
import type { FrameworkRules, Hop } from './framework.ts';
import type { Emitted, KeptEdges } from './kept.ts';
import type { Linker } from './linker.ts';
import { containerOf, type NodeNames } from './nodes.ts';
import { overridesIn } from './overrides.ts';
import { All, Place, readKey } from './reads.ts';
import { Replay } from './replay.ts';
import {
  actualSite,
  isGuessedRead,
  isThroughSuper,
  namedTarget,
  type Provenance,
  provenanceOf,
  siteTarget,
  symbolTarget,
  type Target,
} from './targets.ts';
import { fileNode, type TemplateUse } from './templates.ts';
import { MEMOS, Sym, type Unit } from './unit.ts';
import { AMBIGUOUS, LOCAL_VALUE, NO_USE } from './values.ts';

/**
 * A site of one of these kinds goes to the ledger if it cannot be bound. Any other goes there if some node has its name:
 * most unbound reads are of plain data, and would bury the rest.
 */
const LEDGERED = new Set(['CALLS', 'IMPORTS', 'EXTENDS', 'IMPLEMENTS']);

/** How many of a line's edges are compared with a new one. A very long line may so repeat an edge. */
const MAX_LOOK_BACK = 32;

const lastName = (text: string): string =>
  /([\p{ID_Continue}$]+)[^\p{ID_Continue}$]*$/u.exec(text.slice(-200))?.[1] ?? '?';

/** An edge's target and shape, as ids in the edge table. */
interface End {
  kind: SiteKind;
  dst: number;
  shape: number;
  node?: Sym;
  /** The site's own name may be another, as through an alias. Then the edge does not explain it. */
  names?: readonly string[];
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
  names: NodeNames;
  explained: Map<string, Int32Array>;
  edges: GraphEdge[];
  table: EdgeTable;
  standIns: Map<string, GraphNode>;
  outside: KeptEdges['outside'];
  shapes: Map<string, number>;
}

/** Adds one family's linked files to the graph. */
class Emitter {
  /** The relations already written, each of which stands once for a line. */
  private readonly seen = new Set<string>();
  private readonly keyIds = new Map<Sym, number>();

  constructor(
    private readonly linker: Linker,
    private readonly exact: ExactTargets,
    private readonly out: Output,
  ) {}

  containment(): void {
    const units = new Map(this.linker.units.map((unit) => [unit.path, unit]));
    for (const [symbol, { key, label, properties }] of this.out.nodes) {
      if (units.get(symbol.unit.path) !== symbol.unit) continue;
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

  /** A method that stands where a field's name does was generated for that field, and writes it if it takes a value. */
  accessors(unit: Unit): void {
    const fields = new Map<number | undefined, GraphNode>();
    for (const [id, { kind, label, at, line, params }] of unit.facts.decls.entries()) {
      const node = label && at !== undefined ? this.out.nodes.get(unit.symbol(id)) : undefined;
      const field = fields.get(at);
      if (node && kind === 'variable') fields.set(at, node);
      if (!node || !field || label !== 'Method') continue;
      const properties: EdgeProperties = { line, _resolved_by: 'syntax', _confidence: 'exact' };
      if (params?.length) properties._access = 'write';
      this.out.edges.push({ src: node.key, dst: field.key, type: ACCESSES, properties });
    }
  }

  /** Adds the edges that the last digest gave a file's sites. */
  replay({ path }: Unit, earlier: Emitted, replay: Replay): Emitted {
    const first = this.out.table.length;
    replay.copy(path, earlier, {
      outside: (key) => this.destination({ kind: 'external', key }),
      unresolved: (name, reason) => this.unresolvedKey(path, name, reason),
    });
    return { first, end: this.out.table.length, explained: earlier.explained };
  }

  sites(unit: Unit, text: string): Emitted {
    const { reads } = this.linker;
    reads.turn = unit;
    const isNamed = (among: keyof NodeNames, name: string): boolean => {
      reads.own(readKey(Place[among], name));
      return this.out.names[among].has(name);
    };
    const isDeclared = (name: string): boolean => isNamed('declared', name);
    const ends = new Map<number | undefined, End>();
    const explained = [...unit.facts.locals];
    for (const decl of unit.facts.decls) {
      const { at, name } = decl;
      // No edge ties a method to what it overrides in such a language, so a namesake's declaration stays a line of text.
      if (unit.language.outlineOnly && isNamed('repeated', name)) continue;
      if (at !== undefined && standsAt(text, at, name) && onlyDeclares(decl, unit.facts.decls)) explained.push(at);
    }
    const isOwnLocal = ownLocals(unit.facts);
    const first = this.out.table.length;
    const add = (site: Site, end: End): void => {
      const source = this.sourceOf(unit, site);
      // An edge's line is in its source's file. A site in another file, as a prototype's call is, so stays a line of text.
      const isHere = source.unit === unit;
      if (isHere && (end.names?.some((name) => standsAt(text, site[4], name)) ?? true)) explained.push(site[4]);
      this.site(site, isHere ? site[3] : (source.decl.line ?? 1), source, end, first);
    };
    for (const written of passingSites(unit.facts)) {
      const site = actualSite(unit, written);
      const [kind, term, , , at, ref] = site;
      const exact = this.exact.get(unit, site);
      const key = exact ? undefined : sharedKey(unit, site);
      const known = ends.get(key);
      if (known?.kind === kind) {
        add(site, known);
        continue;
      }
      const { weighed } = this.linker.overloads;
      const targets = exact ? [exact.target] : this.targetsOf(unit, site);
      const byArguments = weighed !== this.linker.overloads.weighed || unit[MEMOS].callees.has(term);
      for (const target of targets) {
        if (target === NO_USE) continue;
        if (target.kind === 'unknown') {
          const isLocal = target === LOCAL_VALUE && !LEDGERED.has(kind);
          if (isLocal && (isOwnLocal(term) || this.linker.denote(unit, term).kind === 'module')) explained.push(at);
          if (isLocal) continue;
          if (LEDGERED.has(kind) || (!unit.semantics.holdsNoCode && isDeclared(this.nameIn(ref))))
            add(site, this.unresolved(unit, site, target.reason));
          continue;
        }
        const provenance: Provenance = exact
          ? { by: exact.by, confidence: 'exact' }
          : provenanceOf(this.linker, unit, term, target);
        const end = this.endOf(unit, site, target, provenance);
        if (!exact && target.kind === 'external' && isGuessedRead(this.linker, unit, site, target.key, isDeclared))
          end.names = [];
        if (key !== undefined && targets.length === 1 && !byArguments) ends.set(key, end);
        add(site, end);
      }
    }
    return { first, end: this.out.table.length, explained: Int32Array.from(explained).sort() };
  }

  /** Adds edges that no site states: a language's relations, and a framework's hops. */
  relations(relations: Iterable<Hop>): void {
    for (const { type, from, to, by, line, ref } of relations) {
      const src = from instanceof Sym ? this.out.nodes.get(from.whole)?.key : this.added(from);
      const dst = src === undefined ? undefined : this.keyOfEnd(to);
      if (src === undefined || dst === undefined) continue;
      if (this.seen.size === this.seen.add(`${type}\0${src}\0${dst}\0${line}`).size) continue;
      const written = { line: line ?? (from instanceof Sym ? from.decl : from.properties).line, _ref: ref };
      this.out.edges.push({ src, dst, type, properties: { ...written, _resolved_by: by, _confidence: 'high' } });
    }
  }

  /** Adds the edges of templates. It comes after the sites of all families, one of which may have read the same file. */
  templates(uses: Iterable<TemplateUse>, tree: Tree, fileKey: (path: string) => string | undefined): void {
    const keyOfFile = (path: string): string => fileKey(path) ?? this.added(fileNode(path, tree.text(path) ?? ''));
    const explained = new Map<string, number[]>();
    for (const { kind, from, to, line, at, name } of uses) {
      const path = from instanceof Sym ? from.unit.path : from;
      const src = from instanceof Sym ? this.keyOf(from.node) : keyOfFile(from);
      const isRead = kind === 'REFERENCES' || kind === 'WRITES';
      const target = typeof to === 'string' ? undefined : to;
      const reason = target?.kind === 'unknown' ? target.reason : undefined;
      if (reason && isRead && !this.out.names.declared.has(name)) continue;
      if (at !== undefined && standsAt(tree.text(path) ?? '', at, name)) append(explained, path, at);
      const dst =
        typeof to === 'string'
          ? keyOfFile(to)
          : to.kind === 'unknown'
            ? this.unresolvedKey(path, name, to.reason)
            : this.destination(to);
      if (this.seen.size === this.seen.add(`${kind}\0${src}\0${dst}\0${line}\0${isRead || at}`).size) continue;
      const properties: EdgeProperties = { line, _ref: name, _resolved_by: 'template' };
      Object.assign(
        properties,
        reason ? { _reason: reason } : { _confidence: 'high' },
        kind === 'WRITES' && { _access: 'write' },
      );
      this.out.edges.push({ src, dst, type: isRead ? 'REFERENCES' : kind, properties });
    }
    for (const [path, offsets] of explained)
      this.out.explained.set(
        path,
        Int32Array.from(new Set([...(this.out.explained.get(path) ?? []), ...offsets])).sort(),
      );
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
    // What a reopened class's body does counts for this file, and what it inherits for the class.
    if (symbol.node.unit !== unit && symbol.node.decl.kind === 'type')
      return kind === 'EXTENDS' || kind === 'IMPLEMENTS' ? symbol.node : unit.module;
    // A prototype's node is its definition, so what it names counts for the class or the file that holds it.
    if (kind !== 'CALLS' && symbol.whole.unit !== unit) return (symbol.parent ?? unit.module).node;
    const target = kind === 'IMPLEMENTS' || kind === 'EXTENDS' ? this.linker.types.targetOf(symbol) : undefined;
    return target?.kind === 'instance' && this.out.nodes.has(target.symbol) ? target.symbol : symbol.node;
  }

  /** Importing a package imports each of its files, and importing a name all that is exported under it. */
  private targetsOf(unit: Unit, site: Site): Target[] {
    const target = siteTarget(this.linker, unit, site);
    const [kind, term] = site;
    if (kind !== 'IMPORTS' || (target !== AMBIGUOUS && target !== LOCAL_VALUE)) return [target];
    const value = this.linker.denote(unit, term);
    if (value.kind === 'union')
      return value.options.map((option) => namedTarget(this.linker, option)).filter(({ kind }) => kind !== 'unknown');
    return value.kind === 'module' ? value.parts.map((part) => symbolTarget(this.linker, part)) : [];
  }

  private endOf(unit: Unit, [kind, term]: Site, target: Resolved, { by, confidence }: Provenance): End {
    const symbol = target.kind === 'symbol' ? target.symbol : undefined;
    const _target_line = symbol?.decl.partOf === undefined ? undefined : symbol.decl.line;
    if (symbol && _target_line !== undefined) this.linker.reads.own(readKey(symbol.unit.place, All.file));
    const throughSuper = kind === 'CALLS' && isThroughSuper(unit, term);
    const properties = { _resolved_by: by, _confidence: confidence, _target_line };
    const shape = this.shapeOf(`${by} ${confidence} ${_target_line} ${throughSuper}`, kind, properties, throughSuper);
    return {
      kind,
      shape,
      node: symbol?.whole,
      names: symbol && [
        symbol.id === 0 ? lastName(this.keyOf(symbol)) : symbol.decl.name,
        ...(kind === 'CALLS' && symbol.decl.label === 'Constructor' && symbol.parent ? [symbol.parent.decl.name] : []),
      ],
      dst: symbol ? this.idOf(symbol.whole) : this.out.table.keys.idOf(this.destination(target)),
    };
  }

  /** The number of an edge's shape. `name` identifies the properties, and is cheaper to look up than they are. */
  private shapeOf(name: string, kind: SiteKind, properties: EdgeProperties, throughSuper = false): number {
    const { shapes, table } = this.out;
    return remembered(shapes, `${kind} ${name}`, () =>
      kind === 'WRITES'
        ? table.shapeOf('REFERENCES', { ...properties, _access: 'write' })
        : table.shapeOf(kind, properties, throughSuper),
    );
  }

  private destination(target: Resolved): string {
    if (target.kind === 'symbol') return this.keyOf(target.symbol.whole);
    // A stand-in must not merge with a declaration that merely has its name: that would be binding by name.
    const key = this.out.declared.has(target.key) ? `${target.key}@external` : target.key;
    this.out.outside.set(key, target.key);
    if (!this.out.standIns.has(key)) {
      this.out.standIns.set(key, {
        key,
        label: 'Symbol',
        extraLabels: ['External'],
        properties: { name: this.nameIn(target.key) },
      });
    }
    return key;
  }

  private unresolved(unit: Unit, [kind, , , , , ref]: Site, reason: string): End {
    const name = kind === 'IMPORTS' ? ref : this.nameIn(ref);
    const shape = this.shapeOf(reason, kind, { _reason: reason });
    return { kind, dst: this.out.table.keys.idOf(this.unresolvedKey(unit.path, name, reason)), shape, names: [name] };
  }

  private unresolvedKey(file: string, name: string, _reason: string): string {
    const key = `?::${file}::${name}`;
    if (!this.out.standIns.has(key))
      this.out.standIns.set(key, { key, label: 'UnresolvedRef', extraLabels: [], properties: { name, file, _reason } });
    return key;
  }

  /** Adds a site's edge, unless its line has the same one. The file's edges start at `first`. */
  private site([, , , , , ref]: Site, line: number, source: Sym, { kind, dst, shape, node }: End, first: number): void {
    if (node === source && (kind === 'IMPORTS' || source.id === 0)) return;
    const { table } = this.out;
    const src = this.idOf(source);
    const stop = Math.max(first, table.length - MAX_LOOK_BACK);
    for (let at = table.length - 1; kind !== 'CALLS' && at >= stop && table.line[at] === line; at--) {
      if (table.dst[at] === dst && table.shape[at] === shape && table.src[at] === src) return;
    }
    table.push(src, dst, shape, line, table.refs.idOf(ref));
  }

  private nameIn(text: string): string {
    return this.linker.units[0]?.semantics.lastName?.exec(text.slice(-200))?.[0] ?? lastName(text);
  }

  private idOf(symbol: Sym): number {
    return remembered(this.keyIds, symbol, () => this.out.table.keys.idOf(this.keyOf(symbol)));
  }

  private keyOf(symbol: Sym): string {
    return (this.out.nodes.get(symbol) as GraphNode).key;
  }
}

export interface Linking {
  tree: Tree;
  linkers: readonly Linker[];
  nodes: ReadonlyMap<Sym, GraphNode>;
  names: NodeNames;
  exact: ExactTargets;
  frameworks: ReadonlyMap<Linker, readonly FrameworkRules[]>;
  /** The last digest's edges, and where those of each file lie whose sites need no binding. */
  earlier?: { edges: KeptEdges; files: ReadonlyMap<Unit, Emitted> };
}

/** Gives the graph, and what the next digest needs to replay each file's part of it. */
export function emitGraph({ tree, linkers, nodes, names, exact, frameworks, earlier }: Linking): {
  graph: Graph;
  edges: KeptEdges;
  files: Map<Unit, Emitted>;
} {
  const declared = new Set([...nodes.values()].map(({ key }) => key));
  const out: Output = {
    nodes,
    declared,
    names,
    explained: new Map(),
    edges: [],
    table: new EdgeTable(),
    standIns: new Map(),
    outside: new Map(),
    shapes: new Map(),
  };
  const replay = earlier && new Replay(earlier.edges, out.table);
  const files = new Map<Unit, Emitted>();
  const emitters = new Map(linkers.map((linker) => [linker, new Emitter(linker, exact, out)]));
  for (const [linker, emitter] of emitters) {
    emitter.containment();
    for (const unit of linker.inTurn(linker.units)) {
      if (unit.library) continue;
      emitter.accessors(unit);
      const known = earlier?.files.get(unit);
      const emitted =
        known && replay ? emitter.replay(unit, known, replay) : emitter.sites(unit, tree.text(unit.path) ?? '');
      files.set(unit, emitted);
      const other = out.explained.get(unit.path);
      out.explained.set(
        unit.path,
        other ? Int32Array.from([...other, ...emitted.explained]).sort() : emitted.explained,
      );
    }
    linker.reads.turn = undefined;
    linker.reads.aside(() => {
      emitter.relations(overridesIn(linker));
      for (const semantics of new Set(linker.units.map((unit) => unit.semantics)))
        emitter.relations(semantics.relations?.() ?? []);
      for (const framework of frameworks.get(linker) ?? []) emitter.relations(framework.hops?.() ?? []);
    });
    linker.reads.end();
  }
  const fileKey = (path: string): string | undefined =>
    linkers.flatMap((linker) => linker.unit(path) ?? []).map(({ module }) => nodes.get(module)?.key)[0];
  for (const [linker, emitter] of emitters)
    for (const framework of frameworks.get(linker) ?? [])
      emitter.templates(framework.templates?.() ?? [], tree, fileKey);
  const { table, edges, explained, outside } = out;
  const graph = { nodes: [...new Set(nodes.values()), ...out.standIns.values()], edges, sites: table, explained };
  return { graph, edges: { ...table.columns(), outside }, files };
}
