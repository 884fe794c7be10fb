// Makes the graph's nodes from the labelled declarations of the tree.
import { groupBy } from '../../src/common/collections.ts';
import { localNames } from '../facts/outline.ts';
import type { GraphNode } from '../graph/graph.ts';
import { uniqueKeys } from './keys.ts';
import type { Linker } from './linker.ts';
import type { Sym, Unit } from './unit.ts';

/** What holds a node in the graph: the type that an extension adds it to, or else the nearest node around it. */
export function containerOf(linker: Linker, symbol: Sym): Sym | undefined {
  const owner = linker.types.ownerOf(symbol);
  return owner && !owner.unit.library ? owner.node : symbol.parent?.node;
}

/** C++'s `void a::f() {}` reads as a method until linking shows that `a` is a namespace. */
function labelOf(linker: Linker, { unit, decl, parent }: Sym): string {
  const extended = parent?.decl.kind === 'extension' ? linker.evaluate(unit, parent.decl.type ?? -1) : undefined;
  return extended?.kind === 'module' ? 'Function' : (decl.label as string);
}

function testFlags({ facts, path, semantics }: Unit): boolean[] {
  const flags: boolean[] = [];
  for (const { test, parent } of facts.decls) flags.push(test || (flags[parent] ?? semantics.isTest(path)));
  return flags;
}

function exportedNames(linker: Linker): (symbol: Sym) => string[] {
  const names = new Map<Sym, string[]>();
  for (const semantics of new Set(linker.units.map((unit) => unit.semantics))) {
    for (const [{ whole }, name] of linker.reads.aside(() => [...(semantics.exportedNames?.() ?? [])]))
      names.set(whole, [...(names.get(whole) ?? []), name]);
  }
  const namesOf = (symbol: Sym, depth = 0): string[] => {
    const own = names.get(symbol) ?? [];
    const container = containerOf(linker, symbol);
    if (!container || container.id === 0 || container.decl.kind === 'function' || depth > 8) return own;
    const ending = symbol.unit.semantics.separator + symbol.decl.name;
    return [...own, ...namesOf(container, depth + 1).map((name) => name + ending)];
  };
  return namesOf;
}

export function labelled(unit: Unit): Sym[] {
  const symbols: Sym[] = [];
  const decls = unit.library ? [] : unit.facts.decls;
  for (let id = 0; id < decls.length; id++) if (decls[id]?.label) symbols.push(unit.symbol(id));
  return symbols;
}

const isNode = (symbol: Sym): boolean => !symbol.unit.semantics.definitionOf?.(symbol);

/** The modules of code that lies inside a file of another language, as a page's scripts do, each with that file's own. */
function hostsOf(linkers: readonly Linker[]): Map<Sym, Sym> {
  const units = linkers.flatMap(({ units }) => units.filter(({ library }) => !library));
  const hosts = new Map<Sym, Sym>();
  for (const [path, readers] of groupBy(units, ({ path }) => path)) {
    const host = readers.find(({ language }) =>
      language.extensions.some((end) => path.toLowerCase().endsWith(`.${end}`)),
    );
    for (const guest of readers) if (host && guest !== host) hosts.set(guest.module, host.module);
  }
  return hosts;
}

/** The names that some node has, and those that several have. */
export interface NodeNames {
  declared: ReadonlySet<string>;
  repeated: ReadonlySet<string>;
}

export function namesOfNodes(keys: ReadonlyMap<Sym, string>): NodeNames {
  const [declared, repeated] = [new Set<string>(), new Set<string>()];
  for (const { decl } of keys.keys()) (declared.has(decl.name) ? repeated : declared).add(decl.name);
  return { declared, repeated };
}

/** A key for each labelled declaration of the tree. Keys are unique across all families, and a file has one. */
export function nodeKeys(linkers: readonly Linker[]): Map<Sym, string> {
  const bases = new Map<Sym, string>();
  for (const { units, keys } of linkers)
    for (const unit of units)
      for (const symbol of labelled(unit)) if (isNode(symbol)) bases.set(symbol, keys.base(symbol));
  const hosts = hostsOf(linkers);
  for (const guest of hosts.keys()) bases.delete(guest);
  const keys = uniqueKeys(bases);
  for (const [guest, host] of hosts) keys.set(guest, keys.get(host) as string);
  return keys;
}

/** A node for each declaration that has a key. */
export function declaredNodes(linkers: readonly Linker[], keys: ReadonlyMap<Sym, string>): Map<Sym, GraphNode> {
  const hosts = hostsOf(linkers);
  const nodes = new Map<Sym, GraphNode>();
  for (const linker of linkers) addNodes(linker, (symbol) => (hosts.has(symbol) ? undefined : keys.get(symbol)), nodes);
  for (const [guest, host] of hosts) nodes.set(guest, nodes.get(host) as GraphNode);
  return nodes;
}

function addNodes(linker: Linker, keyOf: (symbol: Sym) => string | undefined, nodes: Map<Sym, GraphNode>): void {
  const units = linker.units.filter(({ library }) => !library);
  const all = units.filter(({ semantics }) => semantics.definitionOf).flatMap(labelled);
  const prototypes = new Map(
    all.filter((symbol) => !isNode(symbol) && symbol.decl.kind !== 'type').map(({ whole, decl }) => [whole, decl]),
  );
  const namesOf = exportedNames(linker);
  for (const unit of units) {
    const locals = localNames(unit.facts);
    const tests = testFlags(unit);
    const generatedBy = `${unit.language.name}@${unit.language.version}`;
    for (const symbol of labelled(unit)) {
      const { decl, id } = symbol;
      const key = keyOf(symbol);
      if (key === undefined) continue;
      // A consumer writes the name without the suffix that tells namesakes apart.
      const names = namesOf(symbol);
      const exported = (id === 0 ? names : [...names, linker.keys.base(symbol)]).filter((name) => name !== key);
      const isExportedAsKey = id !== 0 && names.includes(key);
      nodes.set(symbol, {
        key,
        label: labelOf(linker, symbol),
        extraLabels: [],
        properties: {
          name: id === 0 ? key.split(key === unit.path ? '/' : /\/|::|\./).at(-1) : decl.name,
          file: unit.path,
          line: decl.startLine ?? decl.line,
          end_line: decl.endLine ?? decl.line,
          signature: decl.signature,
          doc_comment: prototypes.get(symbol)?.doc ?? decl.doc,
          visibility: prototypes.get(symbol)?.visibility ?? decl.visibility,
          test_flag: tests[id],
          exported_as: exported.length ? [...new Set(exported)].sort() : undefined,
          ...(isExportedAsKey && { _exported_as_key: true }),
          _name_line: decl.line,
          _local: locals[id],
          _generated_by: generatedBy,
        },
      });
    }
  }
}
