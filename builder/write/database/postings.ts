// Brings the base's two inverted indexes up to date. A row of either lists ids of chunks or of documents, so the ids that
// are stale are taken out of every row, and those that were indexed anew are put in.
import type { Client } from '@libsql/client/sqlite3';
import { compareText } from '../../../src/common/collections.ts';
import { BUCKETS_PER_ROW, decodePostings, encodePostings } from '../../../src/format/code/trigrams.ts';
import { decodeTerms, encodeTerms, type Postings } from '../../../src/format/search/postings.ts';

export type IndexRow = [id: number, postings: Uint8Array];

/** Gives a row of the base without its stale ids and with those of a fresh row. It is empty if no id is left. */
type Mend = (old: Uint8Array, fresh: Uint8Array | undefined, isStale: Uint8Array) => Uint8Array;

const ROWS_AT_ONCE = 1_000;
const NONE: Postings = { documents: new Int32Array(), weights: new Uint8Array() };

function hasStale(ids: ArrayLike<number>, isStale: Uint8Array): boolean {
  for (let at = 0; at < ids.length; at++) if (isStaleAt(ids[at] as number, isStale)) return true;
  return false;
}

const isStaleAt = (id: number, isStale: Uint8Array): boolean => id < isStale.length && isStale[id] === 1;

function mendList(old: Postings, fresh: Postings, isStale: Uint8Array): Postings {
  const most = old.documents.length + fresh.documents.length;
  const [documents, weights] = [new Int32Array(most), new Uint8Array(most)];
  let size = 0;
  for (let i = 0, j = 0; i + j < most; ) {
    const isOld =
      j === fresh.documents.length ||
      (i < old.documents.length && (old.documents[i] as number) < (fresh.documents[j] as number));
    const [from, at] = isOld ? [old, i++] : [fresh, j++];
    if (isOld && isStaleAt(from.documents[at] as number, isStale)) continue;
    documents[size] = from.documents[at] as number;
    weights[size++] = from.weights[at] as number;
  }
  return { documents: documents.subarray(0, size), weights: weights.subarray(0, size) };
}

const termsIn = (row: Uint8Array | undefined): Map<string, Postings> =>
  new Map(row && Array.from(decodeTerms(row), ([term, list]) => [term, list.postings()]));

const mendTerms: Mend = (old, fresh, isStale) => {
  const [before, added] = [termsIn(old), termsIn(fresh)];
  const touched = [...before].filter(([, { documents }]) => hasStale(documents, isStale)).map(([term]) => term);
  if (!fresh && touched.length === 0) return old;
  for (const term of new Set([...touched, ...added.keys()]))
    before.set(term, mendList(before.get(term) ?? NONE, added.get(term) ?? NONE, isStale));
  return encodeTerms([...before].filter(([, list]) => list.documents.length).sort(([a], [b]) => compareText(a, b)));
};

const mendTrigrams: Mend = (old, fresh, isStale) => {
  let isSame = true;
  const lists = Array.from({ length: BUCKETS_PER_ROW }, (_, index) => {
    const [before, added] = [decodePostings(old, index), fresh ? decodePostings(fresh, index) : []];
    const gone = before.filter((id) => isStaleAt(id, isStale));
    if (gone.length === added.length && gone.every((id, i) => id === added[i])) return before;
    isSame = false;
    return Int32Array.from(before.filter((id) => !isStaleAt(id, isStale)).concat(added)).sort();
  });
  if (isSame) return old;
  return lists.some(({ length }) => length) ? encodePostings(lists) : new Uint8Array();
};

export const INDEXES = {
  terms: { column: 'shelf', mend: mendTerms },
  trigrams: { column: 'id', mend: mendTrigrams },
};

/** The rows of an index that differ from the base's. One that is to be deleted is empty. */
export async function mendIndex(
  client: Client,
  table: keyof typeof INDEXES,
  rows: Iterable<IndexRow>,
  isStale: Uint8Array,
): Promise<IndexRow[]> {
  const { column, mend } = INDEXES[table];
  const sql = `SELECT ${column}, postings FROM draft.${table} WHERE ${column} > ? ORDER BY 1 LIMIT ${ROWS_AT_ONCE}`;
  const changed = new Map(rows);
  for (let last = -1, more = isStale.includes(1); more; ) {
    const found = (await client.execute({ sql, args: [BigInt(last)] })).rows;
    for (const row of found) {
      last = row[0] as number;
      const old = new Uint8Array(row[1] as ArrayBuffer);
      const mended = mend(old, changed.get(last), isStale);
      if (Buffer.compare(old, mended)) changed.set(last, mended);
      else changed.delete(last);
    }
    more = found.length === ROWS_AT_ONCE;
  }
  return [...changed].sort(([a], [b]) => a - b);
}
