import type { Section } from '../../answer/answer.ts';
import { oneLine } from '../../answer/rows.ts';
import { badCursor, type CallFrom, decodeCursor, encodeCursor } from '../scope/cursor.ts';
import type { Asked } from '../scope/verb.ts';

/** The rows that an answer holds: the same stretch of each of its lists. */
export interface Page {
  start: number;
  end: number;
  of<T>(list: readonly T[]): T[];
  /** `items` are this page's, and `total` is the whole list's. */
  section(title: string | undefined, items: readonly string[], total: number): Section;
  /** The cursor of the next page, or null after the last. */
  next(total: number): string | null;
}

export function pageOf({ snapshot }: Asked, cursor: string | undefined, size: number, again: CallFrom): Page {
  const start = cursor === undefined ? 0 : decodeCursor(snapshot, cursor).get('row');
  if (start === undefined) throw badCursor();
  const end = start + size;
  const cursorAt = (row: number): string => encodeCursor(snapshot, [['row', row]]);
  return {
    start,
    end,
    of: (list) => list.slice(start, end),
    section: (title, items, total) => ({
      title: title && oneLine(start ? `${title}, after the first ${start}` : title),
      items: items.map(oneLine),
      total: Math.max(0, total - start),
      more: (shown) => again(cursorAt(start + shown)),
    }),
    next: (total) => (end < total ? cursorAt(end) : null),
  };
}
