// Lets `context` and `describe` answer for a workload, a service or an image, where a name means no code.
import type { Finding } from '../../answer/answer.ts';
import { oneLine, type SymbolJson, symbolJson, symbolRow } from '../../answer/rows.ts';
import { groupBy } from '../../common/collections.ts';
import type { OpsNode } from '../../format/ops/schema.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { findOpsNodes, type OpsRelation, opsRelations } from '../../snapshot/ops/nodes.ts';
import { callAgain, Pager } from '../scope/cursor.ts';
import type { Asked } from '../scope/verb.ts';
import { propertySections } from './properties.ts';
import { about } from './subject.ts';

type NodeVerb = 'context' | 'describe';
type Input = { name: string; cursor?: string };

const FIRST_ROWS = 40;

const titleOf = ({ type, direction }: OpsRelation): string => `${type} ${direction === 'in' ? '← from' : '→ to'}`;

async function aboutOpsNode(verb: NodeVerb, { name, cursor }: Input, asked: Asked): Promise<Finding | undefined> {
  const nodes = await findOpsNodes(asked.snapshot, name);
  const [node] = nodes;
  if (!node) return undefined;
  const plane = `${asked.snapshot.plane}_ops`;
  const json = (each: OpsNode): SymbolJson & { plane: string } => ({ ...symbolJson(each), plane });
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, verb, [name], { plane, cursor: next }));
  if (nodes.length > 1) {
    const { shown, section } = pager.list('candidates', nodes, FIRST_ROWS);
    const title = `candidates for ${oneLine(name)} in ${plane} (${nodes.length}); ask again with one key`;
    const data = { name, candidates: shown.map(json), total: nodes.length, atLeast: false, cursor: pager.finish() };
    return { status: 'candidates', data, sections: section(title, symbolRow), notes: [] };
  }
  const relations = verb === 'context' ? await opsRelations(asked.snapshot, node) : [];
  const lists = [...groupBy(relations, titleOf)].map(([title, all], i) => {
    const { shown, section } = pager.list(`edges${i}`, all, FIRST_ROWS);
    return { shown, sections: section(`${title} (${all.length})`, (each) => symbolRow(each.node)) };
  });
  const properties = { environment: node.environment, ...node.properties };
  const edges = lists.flatMap(({ shown }) => shown.map(({ node: other, ...edge }) => ({ ...json(other), ...edge })));
  return {
    status: 'ok',
    data: { symbol: json(node), properties, ...(verb === 'context' && { edges, cursor: pager.finish() }) },
    sections: [
      { items: [`${symbolRow(node)}  in ${plane}`] },
      ...propertySections(properties),
      ...lists.flatMap(({ sections }) => sections),
    ],
    notes: ['Manifests state intent; deployed says where each image came from.'],
  };
}

/**
 * Like `about`, for the verbs that also answer for the nodes of manifests. Those come first when `<plane>_ops` is
 * named.
 */
export async function aboutAnyNode(
  verb: NodeVerb,
  input: Input,
  asked: Asked,
  answer: (node: CodeNode) => Promise<Finding>,
): Promise<Finding> {
  const otherwise = (): Promise<Finding | undefined> => aboutOpsNode(verb, input, asked);
  const first = asked.plane?.endsWith('_ops') ? await otherwise() : undefined;
  return first ?? about(asked, input.name, answer, { cursor: input.cursor, otherwise });
}
