// The rows of `details`: each node's other properties, its counts of edges and, for a hub, its first neighbours.
import { deflateRawSync } from 'node:zlib';
import { sum } from '../../../src/common/collections.ts';
import { type DegreeRow, FIRST_NEIGHBOURS } from '../../../src/format/code/schema.ts';
import type { SqlValue } from '../../../src/format/sql.ts';
import type { GraphNode } from '../../graph/graph.ts';
import type { Callers } from './edges.ts';
import { type Numbering, numbered, textOf, wholeNumber } from './numbering.ts';
import type { Pair, Pairs } from './pairs.ts';

/** How many bytes of `nodes` rows a 64 KB block is taken to hold, less page headers and rows that straddle two. */
const BLOCK_BYTES = 56_000;
/** A node whose first neighbours lie in more blocks than this is a hub: one round trip could not fetch them. */
const NEAR_BLOCKS = 6;
const MANY_USERS = 10 * FIRST_NEIGHBOURS;
/** Small buffers: setting zlib up costs more than deflating a few kilobytes. */
const SMALL = { level: 3, windowBits: 12, memLevel: 5, chunkSize: 2_048 };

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

/** Counts one direction by type, and adds the first neighbours of each type to `first`. */
function degreesOf(pairs: Pair[], end: 'src' | 'dst', numbering: Numbering, first: Set<number>): DegreeRow[] {
  const degrees: DegreeRow[] = [];
  for (const pair of pairs) {
    if (degrees.at(-1)?.[0] !== pair.type) degrees.push([pair.type, 0, 0, 0, 0]);
    const degree = degrees.at(-1) as DegreeRow;
    const other = pair[end];
    if (degree[1] + degree[2] + degree[3] < FIRST_NEIGHBOURS) first.add(other);
    degree[other < numbering.firstTest ? 1 : other < numbering.firstStandIn ? 2 : 3]++;
    degree[4] += pair.sites;
  }
  return degrees;
}

/** About how many ids' rows share a block. It is a power of two, so that an edit seldom changes which nodes are hubs. */
function idsPerBlock({ rows, byId }: Numbering): number {
  const bytes = sum(
    rows.map(([, key, name, label, file]) => key.length + name.length + label.length + (file?.length ?? 0) + 20),
  );
  return 2 ** Math.round(Math.log2((BLOCK_BYTES * byId.length) / bytes));
}

export function* detailRows(
  numbering: Numbering,
  { outgoing, incoming }: Pairs,
  callers: Callers,
): Generator<SqlValue[]> {
  const perBlock = idsPerBlock(numbering);
  const rowsAsJson = numbering.byId.map((row) => JSON.stringify(row));
  const jsonAt = (id: number): string | undefined => rowsAsJson[id - 1];
  for (const [id, node] of numbered(numbering)) {
    const first = new Set(callers.first(id));
    const degrees = [
      degreesOf(incoming[id] ?? [], 'src', numbering, first),
      degreesOf(outgoing[id] ?? [], 'dst', numbering, first),
    ];
    const ids = [...first].sort((a, b) => a - b);
    const isScattered = new Set(ids.map((other) => Math.floor(other / perBlock))).size > NEAR_BLOCKS;
    // A long list of incoming edges may itself take a second round trip, which leaves none for the nodes.
    const hub = isScattered || (incoming[id]?.length ?? 0) > MANY_USERS;
    const neighbours = hub ? deflateRawSync(`[${ids.map(jsonAt).join()}]`, SMALL) : null;
    const labels = node.extraLabels.length ? JSON.stringify(node.extraLabels) : null;
    yield [id, labels, restOf(node), JSON.stringify(degrees), neighbours];
  }
}
