import type { Graph, GraphNode } from '../graph/graph.ts';
import type { Manifest } from './manifest.ts';

/** A `Package` node for each manifest, and a stand-in for each dependency that no manifest here publishes. */
export function manifestGraph(manifests: readonly Manifest[]): Graph {
  const nodes = new Map<string, GraphNode>();
  const keyed = manifests.map((manifest) => {
    const { file, ecosystem, name, version } = manifest;
    const published = `${ecosystem}:${name}`;
    const key = name === null ? `${ecosystem}:@${file}` : nodes.has(published) ? `${published}@${file}` : published;
    const coordinate = name === null ? null : published;
    const properties = { name: name ?? file, file, line: 1, end_line: 1, ecosystem, version, coordinate };
    nodes.set(key, { key, label: 'Package', extraLabels: [], properties });
    return { ...manifest, key };
  });
  const edges = keyed.flatMap(({ key, file, ecosystem, dependencies }) =>
    dependencies.map(({ name, version, scope, line }) => {
      const coordinate = `${ecosystem}:${name}`;
      const standIn = { label: 'Package', extraLabels: ['External'], properties: { name, ecosystem, coordinate } };
      if (!nodes.has(coordinate)) nodes.set(coordinate, { key: coordinate, ...standIn });
      const evidence = { _ref: name, _resolved_by: 'manifest', _confidence: 'exact' as const };
      const properties = { line, version, scope, manifest: file, ...evidence };
      return { src: key, dst: coordinate, type: 'DEPENDS_ON', properties };
    }),
  );
  return { nodes: [...nodes.values()], edges };
}
