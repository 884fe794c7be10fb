// Decides whether `uses` may leave out a line of `git grep -nw`. It looks at the exported graph, the source and the front
// ends' facts, and not at the table that the verb answers from.
import type { Decl, FileFacts, Site } from '../../builder/facts/facts.ts';
import { frontEndOf } from '../../builder/frameworks/index.ts';
import type { GraphEdge, GraphNode } from '../../builder/graph/graph.ts';
import { extensionOf, languageOf } from '../../builder/languages/index.ts';
import { groupBy, remembered } from '../../src/common/collections.ts';
import { ACCESSES, MEMBERSHIP } from '../../src/format/code/schema.ts';
import { indexesOf } from './grep.ts';

interface Source {
  lines: string[];
  /** The offset at which each line starts. */
  starts: number[];
  facts?: FileFacts;
  locals: Set<number>;
  declsByName: Map<string, Decl[]>;
  sitesByOffset: Map<number, Site[]>;
}

const frontEnds = new Map<unknown, ReturnType<typeof frontEndOf>>();

async function sourceOf(file: string, text: string): Promise<Source> {
  const lines = text.split('\n');
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) as number) + line.length + 1);
  const language = languageOf(file);
  const parse = language && (await remembered(frontEnds, language, () => frontEndOf(language)));
  const facts = parse?.(text, extensionOf(file));
  const declsByName = groupBy(facts?.decls ?? [], ({ name }) => name);
  const sitesByOffset = groupBy(facts?.sites ?? [], (site) => site[4]);
  return { lines, starts, facts, locals: new Set(facts?.locals), declsByName, sitesByOffset };
}

export class Judge {
  private readonly nodes: Map<string, GraphNode>;
  private readonly edgesAt: Map<string, GraphEdge[]>;
  private readonly sources = new Map<string, Promise<Source>>();

  constructor(
    private readonly texts: ReadonlyMap<string, string>,
    nodes: readonly GraphNode[],
    edges: readonly GraphEdge[],
  ) {
    this.nodes = new Map(nodes.map((node) => [node.key, node]));
    this.edgesAt = groupBy(
      edges.filter(({ type }) => !MEMBERSHIP.includes(type) && type !== ACCESSES),
      ({ src, properties }) => `${this.nodes.get(src)?.properties.file}:${properties.line}`,
    );
  }

  /** Whether each occurrence of the symbol's name on a line is a declaration, a local, or bound to something else. */
  async excuses({ key, properties: { name = '' } }: GraphNode, file: string, line: number): Promise<boolean> {
    const source = await remembered(this.sources, file, () => sourceOf(file, this.texts.get(file) ?? ''));
    const isNamed = ({ dst }: GraphEdge): boolean => this.nodes.get(dst)?.properties.name === name;
    const all = this.edgesAt.get(`${file}:${line}`) ?? [];
    const edges = all.filter((edge) => isNamed(edge) || indexesOf(name, edge.properties._ref ?? '').length);
    if (edges.some((edge) => edge.dst === key || (edge.dst.startsWith('?::') && isNamed(edge)))) return false;
    const { lines, starts, facts, locals, declsByName, sitesByOffset } = source;
    const decls = declsByName.get(name) ?? [];
    const offsets = indexesOf(name, lines[line - 1] ?? '').map((index) => (starts[line - 1] ?? 0) + index);
    const open = offsets.filter((at) => {
      if (locals.has(at) || decls.some((decl) => decl.at === at)) return false;
      const [site] = sitesByOffset.get(at) ?? [];
      if (!site || edges.length) return !site;
      // A default import gives its target a name of the importer's choice.
      if (site[0] === 'IMPORTS') return !all.some(({ type, dst }) => type === 'IMPORTS' && !dst.startsWith('?::'));
      // A site has no edge if it names one of the file's own locals, or a member of one of its unnamed types.
      const isMember = facts?.terms[site[1]]?.[0] === 'member';
      return !decls.some(({ label, parent }) => !label && (!isMember || facts?.decls[parent]?.kind === 'type'));
    });
    // A template's sites are in no front end's facts, so there each edge to a namesake accounts for one expression,
    // such as `user.name`, however often the line repeats it.
    const hasSites = offsets.some((at) => sitesByOffset.has(at));
    const before = (at: number): string => (lines[line - 1] ?? '').slice(0, at - (starts[line - 1] ?? 0)).slice(-100);
    const expressions = new Set(open.map((at) => /[\w.]*$/.exec(before(at))?.[0] || at));
    return expressions.size <= (hasSites ? 0 : edges.filter(isNamed).length);
  }
}
