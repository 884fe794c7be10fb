import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine, symbolJson, symbolRow, titled } from '../answer/rows.ts';
import { compareText, groupBy, pluck } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import { codeMeta } from '../format/code/schema.ts';
import { about, nameParameter } from '../query/names/subject.ts';
import { callNotes } from '../query/scope/blind-spots.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { MAX_EDGES, MAX_NODES, type Region, walkRegion } from '../query/walk/region.ts';
import { type CodeNode, nodesAt } from '../snapshot/code/nodes.ts';
import { Documents } from '../snapshot/search/read.ts';

const [DEFAULT_DEPTH, MAX_DEPTH, HUBS] = [2, 6, 10];

const ENDINGS: Record<Region['endedBy'], string> = {
  exhaustion: 'nothing more is connected',
  depth: 'the depth; more may lie beyond',
  nodes: `its budget of ${MAX_NODES} nodes, so the last hop and all counts are lower bounds`,
  edges: `its budget of ${MAX_EDGES} edges, so the last hop and all counts are lower bounds`,
};

/** How often each name occurs, the commonest first. */
const countsOf = (names: readonly string[]): [string, number][] =>
  [...groupBy(names, (name) => name)]
    .map(([name, all]): [string, number] => [name, all.length])
    .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));

type Hop = Record<'hop' | 'nodes' | 'production' | 'tests' | 'external', number>;
const hopRow = ({ hop, nodes, production, tests, external }: Hop): string =>
  `hop ${hop}: ${nodes} (${production} production, ${tests} in tests, ${external} external)`;

const countsRow = (counts: [string, number][]): string =>
  counts.map(([name, count]) => `${oneLine(name)} ${count}`).join(', ') || 'none';

/** The declarations that most of the region's edges touch. */
function hubsOf({ links }: Region, seed: number, firstStandIn: number): [id: number, edges: number][] {
  const degrees = new Map<number, number>();
  for (const { src, dst } of links) for (const id of [src, dst]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const others = [...degrees].filter(([id, edges]) => id !== seed && id < firstStandIn && edges > 1);
  return others.sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, HUBS);
}

async function fathomOf({ snapshot }: Asked, node: CodeNode, depth: number): Promise<Finding> {
  const { firstTest, firstStandIn } = codeMeta(snapshot);
  const [region, documents] = await Promise.all([walkRegion(snapshot, node.id, depth), Documents.read(snapshot)]);
  const { rings, links, endedBy } = region;
  const hops = rings.map((ring, i): Hop => {
    const below = (end: number): number => ring.filter((id) => id < end).length;
    const [production, declared] = [below(firstTest), below(firstStandIn)];
    return {
      hop: i + 1,
      nodes: ring.length,
      production,
      tests: declared - production,
      external: ring.length - declared,
    };
  });
  const ids = rings.flat();
  const labels = countsOf(ids.map((id) => (id < firstStandIn ? documents.label(id) : 'External')));
  const edgeTypes = countsOf(links.map(({ type }) => type));
  const degrees = hubsOf(region, node.id, firstStandIn);
  const nodes = await nodesAt(snapshot, pluck(degrees, 0));
  const hubs = nodes.map((hub, i) => ({
    ...symbolJson(hub),
    hop: rings.findIndex((ring) => ring.includes(hub.id)) + 1,
    edges: degrees[i]?.[1] ?? 0,
  }));
  const atLeast = endedBy === 'nodes' || endedBy === 'edges';
  const size = `${atLeast ? 'at least ' : ''}${counted(ids.length, 'node')} and ${counted(links.length, 'edge')}`;
  return {
    status: 'ok',
    data: {
      symbol: symbolJson(node),
      depth,
      totals: { nodes: ids.length, edges: links.length },
      hops,
      labels: Object.fromEntries(labels),
      edgeTypes: Object.fromEntries(edgeTypes),
      hubs,
      endedBy,
    },
    sections: [
      { items: [symbolRow(node)] },
      { title: `region within depth ${depth}, along edges either way: ${size}`, items: hops.map(hopRow) },
      {
        items: [
          `labels: ${countsRow(labels)}`,
          `edge types: ${countsRow(edgeTypes)}`,
          `the walk ended at: ${ENDINGS[endedBy]}`,
        ],
      },
      ...titled(
        'hubs, by their edges in the region',
        hubs.map((hub) => `${symbolRow(hub)}  hop ${hub.hop}, ${hub.edges} edges`),
      ),
    ],
    notes: callNotes(snapshot),
  };
}

export const fathom = defineVerb({
  name: 'fathom',
  description:
    'The size and shape of the region around a symbol. Nodes per hop, counts by label and edge type, and its hubs.',
  input: { name: nameParameter, depth: z.number().int().min(1).max(MAX_DEPTH).default(DEFAULT_DEPTH) },
  positional: ['name'],
  run: ({ name, depth }, asked) => about(asked, name, (node) => fathomOf(asked, node, depth)),
});
