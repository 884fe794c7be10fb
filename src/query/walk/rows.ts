// How an answer shows a symbol that a walk reached, as JSON and as a line of text.
import { atLines, oneLine, type SymbolJson, symbolJson, symbolRow } from '../../answer/rows.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import type { Reached } from './radius.ts';
import { type Through, throughMark, throughOf } from './steps.ts';

export type ReachedJson = SymbolJson & {
  distance: number;
  /** The edge that reached it: its type, the key that it ends at, and its lines in this symbol's file. */
  type: string;
  target: string;
  lines: number[];
  inferred: boolean;
  through: Through | null;
};

export const idsOfReached = ({ src, dst, through }: Reached): number[] => [src, dst, through?.id ?? dst];

export function reachedJson(reached: Reached, nodeAt: (id: number) => CodeNode): ReachedJson {
  const { src, dst, distance, type, lines, inferred } = reached;
  const through = throughOf(reached, nodeAt);
  return { ...symbolJson(nodeAt(src)), distance, type, target: nodeAt(dst).key, lines, inferred, through };
}

/** `subject` is the symbol that was asked about. An edge that ends there is printed without its target. */
export function reachedRow(row: ReachedJson, subject?: string): string {
  const edge = [oneLine(row.type), row.target !== subject && oneLine(row.target), atLines(row.lines)]
    .filter(Boolean)
    .join(' ');
  return [symbolRow(row), `[${edge}]`, row.through && `[${throughMark(row.through)}]`, row.inferred && '[inferred]']
    .filter(Boolean)
    .join('  ');
}
