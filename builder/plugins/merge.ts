import type { Graph } from '../graph/graph.ts';
import { isStandIn, type PluginFacts } from './facts.ts';

export interface Dropped {
  /** How many declarations were dropped because something else declares their key. */
  taken: number;
  dangling: number;
}

/** Adds plugins' facts to a graph. A declaration replaces a stand-in, and nothing replaces a declaration. */
export function merge(graph: Graph, all: readonly { facts: PluginFacts }[]): Dropped[] {
  const places = new Map(graph.nodes.map(({ key }, i) => [key, i]));
  const refused = all.map(({ facts: { nodes } }) => {
    const taken = new Set<string>();
    for (const node of nodes) {
      const place = places.get(node.key) ?? graph.nodes.length;
      const known = graph.nodes[place];
      places.set(node.key, place);
      if (!known || (isStandIn(known) && !isStandIn(node))) graph.nodes[place] = node;
      else if (!isStandIn(node)) taken.add(node.key);
    }
    return taken;
  });

  return all.map(({ facts: { edges } }, i) => {
    const taken = refused[i] ?? new Set();
    const nodeAt = (key: string): Graph['nodes'][number] | undefined =>
      taken.has(key) ? undefined : graph.nodes[places.get(key) ?? -1];
    const pairs = new Set<string>();
    let dangling = 0;
    for (const edge of edges) {
      const [src, dst] = [nodeAt(edge.src), nodeAt(edge.dst)];
      const pair = `${edge.type}\0${edge.src}\0${edge.dst}`;
      if (!src || !dst || src.label === 'UnresolvedRef') dangling++;
      else if (edge.type === 'CALLS' || !pairs.has(pair)) {
        pairs.add(pair);
        edge.properties.line ||= (edge.type === 'CONTAINS' || edge.type === 'HAS_METHOD' ? dst : src).properties.line;
        if (dst.label === 'UnresolvedRef') edge.properties._reason ||= dst.properties._reason;
        graph.edges.push(edge);
      }
    }
    return { taken: taken.size, dangling };
  });
}
