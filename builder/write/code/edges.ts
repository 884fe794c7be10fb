// The rows of `edges_out` and `edges_in`. They are most of a snapshot's rows, so they are written directly as JSON.
// A group is the pairs that leave one node, in both tables, so that a new caller of a hub costs only its own rows.
import { EdgeFlag, FIRST_NEIGHBOURS } from '../../../src/format/code/schema.ts';
import { ABSENT } from '../../graph/edge-table.ts';
import type { Database } from '../database/database.ts';
import { maskOf } from '../database/groups.ts';
import { JsonRows } from '../database/json-rows.ts';
import { Print } from '../database/print.ts';
import { type Numbering, rowAt } from './numbering.ts';
import { CALLS_TYPE, DISPATCHES_TYPE, type Pairs } from './pairs.ts';
import type { Sites } from './sites.ts';

interface Side {
  count: number;
  /** The ids of the first few. */
  first: number[];
}
type Split = [production: Side, tests: Side];

/** Who calls a node, directly or through a derived edge. */
export class Callers {
  private readonly memo = new Map<number, Split>();

  constructor(
    private readonly pairs: Pairs,
    private readonly firstTest: number,
  ) {}

  /** The callers that a derived pair passes on to its target. */
  through(pair: number): Split {
    return this.of(this.pairs.src[pair] as number, this.pairs.type[pair] === DISPATCHES_TYPE);
  }

  /** Visits the callers that `context` lists first, for a node that a derived edge leads to. */
  visitFirst(id: number, visit: (caller: number) => void): void {
    const { incoming, firstIn, type } = this.pairs;
    const [start, last] = [firstIn[id] as number, firstIn[id + 1] as number];
    let end = start;
    while (end < last && (type[incoming[end] as number] as number) < CALLS_TYPE) end++;
    if (end === start) return;
    const splits = [this.of(id, false)];
    for (let at = start; at < end; at++) splits.push(this.through(incoming[at] as number));
    let room = FIRST_NEIGHBOURS;
    for (let side = 0; side < 2; side++) {
      for (const split of splits) {
        const { first } = split[side] as Side;
        for (let i = 0; i < first.length && room > 0; i++, room--) visit(first[i] as number);
      }
    }
  }

  private of(id: number, dispatched: boolean): Split {
    const key = dispatched ? -id : id;
    let split = this.memo.get(key);
    if (split) return split;
    split = [
      { count: 0, first: [] },
      { count: 0, first: [] },
    ];
    const { incoming, firstIn, src, type, flags } = this.pairs;
    for (let at = firstIn[id] as number; at < (firstIn[id + 1] as number); at++) {
      const pair = incoming[at] as number;
      if (type[pair] !== CALLS_TYPE || (dispatched && (flags[pair] as number) & EdgeFlag.pinned)) continue;
      const side = split[(src[pair] as number) < this.firstTest ? 0 : 1];
      if (side.count++ < FIRST_NEIGHBOURS) side.first.push(src[pair] as number);
    }
    this.memo.set(key, split);
    return split;
  }
}

function printsOf(pairs: Pairs, { prints: { name } }: Numbering, callers: Callers, sites: Sites): Float64Array {
  const { firstOut, first, order, type, dst, flags } = pairs;
  const [prints, print] = [new Float64Array(name.length), new Print()];
  for (let id = 1; id < prints.length; id++) {
    const last = firstOut[id + 1] as number;
    if (firstOut[id] === last) continue;
    for (let pair = firstOut[id] as number; pair < last; pair++) {
      const start = first[pair] as number;
      const end = first[pair + 1] as number;
      const to = dst[pair] as number;
      print.int(((type[pair] as number) << 8) | (flags[pair] as number)).int(to);
      print.wide(name[to] as number).int(end - start);
      if (start === end) for (const { count } of callers.through(pair)) print.int(count);
      for (let at = start; at < end; at++) sites.addTo(print, order[at] as number);
    }
    prints[id] = print.end();
  }
  return prints;
}

function writeOutgoing(rows: JsonRows, id: number, pairs: Pairs, numbering: Numbering, sites: Sites): void {
  const { firstOut, first, order, type, dst, flags } = pairs;
  for (let pair = firstOut[id] as number; pair < (firstOut[id + 1] as number); pair++) {
    const name = rowAt(numbering, dst[pair] as number)[2];
    rows
      .open()
      .number(id)
      .number(type[pair] as number);
    rows.number(dst[pair] as number).number(flags[pair] as number);
    rows.open();
    for (let at = first[pair] as number; at < (first[pair + 1] as number); at++)
      sites.write(rows, order[at] as number, name);
    rows.close().close();
  }
}

function writeIncoming(rows: JsonRows, pair: number, pairs: Pairs, callers: Callers, sites: Sites): void {
  const { first, order, src, type, dst, flags } = pairs;
  const lines = sites.table.line;
  const start = first[pair] as number;
  const end = first[pair + 1] as number;
  rows.open().number(dst[pair] as number);
  rows.number(type[pair] as number).number(src[pair] as number);
  rows.number(flags[pair] as number).open();
  if (start === end) for (const { count } of callers.through(pair)) rows.number(count);
  let hasWrites = false;
  for (let at = start; at < end; at++) {
    const line = lines[order[at] as number] as number;
    if (at === start || line !== lines[order[at - 1] as number]) rows.number(line);
    hasWrites ||= sites.isWrite(order[at] as number);
  }
  rows.close();
  if (hasWrites) {
    rows.open();
    for (const edge of order.subarray(start, end)) if (sites.isWrite(edge)) rows.number(lines[edge] as number);
    rows.close();
  } else rows.number(ABSENT);
  rows.close();
}

function* batchesOf(items: ArrayLike<number>, write: (rows: JsonRows, item: number) => void): Generator<string> {
  const rows = new JsonRows();
  for (let at = 0; at < items.length; ) {
    while (at < items.length && !rows.isFull) write(rows, items[at++] as number);
    yield rows.take();
  }
}

export async function writeEdges(
  db: Database,
  pairs: Pairs,
  numbering: Numbering,
  callers: Callers,
  sites: Sites,
): Promise<void> {
  const prints = printsOf(pairs, numbering, callers, sites);
  const { fresh, stale } = db.groups.byId('edges', prints);
  await db.replace(['edges_out', 'edges_in'], 'src', stale);
  const isFresh = maskOf(fresh, prints.length);
  const outgoing = batchesOf(fresh, (rows, id) => writeOutgoing(rows, id, pairs, numbering, sites));
  const incoming = batchesOf(pairs.incoming, (rows, pair) => {
    if (isFresh[pairs.src[pair] as number]) writeIncoming(rows, pair, pairs, callers, sites);
  });
  await db.insertJson('edges_out', 5, outgoing);
  await db.insertJson('edges_in', 6, incoming);
}
