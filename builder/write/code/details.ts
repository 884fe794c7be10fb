// The rows of `details`: each node's other properties, its counts of edges and, for a hub, its first neighbours.
import { type DegreeRow, FIRST_NEIGHBOURS } from '../../../src/format/code/schema.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { Database } from '../database/database.ts';
import { Print } from '../database/print.ts';
import { chunks, ROWS_PER_BOUND } from '../database/rows.ts';
import type { DetailRow } from '../database/thread.ts';
import type { Callers } from './edges.ts';
import { type Numbering, nodeAt, rowAt, textOf, wholeNumber } from './numbering.ts';
import { type Pairs, sitesOf } from './pairs.ts';

/** How many bytes of `nodes` rows a 64 KB block is taken to hold, less page headers and rows that straddle two. */
const BLOCK_BYTES = 56_000;
/** A node whose first neighbours lie in more blocks than this is a hub: one round trip could not fetch them. */
const NEAR_BLOCKS = 6;
const MANY_USERS = 10 * FIRST_NEIGHBOURS;
const DEGREE_WIDTH = 5;

/** The properties that the node's row does not hold. */
function restOf({ properties }: GraphNode): string {
  const { name, file, line, end_line, ...rest } = properties;
  return JSON.stringify({
    // Null marks a name that the row took from the key.
    name: textOf(name) === null ? (name ?? null) : undefined,
    file: textOf(file) === null ? file : undefined,
    line: wholeNumber(line) === null ? line : undefined,
    end_line: wholeNumber(end_line) === null ? end_line : undefined,
    ...rest,
  });
}

/** About how many ids' rows share a block. It is a power of two, so that an edit seldom changes which nodes are hubs. */
function idsPerBlock({ rows, byId }: Numbering): number {
  const bytes = rows.reduce(
    (size, row) => size + row[1].length + row[2].length + row[3].length + (row[4]?.length ?? 0) + 20,
    0,
  );
  return 2 ** Math.round(Math.log2((BLOCK_BYTES * byId.length) / bytes));
}

/** What lies around one node at a time. Every node is read, so it makes no new lists. */
class Surroundings {
  /** The `DegreeRow`s of both directions, flat, with where those of the outgoing edges start and end. */
  private readonly degrees: Int32Array;
  private middle = 0;
  private end = 0;
  /** The first neighbours, each once, and how many blocks they lie in. */
  private readonly first: Int32Array;
  private size = 0;
  private blocks = 0;
  private isHub = false;
  /** For each id and each block, the number of the last reading that met it. */
  private readonly met: Int32Array;
  private readonly metBlocks: Int32Array;
  private reading = 0;
  private readonly perBlock: number;

  constructor(
    private readonly numbering: Numbering,
    private readonly pairs: Pairs,
    private readonly callers: Callers,
  ) {
    const [types, ids] = [pairs.edgeTypes.length, numbering.byId.length + 1];
    this.degrees = new Int32Array(2 * types * DEGREE_WIDTH);
    this.first = new Int32Array((2 * types + 1) * FIRST_NEIGHBOURS);
    this.perBlock = Math.max(1, idsPerBlock(numbering));
    this.met = new Int32Array(ids);
    this.metBlocks = new Int32Array(ids);
  }

  read(id: number): void {
    const { firstIn, firstOut, incoming, src, dst } = this.pairs;
    this.reading++;
    this.end = this.size = this.blocks = 0;
    this.callers.visitFirst(id, this.meet);
    this.count(firstIn[id] as number, firstIn[id + 1] as number, incoming, src);
    this.middle = this.end;
    this.count(firstOut[id] as number, firstOut[id + 1] as number, undefined, dst);
    // A long list of incoming edges may itself take a second round trip, which leaves none for the nodes.
    this.isHub = this.blocks > NEAR_BLOCKS || (firstIn[id + 1] as number) - (firstIn[id] as number) > MANY_USERS;
  }

  addTo(print: Print): void {
    print.int(this.middle).int(this.end);
    for (let at = 0; at < this.end; at++) print.int(this.degrees[at] as number);
    if (!this.isHub) return;
    for (let at = 0; at < this.size; at++) print.wide(this.numbering.prints.row[this.first[at] as number] as number);
  }

  degreeRows(): DegreeRow[][] {
    const rows: [DegreeRow[], DegreeRow[]] = [[], []];
    for (let at = 0; at < this.end; at += DEGREE_WIDTH) {
      const cell = (i: number): number => this.degrees[at + i] as number;
      rows[at < this.middle ? 0 : 1].push([cell(0), cell(1), cell(2), cell(3), cell(4)]);
    }
    return rows;
  }

  /** The ids of a hub's first neighbours, in order. */
  neighbours(): number[] | undefined {
    return this.isHub ? [...this.first.slice(0, this.size).sort()] : undefined;
  }

  /** Counts one direction by type, and meets the first neighbours of each type. */
  private count(start: number, end: number, order: Int32Array | undefined, others: Int32Array): void {
    const { degrees, pairs } = this;
    const { firstTest, firstStandIn } = this.numbering;
    for (let at = start, row = -1, seen = 0; at < end; at++) {
      const pair = order ? (order[at] as number) : at;
      if (row < 0 || degrees[row] !== pairs.type[pair]) {
        row = this.end;
        this.end += DEGREE_WIDTH;
        degrees[row] = pairs.type[pair] as number;
        degrees[row + 1] = degrees[row + 2] = degrees[row + 3] = degrees[row + 4] = seen = 0;
      }
      const other = others[pair] as number;
      if (seen++ < FIRST_NEIGHBOURS) this.meet(other);
      (degrees[row + (other < firstTest ? 1 : other < firstStandIn ? 2 : 3)] as number)++;
      (degrees[row + 4] as number) += sitesOf(pairs, pair);
    }
  }

  private readonly meet = (other: number): void => {
    if (this.met[other] === this.reading) return;
    this.met[other] = this.reading;
    this.first[this.size++] = other;
    const block = (other / this.perBlock) | 0;
    if (this.metBlocks[block] !== this.reading) this.blocks++;
    this.metBlocks[block] = this.reading;
  };
}

function* detailRows(ids: readonly number[], numbering: Numbering, around: Surroundings): Generator<DetailRow> {
  const spelled = new Array<string>(numbering.byId.length + 1).fill('');
  const jsonAt = (id: number): string => {
    spelled[id] ||= JSON.stringify(rowAt(numbering, id));
    return spelled[id];
  };
  for (const id of ids) {
    around.read(id);
    const [node, neighbours] = [nodeAt(numbering, id), around.neighbours()];
    const labels = node.extraLabels.length ? JSON.stringify(node.extraLabels) : null;
    const lines = neighbours ? neighbours.map(jsonAt).join('\n') : null;
    yield [id, labels, restOf(node), JSON.stringify(around.degreeRows()), lines];
  }
}

export async function writeDetails(db: Database, numbering: Numbering, pairs: Pairs, callers: Callers): Promise<void> {
  const around = new Surroundings(numbering, pairs, callers);
  const print = new Print();
  const prints = numbering.prints.node.map((own, id) => {
    if (!own) return 0;
    around.read(id);
    around.addTo(print.wide(own));
    return print.end();
  });
  const { fresh, stale } = db.groups.byId('details', prints);
  await db.replace(['details'], 'id', stale);
  for (const details of chunks(detailRows(fresh, numbering, around), ROWS_PER_BOUND)) await db.send({ details });
}
