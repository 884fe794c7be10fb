import { groupBy, remembered } from '../../src/common/collections.ts';
import type { Graph, GraphNode } from '../graph/graph.ts';
import { manifestGraph } from '../manifests/graph.ts';
import type { Manifest } from '../manifests/manifest.ts';
import type { Problem, Tree } from '../source/tree.ts';
import { emitGraph } from './emit.ts';
import { ExactTargets, openSites } from './exact.ts';
import { addFramework, type Framework, isUsed } from './framework.ts';
import type { KeptLinks } from './kept.ts';
import {
  type CheckMeans,
  type ExactBinding,
  familyOf,
  type Language,
  languagesIn,
  type ProjectState,
  type Rules,
} from './language.ts';
import { Linker } from './linker.ts';
import { Memory } from './memory.ts';
import { declaredNodes, type NodeNames, namesOfNodes, nodeKeys } from './nodes.ts';
import { Place, Reads, readKey } from './reads.ts';
import { differing, type Earlier, type Family, followsNames, type Relinked, Reuse } from './reuse.ts';
import { type ParsedFile, type Sym, Unit } from './unit.ts';

type Said = { bindings: ExactBinding[]; notes: string[] };

export interface LinkOptions {
  /** All known languages. One that has a manifest in the tree takes part even if it has no source there. */
  languages: readonly Language[];
  /** Ask each language's compiler about the sites that stay open. */
  check: boolean;
  /** All known frameworks. Only those that the tree uses take part. */
  frameworks: readonly Framework[];
  /** A binder for each index that a compiler wrote. Indexes outrank the checker, and a later one an earlier. */
  indexed?: readonly ((linkers: readonly Linker[]) => Said)[];
  /** What `loadStubs` gave for these files. */
  stubs: readonly ParsedFile[];
  /** What the last digest of this build and these options kept. Without it every file is linked. */
  earlier?: Earlier;
  /** Is given what the next digest can start from. It shares the graph's memory, and must be copied at once. */
  keep?(kept: KeptLinks): void;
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
  relinked: Relinked[];
  /** Each linker's family, with a hash of all that its values rest on besides which paths the tree has. */
  families: ReadonlyMap<Linker, { name: string; hash: string }>;
}

interface Prepared extends Pick<Linked, 'projects' | 'problems'> {
  families: Family[];
  manifests: Manifest[];
}

/** Makes a linker for each family, and has its languages and frameworks read the tree. */
async function prepare(tree: Tree, files: readonly ParsedFile[], options: LinkOptions): Promise<Prepared> {
  const rules = new Map<Language, Rules>();
  const projects = new Map<Language, ProjectState>();
  for (const language of languagesIn(tree, files, options.languages)) rules.set(language, await language.rules());
  const reads = new Map<string, Reads>();
  const readsOf = (language: Language): Reads => remembered(reads, familyOf(language), () => new Reads());
  const unitsOf = (parsed: readonly ParsedFile[], library: boolean): Unit[] =>
    parsed.map((file) => new Unit(file, library, projects, readsOf(file.language)));
  const units = [...unitsOf(options.stubs, true), ...unitsOf(files, false)];
  const memory = new Memory(units);
  const byFamily = groupBy(units, ({ language }) => familyOf(language));

  const families = new Map<string, Family>();
  const problems: Problem[] = [];
  const report = (problem: Problem): void => void problems.push(problem);
  const manifests = new Map<string, Manifest>();
  for (const [language, { project }] of rules) {
    const name = familyOf(language);
    const family = remembered(families, name, () => {
      const linker = new Linker(byFamily.get(name) ?? [], memory, readsOf(language));
      return { name, linker, projects: new Map(), frameworks: new Map() };
    });
    const { linker } = family;
    const bases = (language.builtOn ?? []).flatMap((base) => projects.get(base) ?? []);
    const state = linker.reads.aside(() => project(linker.reads.through(tree), linker, report, ...bases));
    projects.set(language, state);
    family.projects.set(language.name, state);
    for (const manifest of state.manifests) manifests.set(manifest.file, manifest);
  }
  for (const [at, framework] of options.frameworks.entries()) {
    const family = families.get(familyOf(framework.language));
    if (!family || !framework.rules || !isUsed(framework, tree, family.linker.units)) continue;
    const { linker } = family;
    const own = (await framework.rules()).start(linker, linker.reads.through(tree), report);
    family.frameworks.set(at, own);
    for (const semantics of new Set(linker.units.map((unit) => unit.semantics))) addFramework(semantics, own);
  }
  for (const family of families.values()) {
    family.linker.reads.followsNames = followsNames(family);
    family.linker.types.indexExtensions();
  }
  return { families: [...families.values()], projects, problems, manifests: [...manifests.values()] };
}

/** Finds in each family the files whose edges stay as the last digest left them. */
function plan(reuses: readonly Reuse[], earlier: Earlier, tree: Tree, names: NodeNames): void {
  const paths = differing(earlier.kept.paths, tree.paths);
  const keys = (['declared', 'repeated'] as const).flatMap((among) =>
    differing(earlier.kept[among], names[among]).map((name) => readKey(Place[among], name)),
  );
  for (const reuse of reuses) reuse.plan(earlier, paths, keys);
}

/** Asks the compiler of each of a family's languages about the sites that stay open. */
async function* checked({ family: { linker, projects }, clean, open }: Reuse, means: CheckMeans): AsyncGenerator<Said> {
  for (const [language, { check }] of projects) {
    if (!check) continue;
    const units = linker.units.filter((unit) => unit.language.name === language && !unit.library);
    for (const unit of linker.inTurn(units)) open.set(unit, clean.get(unit)?.open ?? openSites(linker, unit));
    const sites = units.flatMap((unit) => open.get(unit)?.map((at) => ({ file: unit.path, at })) ?? []);
    // The rules may go over those sites again, which is no file's turn.
    linker.reads.turn = undefined;
    if (sites.length) yield check(sites, means);
  }
}

/** Links the files of one tree, which come in path order. */
export async function link(tree: Tree, files: readonly ParsedFile[], options: LinkOptions): Promise<Linked> {
  const { families, projects, problems, manifests } = await prepare(tree, files, options);
  const linkers = families.map(({ linker }) => linker);
  const keys = nodeKeys(linkers);
  const names = namesOfNodes(keys);
  const reuses = families.map((family) => new Reuse(family, tree, keys));
  if (options.earlier) plan(reuses, options.earlier, tree, names);
  const nodes = declaredNodes(linkers, keys);

  const notes: string[] = [];
  const exact = new ExactTargets(linkers);
  const answered = { before: options.earlier?.kept.answered, now: new Map() };
  const take = (said: Said): void => {
    for (const binding of said.bindings) exact.add(binding);
    notes.push(...said.notes);
  };
  for (const reuse of options.check ? reuses : [])
    for await (const said of checked(reuse, { tree, answered })) take(said);
  for (const bind of options.indexed ?? []) take(bind(linkers));
  for (const reuse of reuses) reuse.compare(exact);

  const frameworks = new Map(families.map((family) => [family.linker, [...family.frameworks.values()]]));
  const clean = new Map(reuses.flatMap((reuse) => [...reuse.clean]));
  const earlier = options.earlier && { edges: options.earlier.kept.edges, files: clean };
  const emitted = emitGraph({ tree, linkers, nodes, names, exact, frameworks, earlier });
  options.keep?.({
    paths: tree.paths,
    declared: [...names.declared],
    repeated: [...names.repeated],
    families: new Map(reuses.map((reuse) => [reuse.family.name, reuse.toKeep(emitted.files)])),
    edges: emitted.edges,
    answered: answered.now,
  });
  const hashes = new Map(reuses.map((reuse) => [reuse.family.linker, { name: reuse.family.name, hash: reuse.hash() }]));
  const [code, packages] = [emitted.graph, manifestGraph(manifests)];
  const graph = { ...code, nodes: code.nodes.concat(packages.nodes), edges: code.edges.concat(packages.edges) };
  const relinked = reuses.map(({ summary }) => summary).filter(({ files }) => files);
  return { graph, linkers, projects, nodes, exact, problems, notes, relinked, families: hashes };
}
