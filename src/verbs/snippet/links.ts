// The names in some lines of source that are bound to a declaration of the plane, for a client that shows them as links.
import type { Finding } from '../../answer/answer.ts';
import { groupBy, pluck } from '../../common/collections.ts';
import { codeMeta, isDerived } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readLinks } from '../../snapshot/code/edges.ts';
import { nodesOfFiles, readFiles } from '../../snapshot/code/files.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';
import type { LineRange } from '../../snapshot/code/text.ts';
import type { SnippetData } from './source.ts';

export type NameLink = { line: number; name: string; key: string };

const isNamed = ({ label }: CodeNode): boolean => label !== 'Module' && label !== 'Package';

/** A name that means two declarations on one line is left out, since an edge has no column. */
async function linksIn(snapshot: Snapshot, { file, from, to }: LineRange): Promise<NameLink[]> {
  const [holders = []] = await nodesOfFiles(snapshot, [{ nodes: file.nodes, span: [from, to] }]);
  const isShown = (line: number | null): line is number => line !== null && from <= line && line <= to;
  const sites = (await readLinks(snapshot, pluck(holders, 'id'), 'out'))
    .filter(({ type, dst }) => !isDerived(type) && type !== 'CONTAINS' && dst < codeMeta(snapshot).firstStandIn)
    .flatMap(({ dst, lines }) => lines.filter(isShown).map((line) => ({ line, dst })));
  const nodeAt = await readNodes(snapshot, pluck(sites, 'dst'), holders);
  const all = [
    ...holders.flatMap((node) => (isShown(node.line) ? { line: node.line, node } : [])),
    ...sites.map(({ line, dst }) => ({ line, node: nodeAt(dst) })),
  ].flatMap(({ line, node }) => (isNamed(node) ? { line, name: node.name, key: node.key } : []));
  return [...groupBy(all, ({ line, name }) => `${line} ${name}`).values()]
    .flatMap((same) => (new Set(pluck(same, 'key')).size === 1 ? same.slice(0, 1) : []))
    .sort((a, b) => a.line - b.line);
}

/** Adds `links` to an answer that shows source. */
export async function withLinks(snapshot: Snapshot, finding: Finding): Promise<Finding> {
  const { path, start, lines } = finding.data as Partial<SnippetData>;
  const [file] = path && lines ? await readFiles(snapshot, [path]) : [];
  if (!file || !start || !lines) return finding;
  const links = await linksIn(snapshot, { file, from: start, to: start + lines.length - 1 });
  return { ...finding, data: { ...finding.data, links } };
}
