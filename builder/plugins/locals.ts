import { compareText, groupBy } from '../../src/common/collections.ts';
import type { GraphNode } from '../graph/graph.ts';
import { isStandIn, type PluginFacts } from './facts.ts';

const MAX_NESTING = 32;

/** Gives each declaration its dotted name within its file, by which `recall` finds it in a past version. */
export function nameLocally({ nodes, edges }: PluginFacts, isOwn: (path: string) => boolean): GraphNode[] {
  const declared = nodes.filter(
    (node) => !isStandIn(node) && node.properties._local === undefined && isOwn(node.properties.file ?? ''),
  );
  const byKey = new Map(declared.map((node) => [node.key, node]));
  const parents = new Map<GraphNode, GraphNode>();
  for (const { src, dst, type } of edges) {
    const [parent, child] = [byKey.get(src), byKey.get(dst)];
    const holds = (type === 'CONTAINS' || type === 'HAS_METHOD') && parent !== child;
    if (holds && parent && child && parent.properties.file === child.properties.file) parents.set(child, parent);
  }
  const dotted = (node: GraphNode, depth = 0): string => {
    const parent = depth < MAX_NESTING && parents.get(node);
    const name = node.properties.name?.slice(0, 200);
    return parent ? `${dotted(parent, depth + 1)}.${name}` : `${name}`;
  };
  declared.sort((a, b) => (a.properties.line ?? 0) - (b.properties.line ?? 0) || compareText(a.key, b.key));
  for (const namesakes of groupBy(declared, (node) => `${node.properties.file}\0${dotted(node)}`).values()) {
    namesakes.forEach((node, i) => {
      node.properties._local = dotted(node) + (i ? `~${i + 1}` : '');
    });
  }
  return declared;
}
