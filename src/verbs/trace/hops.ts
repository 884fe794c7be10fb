// The nodes of a path, as JSON and as text.
import { oneLine, placeOf, type SymbolJson, symbolJson } from '../../answer/rows.ts';
import { counted } from '../../common/counted.ts';
import type { ProtocolName } from '../../format/endpoint.ts';
import { type Marks, markedRow } from '../../query/walk/rows.ts';
import { type Step, throughOf } from '../../query/walk/steps.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';

/** A node of a path, with the step that leads to it. The first has none. */
export type Hop = SymbolJson &
  Marks & {
    /** `CALLS`, the type of a framework's hop, or `requests` with the `route` and its `protocol`. */
    type: string | null;
    route?: string;
    protocol?: ProtocolName;
    site: Pick<SymbolJson, 'file' | 'line'> | null;
    /** Set on each node of a path that was sought across planes. */
    plane?: string;
  };

export const firstHop = (node: CodeNode, through: Marks['through'] = null): Hop => ({
  ...symbolJson(node),
  type: null,
  site: null,
  through,
  inferred: false,
});

/** `nodeAt` reads the plane that the step ends in. */
export const hopOf = (step: Step, source: CodeNode, nodeAt: (id: number) => CodeNode): Hop => ({
  ...symbolJson(nodeAt(step.dst)),
  type: step.type,
  route: step.route,
  protocol: step.protocol,
  site: { file: source.file, line: step.lines[0] ?? null },
  through: throughOf(step, nodeAt),
  inferred: step.inferred,
});

export function hopRow({ type, route, protocol, site, through, inferred, plane, ...symbol }: Hop): string {
  const how =
    type === 'CALLS' ? 'called' : `by ${protocol === 'queue' ? 'message' : type}${route ? ` ${oneLine(route)}` : ''}`;
  const where = [plane && `in ${oneLine(plane)}`, site && `${how} at ${placeOf(site)}`].filter(Boolean).join('  ');
  const row = markedRow(symbol, where, { through, inferred });
  return site ? `→ ${row}` : row;
}

export function lengthOf(path: readonly Hop[]): string {
  const hops = path.filter(({ type }) => type && type !== 'CALLS').length;
  return counted(path.length - 1 - hops, 'call') + (hops ? `, ${counted(hops, 'hop')}` : '');
}
