import { ABSENT, EdgeTable, isLine } from '../../graph/edge-table.ts';
import type { EdgeProperties, Graph } from '../../graph/graph.ts';

/** Whether two edges' properties differ in nothing but a line and a text, which are no part of their shapes. */
function isAlike(a: EdgeProperties, b: EdgeProperties, keysOfB: readonly string[]): boolean {
  let at = 0;
  for (const key in a) {
    if (key !== keysOfB[at++]) return false;
    if (a[key] === b[key]) continue;
    const isOwn =
      key === 'line' ? isLine(a.line) && isLine(b.line) : key === '_ref' && isText(a._ref) && isText(b._ref);
    if (!isOwn) return false;
  }
  return at === keysOfB.length;
}

const isText = (value: unknown): value is string => typeof value === 'string';

/** The table of all of a graph's edges. It uses up `sites`. Most edges have the shape of the last one of their type. */
export function tableOf({ edges, sites: table = new EdgeTable() }: Graph): EdgeTable {
  const lasts = new Map<string, { properties: EdgeProperties; keys: string[]; shape: number }>();
  for (const edge of edges) {
    const { src, dst, type, properties } = edge;
    const last = lasts.get(type);
    if (last && isAlike(properties, last.properties, last.keys)) {
      const { line, _ref } = properties;
      const ref = isText(_ref) ? table.refs.idOf(_ref) : ABSENT;
      table.push(table.keys.idOf(src), table.keys.idOf(dst), last.shape, isLine(line) ? line : ABSENT, ref);
    } else {
      table.add(edge);
      lasts.set(type, { properties, keys: Object.keys(properties), shape: table.shape[table.length - 1] as number });
    }
  }
  return table;
}
