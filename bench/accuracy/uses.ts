// Turns `export graph` into the edges that the truth about uses describes.
import type { ExportedEdge, ExportedNode } from '../../src/snapshot/code/export.ts';
import type { CallEdge } from './score.ts';

/** An override is inferred, so its line names nothing. */
const NOT_USES = new Set(['CALLS', 'IMPORTS', 'CONTAINS', 'HAS_METHOD', 'OVERRIDES']);
const NOT_DECLARATIONS = new Set(['Module', 'Package', 'UnresolvedRef', 'External']);

/** Every edge to a declaration of the repository, but for calls, imports and containment. */
export function usesIn(records: readonly (ExportedNode | ExportedEdge)[]): CallEdge[] {
  const nodes = new Map(records.flatMap((record) => ('key' in record ? [[record.key, record] as const] : [])));
  return records.flatMap((edge) => {
    if ('key' in edge || NOT_USES.has(edge.type)) return [];
    const [file, target] = [nodes.get(edge.src)?.properties.file, nodes.get(edge.dst)];
    if (!target || [target.label, ...target.extraLabels].some((label) => NOT_DECLARATIONS.has(label))) return [];
    const { name, file: targetFile, line: targetLine } = target.properties;
    const use = { file, line: edge.properties.line, name, targetFile, targetLine };
    return file && use.line && targetFile && targetLine ? [use as CallEdge] : [];
  });
}
