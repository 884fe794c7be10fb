// A cursor continues an answer that was cut. `1a2b3c4d-tests.40` means: at that commit, the list `tests` from row 40 on.
import { z } from 'zod';
import { PAGE_ROWS, type Section } from '../../answer/answer.ts';
import { type Call, cliCall } from '../../answer/call.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Asked } from './verb.ts';

export const cursorParameter = z.string().max(2_000).optional().describe('From a cut answer');

const COMMIT_DIGITS = 8;
/** The rows of a continued list in text. It is more than the default budget can show. */
const CONTINUED_ROWS = 500;

/** Positions by the names of their lists. A name is letters and digits. */
export type Positions = Map<string, number>;

/** A cursor names its commit, since a position means nothing in another. */
export const encodeCursor = ({ commit }: Snapshot, positions: Iterable<[string, number]>): string =>
  [commit.slice(0, COMMIT_DIGITS), ...[...positions].map(([list, at]) => `${list}.${at}`)].join('-');

export const badCursor = (): EdgeplaneError =>
  new EdgeplaneError('usage', 'cursor must be one that a cut answer to the same question gave, unchanged');

export function decodeCursor({ commit }: Snapshot, cursor: string): Positions {
  if (!/^[0-9a-f]{8}(-[a-z0-9]+\.\d{1,12})+$/.test(cursor)) throw badCursor();
  const [made = '', ...parts] = cursor.split('-');
  if (!commit.startsWith(made)) {
    const cure = `Pass ref ${made} to go on there, or start again without it.`;
    throw new EdgeplaneError('usage', `cursor belongs to commit ${made}, and this is ${commit.slice(0, 12)}. ${cure}`);
  }
  return new Map(parts.map((part) => part.split('.')).map(([list = '', at]) => [list, Number(at)]));
}

export type Flags = Call['flags'];

/** Spells the call that continues an answer from a cursor. */
export type CallFrom = (cursor: string) => string;

/** A call that asks the same plane and ref again. An answer names calls in no other way, since only this knows who asks. */
export function callAgain(
  { snapshot, catalog, spelling = cliCall }: Asked,
  verb: string,
  positional: readonly string[],
  flags: Flags = {},
): string {
  const ref = snapshot.ref === catalog.defaultRef ? undefined : snapshot.ref;
  return spelling({ verb, positional, flags: { plane: snapshot.plane, ref, ...flags } });
}

/** The part of a list that this answer holds. */
export interface Window {
  offset: number;
  limit: number;
  /** False for a list that is empty, or that the cursor does not continue. */
  shown: boolean;
  section(title: string, items: readonly string[]): Section[];
}

/** The items of a list that this answer holds. */
export interface Listed<T> {
  shown: T[];
  section(title: string, rowOf: (item: T, index: number) => string): Section[];
}

/** Shares an answer's rows among its lists, and makes the cursors that continue them. */
export class Pager {
  readonly continued: boolean;
  private readonly from: Positions | undefined;
  private readonly next: Positions = new Map();
  private readonly unclaimed: Set<string>;
  private room = PAGE_ROWS;

  constructor(
    private readonly asked: Asked,
    cursor: string | undefined,
    private readonly call: CallFrom,
  ) {
    this.from = cursor === undefined ? undefined : decodeCursor(asked.snapshot, cursor);
    this.continued = this.from !== undefined;
    this.unclaimed = new Set(this.from?.keys());
  }

  /** `firstRows` is how many a text answer starts with. */
  window(list: string, total: number, firstRows: number): Window {
    const offset = this.from ? (this.from.get(list) ?? total) : 0;
    if (offset < total) this.unclaimed.delete(list);
    const most = this.asked.format === 'json' ? this.room : this.from ? CONTINUED_ROWS : firstRows;
    const limit = Math.max(0, Math.min(total - offset, most));
    this.room -= limit;
    if (offset + limit < total) this.next.set(list, offset + limit);
    const more = (shown: number): string => this.call(encodeCursor(this.asked.snapshot, [[list, offset + shown]]));
    const shown = offset < total;
    const section = (title: string, items: readonly string[]): Section[] =>
      shown
        ? [{ title: offset ? `${title}, after the first ${offset}` : title, items, total: total - offset, more }]
        : [];
    return { offset, limit, shown, section };
  }

  /** A `window` on a list that is at hand. */
  list<T>(name: string, all: readonly T[], firstRows: number): Listed<T> {
    const window = this.window(name, all.length, firstRows);
    const shown = within(all, window);
    return { shown, section: (title, rowOf) => window.section(title, shown.map(rowOf)) };
  }

  /** Continues every list that was cut, or null where none was. Call it after the last `window`. */
  finish(): string | null {
    if (this.unclaimed.size) throw badCursor();
    return this.next.size ? encodeCursor(this.asked.snapshot, this.next) : null;
  }
}

export const within = <T>(items: readonly T[], { offset, limit }: Window): T[] => items.slice(offset, offset + limit);

/** The two counters at which a search of text goes on. `lists` are their names in the cursor. */
export function positionOf(snapshot: Snapshot, cursor: string | undefined, lists: [string, string]): [number, number] {
  if (cursor === undefined) return [0, 0];
  const positions = decodeCursor(snapshot, cursor);
  const [outer, inner] = lists.map((list) => positions.get(list));
  if (outer === undefined || inner === undefined) throw badCursor();
  return [outer, inner];
}
