// A client often lies beside its server, or in a shared package, and is called from other services. Those calls say who
// makes its requests.
import { append, compareText, groupBy, remembered } from '../../src/common/collections.ts';
import { folderOf } from '../../src/common/paths.ts';
import type { Endpoint } from '../../src/format/endpoint.ts';
import type { Graph, GraphEdge, GraphNode } from '../graph/graph.ts';
import type { Linked } from '../link/api.ts';

type Users = NonNullable<Endpoint['usedAt']>;

const MAX_CALLERS = 200;
const MAX_FOLDERS = 24;

function callsByTarget({ edges, sites }: Graph): Map<string, GraphEdge[]> {
  const calls = new Map<string, GraphEdge[]>();
  for (const some of [edges, sites ?? []])
    for (const edge of some) if (edge.type === 'CALLS') append(calls, edge.dst, edge);
  return calls;
}

/** Gives, for a function, the first production call from each other folder that leads to it through its own folder. */
export function usersIn({ graph }: Linked): (node: GraphNode) => Users {
  let index: { nodes: Map<string, GraphNode>; calls: Map<string, GraphEdge[]> } | undefined;
  const known = new Map<GraphNode, Users>();
  const find = (start: GraphNode): Users => {
    index ??= {
      nodes: new Map(graph.nodes.map((node) => [node.key, node])),
      calls: callsByTarget(graph),
    };
    const home = folderOf(start.properties.file ?? '');
    const inside = new Set([start.key]);
    const found: Users = [];
    for (const key of inside) {
      for (const { src, properties } of index.calls.get(key) ?? []) {
        const { file, test_flag } = index.nodes.get(src)?.properties ?? {};
        if (!file || test_flag) continue;
        if (folderOf(file) !== home) found.push({ file, line: properties.line ?? 1 });
        else if (inside.size < MAX_CALLERS) inside.add(src);
      }
    }
    found.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
    const byFolder = groupBy(found, ({ file }) => folderOf(file));
    return [...byFolder.values()].flatMap((all) => all.slice(0, 1)).slice(0, MAX_FOLDERS);
  };
  return (node) => remembered(known, node, () => find(node));
}
