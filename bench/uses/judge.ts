// Decides whether `uses` may leave out a line of `git grep -nw`. It looks at the exported graph, the source and the front
// ends' facts, and not at the table that the verb answers from.
import { execFileSync } from 'node:child_process';
import type { FileFacts } from '../../builder/facts/facts.ts';
import { frontEndOf } from '../../builder/frameworks/index.ts';
import type { GraphEdge, GraphNode } from '../../builder/graph/graph.ts';
import { extensionOf, languageOf } from '../../builder/languages/index.ts';
import { groupBy, remembered } from '../../src/common/collections.ts';
import { MEMBERSHIP } from '../../src/format/code/schema.ts';
import { wordMatcher } from '../../src/query/text/match.ts';

interface Source {
  lines: string[];
  /** The offset at which each line starts. */
  starts: number[];
  facts?: FileFacts;
}

const frontEnds = new Map<unknown, ReturnType<typeof frontEndOf>>();

export class Judge {
  private readonly nodes: Map<string, GraphNode>;
  private readonly edgesAt: Map<string, GraphEdge[]>;
  private readonly sources = new Map<string, Promise<Source>>();

  constructor(
    private readonly clone: string,
    private readonly commit: string,
    nodes: readonly GraphNode[],
    edges: readonly GraphEdge[],
  ) {
    this.nodes = new Map(nodes.map((node) => [node.key, node]));
    this.edgesAt = groupBy(
      edges.filter(({ type }) => !MEMBERSHIP.includes(type)),
      ({ src, properties }) => `${this.nodes.get(src)?.properties.file}:${properties.line}`,
    );
  }

  /** Whether each occurrence of the symbol's name on a line is a declaration, a local, or bound to something else. */
  async excuses({ key, properties: { name = '' } }: GraphNode, file: string, line: number): Promise<boolean> {
    const { lines, starts, facts } = await remembered(this.sources, file, () => this.read(file));
    if (!facts) return false;
    const text = lines[line - 1] ?? '';
    const offsets: number[] = [];
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
      if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) offsets.push((starts[line - 1] ?? 0) + at);
    const edges = (this.edgesAt.get(`${file}:${line}`) ?? []).filter(({ dst, properties }) => {
      const target = this.nodes.get(dst)?.properties.name;
      return target === name || wordMatcher(name).test(properties._ref ?? '');
    });
    const isOpen = ({ dst }: GraphEdge): boolean =>
      dst === key || (this.nodes.get(dst)?.label === 'UnresolvedRef' && this.nodes.get(dst)?.properties.name === name);
    if (edges.some((edge) => edge.type !== 'ACCESSES' && isOpen(edge))) return false;
    const locals = facts.decls.filter((decl) => decl.name === name && !decl.label);
    return offsets.every((at) => {
      if (facts.locals.includes(at) || facts.decls.some((decl) => decl.at === at && decl.name === name)) return true;
      const site = facts.sites.find((each) => each[4] === at);
      if (!site || edges.length) return !!site;
      // A site has no edge if it names one of the file's own locals, or a member of one of its unnamed types.
      const isMember = facts.terms[site[1]]?.[0] === 'member';
      return locals.some(({ parent }) => !isMember || facts.decls[parent]?.kind === 'type');
    });
  }

  private async read(file: string): Promise<Source> {
    const bytes = execFileSync('git', ['-C', this.clone, 'show', `${this.commit}:${file}`], { maxBuffer: 2 ** 30 });
    const text = new TextDecoder().decode(bytes);
    const lines = text.split('\n');
    const starts = [0];
    for (const line of lines) starts.push((starts.at(-1) as number) + line.length + 1);
    const language = languageOf(file);
    const parse = language && (await remembered(frontEnds, language, () => frontEndOf(language)));
    return { lines, starts, facts: parse?.(text, extensionOf(file)) };
  }
}
