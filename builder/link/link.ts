import { append, groupBy, remembered } from '../../src/common/collections.ts';
import type { Graph, GraphNode } from '../graph/graph.ts';
import { manifestGraph } from '../manifests/graph.ts';
import type { Manifest } from '../manifests/manifest.ts';
import type { Problem, Tree } from '../source/tree.ts';
import { emitGraph } from './emit.ts';
import { ExactTargets, openSites } from './exact.ts';
import { addFramework, type Framework, type FrameworkRules, isUsed } from './framework.ts';
import { type ExactBinding, familyOf, type Language, languagesIn, type ProjectState, type Rules } from './language.ts';
import { Linker } from './linker.ts';
import { Memory } from './memory.ts';
import { declaredNodes } from './nodes.ts';
import { type ParsedFile, type Sym, Unit } from './unit.ts';

export interface LinkOptions {
  /** All known languages. One that has a manifest in the tree takes part even if it has no source there. */
  languages: readonly Language[];
  /** Ask each language's compiler about the sites that stay open. */
  check: boolean;
  /** All known frameworks. Only those that the tree uses take part. */
  frameworks: readonly Framework[];
  /** A binder for each index that a compiler wrote. Indexes outrank the checker, and a later one an earlier. */
  indexed?: readonly ((linkers: readonly Linker[]) => { bindings: ExactBinding[]; notes: string[] })[];
  /** What `loadStubs` gave for these files. */
  stubs: readonly ParsedFile[];
}

export interface Linked {
  graph: Graph;
  /** A linker for each family of languages, for analyses that go on from the same terms. */
  linkers: readonly Linker[];
  projects: ReadonlyMap<Language, ProjectState>;
  nodes: ReadonlyMap<Sym, GraphNode>;
  exact: ExactTargets;
  problems: Problem[];
  notes: string[];
}

/** Links the files of one tree, which come in path order. */
export async function link(tree: Tree, files: readonly ParsedFile[], options: LinkOptions): Promise<Linked> {
  const byFamily = new Map<string, Linker>();
  const rules = new Map<Language, Rules>();
  const projects = new Map<Language, ProjectState>();
  for (const language of languagesIn(tree, files, options.languages)) rules.set(language, await language.rules());
  const unitsOf = (parsed: readonly ParsedFile[], library: boolean): Unit[] =>
    parsed.map(({ path, language, facts }) => new Unit(path, language, facts, library, projects));
  const units = [...unitsOf(options.stubs, true), ...unitsOf(files, false)];
  const memory = new Memory(units);
  const families = groupBy(units, ({ language }) => familyOf(language));
  const linkerOf = (language: Language): Linker =>
    remembered(byFamily, familyOf(language), () => new Linker(families.get(familyOf(language)) ?? [], memory));

  const problems: Problem[] = [];
  const manifests = new Map<string, Manifest>();
  for (const [language, { project }] of rules) {
    const bases = (language.builtOn ?? []).flatMap((base) => projects.get(base) ?? []);
    const state = project(tree, linkerOf(language), (problem) => problems.push(problem), ...bases);
    projects.set(language, state);
    for (const manifest of state.manifests) manifests.set(manifest.file, manifest);
  }
  const linkers = [...byFamily.values()];
  const started = new Map<Linker, FrameworkRules[]>();
  for (const framework of options.frameworks) {
    const linker = byFamily.get(familyOf(framework.language));
    if (!linker || !framework.rules || !isUsed(framework, tree, linker.units)) continue;
    const own = (await framework.rules()).start(linker, tree, (problem) => problems.push(problem));
    append(started, linker, own);
    for (const semantics of new Set(linker.units.map((unit) => unit.semantics))) addFramework(semantics, own);
  }
  for (const linker of linkers) linker.types.indexExtensions();

  const notes: string[] = [];
  const exact = new ExactTargets(linkers);
  for (const [language, { check }] of projects) {
    if (!options.check || !check) continue;
    const linker = linkerOf(language);
    const open = openSites(
      linker,
      linker.units.filter((unit) => unit.language === language && !unit.library),
    );
    const checked = open.length ? await check(open) : { bindings: [], notes: [] };
    for (const binding of checked.bindings) exact.add(binding);
    notes.push(...checked.notes);
  }
  for (const bind of options.indexed ?? []) {
    const bound = bind(linkers);
    for (const binding of bound.bindings) exact.add(binding);
    notes.push(...bound.notes);
  }

  const nodes = declaredNodes(linkers);
  const code = emitGraph(tree, linkers, nodes, exact, started);
  const packages = manifestGraph([...manifests.values()]);
  const graph = { ...code, nodes: code.nodes.concat(packages.nodes), edges: code.edges.concat(packages.edges) };
  return { graph, linkers, projects, nodes, exact, problems, notes };
}
