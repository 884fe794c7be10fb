// How an answer shows a symbol that a walk reached, as JSON and as a line of text.

import { atLines, oneLine, type SymbolJson, symbolJson, symbolRow } from '../../answer/rows.ts';
import { present } from '../../common/collections.ts';
import type { ProtocolName } from '../../format/endpoint.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import type { Reached } from './radius.ts';
import { type Step, type Through, throughMark, throughOf } from './steps.ts';

export type ReachedJson = SymbolJson & {
  distance: number;
  /** The edge that reached it: its type, the key that it ends at, and its lines in this symbol's file. */
  type: string;
  target: string;
  lines: number[];
  inferred: boolean;
  through: Through | null;
  /** For a request, the route that it reaches, and by which protocol. */
  route?: string;
  protocol?: ProtocolName;
};

export const idsOfStep = ({ src, dst, through }: Step): number[] => [src, dst, through?.id ?? dst];

export function reachedJson(reached: Reached, nodeAt: (id: number) => CodeNode): ReachedJson {
  const { src, dst, distance, type, lines, inferred, route, protocol } = reached;
  const through = throughOf(reached, nodeAt);
  return {
    ...symbolJson(nodeAt(src)),
    distance,
    type,
    target: nodeAt(dst).key,
    lines,
    inferred,
    through,
    route,
    protocol,
  };
}

export type Marks = Pick<ReachedJson, 'through' | 'inferred'>;

/** A symbol's row, then where an edge joins it, and the marks of an edge that is indirect or inferred. */
export const markedRow = (symbol: SymbolJson, where: string | null, { through, inferred }: Marks): string =>
  present(symbolRow(symbol), where, through && `[${throughMark(through)}]`, inferred && '[inferred]').join('  ');

/** `subject` is the symbol that was asked about. An edge that ends there is printed without its target. */
export function reachedRow(row: ReachedJson, subject?: string): string {
  const edge = present(
    row.protocol === 'queue' ? 'publishes' : oneLine(row.type),
    row.route && oneLine(row.route),
    row.target !== subject && oneLine(row.target),
    atLines(row.lines),
  );
  return markedRow(row, `[${edge.join(' ')}]`, row);
}
