import { extname } from 'node:path';
import { append, groupBy, remembered } from '../../src/common/collections.ts';
import type { FileFacts } from '../facts/facts.ts';
import type { Graph, GraphNode } from '../graph/graph.ts';
import { manifestGraph } from '../manifests/graph.ts';
import type { Manifest } from '../manifests/manifest.ts';
import type { Problem, Tree } from '../source/tree.ts';
import { emitGraph } from './emit.ts';
import { ExactTargets, openCalls } from './exact.ts';
import { addFramework, type Framework, type FrameworkRules, isUsed } from './framework.ts';
import type { ExactBinding, Language, ProjectState, Rules } from './language.ts';
import { Linker } from './linker.ts';
import { Memory } from './memory.ts';
import { declaredNodes } from './nodes.ts';
import { type ParsedFile, type Sym, Unit } from './unit.ts';

export interface LinkOptions {
  /** All known languages. One that has a manifest in the tree takes part even if it has no source there. */
  languages: readonly Language[];
  /** Ask each language's compiler about the calls that stay open. */
  check: boolean;
  /** All known frameworks. Only those that the tree uses take part. */
  frameworks: readonly Framework[];
  /** One for each index that a compiler wrote. They outrank the checker, and a later one an earlier. */
  indexed?: readonly ((linkers: readonly Linker[]) => { bindings: ExactBinding[]; notes: string[] })[];
  /** Gives the facts of a library stub, from a cache if there is one. The default parses it in this process. */
  parseStub?: (language: Language, path: string, text: string) => Promise<FileFacts>;
}

export interface Linked {
  graph: Graph;
  /** One for each family of languages, for analyses that go on from the same terms. */
  linkers: readonly Linker[];
  projects: ReadonlyMap<Language, ProjectState>;
  nodes: ReadonlyMap<Sym, GraphNode>;
  exact: ExactTargets;
  problems: Problem[];
  notes: string[];
}

const parseHere: NonNullable<LinkOptions['parseStub']> = async (language, path, text) =>
  (await language.frontEnd([]))(text, extname(path).slice(1));

const familyOf = ({ family, name }: Language): string => family ?? name;

/** Links the files of one tree, which come in path order. */
export async function link(tree: Tree, files: readonly ParsedFile[], options: LinkOptions): Promise<Linked> {
  const byFamily = new Map<string, Linker>();
  const rules = new Map<Language, Rules>();
  const projects = new Map<Language, ProjectState>();
  const stubs: Unit[] = [];
  const names = new Set(tree.paths.map((path) => path.slice(path.lastIndexOf('/') + 1)));
  const declared = options.languages.filter(({ manifests }) => manifests?.some((name) => names.has(name)));
  for (const language of new Set([
    ...files.flatMap(({ language }) => [...(language.builtOn ?? []), language]),
    ...declared,
  ])) {
    const loaded = await language.rules();
    rules.set(language, loaded);
    for (const [path, text] of Object.entries(loaded.library)) {
      stubs.push(
        new Unit(path, language, await (options.parseStub ?? parseHere)(language, path, text), true, projects),
      );
    }
  }
  const units = [
    ...stubs,
    ...files.map(({ path, language, facts }) => new Unit(path, language, facts, false, projects)),
  ];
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
    const open = openCalls(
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
  const code = emitGraph(linkers, nodes, exact, started);
  const packages = manifestGraph([...manifests.values()]);
  const graph = { ...code, nodes: code.nodes.concat(packages.nodes), edges: code.edges.concat(packages.edges) };
  return { graph, linkers, projects, nodes, exact, problems, notes };
}
