// Reads from a plane every key under which the index must list it.
import { pluck, slices } from '../../../src/common/collections.ts';
import { segmentsOf } from '../../../src/format/code/keys.ts';
import { codeMeta, Flag } from '../../../src/format/code/schema.ts';
import {
  ANY_COMMIT,
  commitKey,
  coordinateKey,
  eachTextKey,
  endingKey,
  imageKey,
  nameKey,
  refKey,
  TERM_LEVELS,
  termKey,
} from '../../../src/format/index/keys.ts';
import { decodeTerms } from '../../../src/format/search/postings.ts';
import type { Snapshot } from '../../../src/format/snapshot.ts';
import { query, type Row } from '../../../src/format/sql.ts';
import type { Catalog, Store } from '../../../src/format/store.ts';
import { INHERITS } from '../../../src/query/across/names.ts';
import { MAX_SEARCHED, PlaneHistories } from '../../../src/query/history/plane-histories.ts';
import { Builders } from '../../../src/query/releases/builders.ts';
import { readLinks } from '../../../src/snapshot/code/edges.ts';
import { firstsOf } from '../../../src/snapshot/code/nodes.ts';
import { readChunks } from '../../../src/snapshot/code/text.ts';
import { historyOf } from '../../../src/snapshot/git/history.ts';
import { opsMeta } from '../../../src/snapshot/ops/containers.ts';
import { openEntry, unlessDamaged } from '../lineage.ts';

const ROWS_AT_ONCE = 2_000;
const CHUNKS_AT_ONCE = 128;

/** A set of numbers that may have tens of millions of members, which `Set` may not. */
class Keys {
  private keys = new Float64Array(4_096);
  private length = 0;
  /** Source repeats itself, so most keys are among those that were added lately. */
  private readonly lately = new Float64Array(2 ** 16).fill(-1);

  readonly add = (key: number): void => {
    if (this.lately[key & 0xffff] === key) return;
    this.lately[key & 0xffff] = key;
    if (this.length === this.keys.length) {
      const distinct = this.sorted();
      this.keys = new Float64Array(4 * distinct.length);
      this.keys.set(distinct);
      this.length = distinct.length;
    }
    this.keys[this.length++] = key;
  };

  sorted(): Float64Array {
    return this.keys
      .subarray(0, this.length)
      .sort()
      .filter((key, at, all) => key !== all[at - 1]);
  }
}

/** Every row of a table, a page at a time in the order of `key`, which is its primary key. */
async function* rowsOf({ sql }: Snapshot, table: string, key: string[], others: string[] = []): AsyncGenerator<Row> {
  for (let last: Row | undefined; ; ) {
    const after = last ? `WHERE (${key}) > (${key.map(() => '?')})` : '';
    const text = `SELECT ${[...key, ...others]} FROM ${table} ${after} ORDER BY ${key} LIMIT ${ROWS_AT_ONCE}`;
    const rows: Row[] = await query<Row>(sql, text, ...(last ? key.map((column) => last?.[column] ?? null) : []));
    yield* rows;
    if (rows.length < ROWS_AT_ONCE) return;
    last = rows.at(-1);
  }
}

function addEnding(keys: Keys, lastFirst: readonly string[], isDeclared: boolean): void {
  for (const length of [1, 2]) keys.add(endingKey(lastFirst.slice(0, length), isDeclared));
}

const addDeclared = (keys: Keys, name: unknown): void => addEnding(keys, segmentsOf(String(name)).reverse(), true);

async function addNames(keys: Keys, snapshot: Snapshot): Promise<void> {
  const standIns = new Map<number, string>();
  for await (const row of rowsOf(snapshot, 'names', ['tail', 'id', 'suffixed'], ['key', 'flags'])) {
    const [name, isOutside] = [String(row.key).replace(/@external$/, ''), Number(row.flags) & Flag.standIn];
    keys.add(nameKey(name, isOutside ? 'uses' : 'declares'));
    addEnding(keys, String(row.tail).split('\u0001').slice(0, -1), !isOutside);
    if (isOutside) standIns.set(Number(row.id), name);
  }
  const ids = [...standIns.keys()].sort((a, b) => a - b);
  for (const { dst } of await readLinks(snapshot, ids, 'in', INHERITS))
    keys.add(nameKey(standIns.get(dst) ?? '', 'extends'));
  for await (const { name } of rowsOf(snapshot, 'exports', ['name', 'id'])) {
    keys.add(nameKey(String(name), 'declares'));
    addDeclared(keys, name);
  }
  for await (const { coordinate, id } of rowsOf(snapshot, 'packages', ['coordinate', 'id'])) {
    if (Number(id) >= codeMeta(snapshot).firstStandIn) keys.add(coordinateKey(String(coordinate)));
  }
  for await (const { path } of rowsOf(snapshot, 'files', ['path'])) addDeclared(keys, path);
  if (!opsMeta(snapshot)) return;
  for await (const node of rowsOf(snapshot, 'ops_nodes', ['id'], ['key', 'name', 'environment', 'file'])) {
    for (const name of [node.key, node.name, `${node.environment}/${node.name}`, node.file]) addDeclared(keys, name);
  }
}

async function addTerms(keys: Keys, snapshot: Snapshot): Promise<void> {
  if (!snapshot.meta.search) return;
  for await (const { postings } of rowsOf(snapshot, 'terms', ['shelf'], ['postings'])) {
    for (const [term, { count }] of decodeTerms(postings as Uint8Array)) {
      for (const [level, least] of TERM_LEVELS.entries()) if (count >= least) keys.add(termKey(term, level));
    }
  }
}

/** The keys of a snapshot's text, names, packages, search terms and images, in order. */
export async function codeKeys(snapshot: Snapshot): Promise<Float64Array> {
  const keys = new Keys();
  for (const ids of slices(firstsOf(codeMeta(snapshot).chunks, 1), CHUNKS_AT_ONCE)) {
    for (const pieces of await readChunks(snapshot, ids))
      for (const { text } of pieces()) eachTextKey(text, false, keys.add);
  }
  await addNames(keys, snapshot);
  await addTerms(keys, snapshot);
  for (const image of (await Builders.of(snapshot)).names()) keys.add(imageKey(image));
  return keys.sorted();
}

/** The keys of the commits and refs that a plane knows, in its default snapshot or in those of its other branches. */
export async function commitKeys(store: Store, catalog: Catalog, snapshot: Snapshot): Promise<Float64Array> {
  const keys = new Keys();
  for (const name of pluck([...catalog.refs, ...catalog.tags], 'name')) keys.add(refKey(name));
  const history = historyOf(snapshot);
  if (!history) return keys.sorted();
  for await (const { name } of rowsOf(snapshot, 'git_refs', ['name', 'kind'])) keys.add(refKey(String(name)));
  const addCommits = async (of: Snapshot): Promise<true> => {
    if (historyOf(of))
      for await (const { sha } of rowsOf(of, 'git_commits', ['id'], ['sha'])) keys.add(commitKey(String(sha)));
    return true;
  };
  await addCommits(snapshot);
  const others = await new PlaneHistories(store, catalog, history).otherEntries();
  if (others.length > MAX_SEARCHED) keys.add(ANY_COMMIT);
  for (const entry of others.length > MAX_SEARCHED ? [] : others) {
    if (!(await openEntry(store, catalog.plane, entry).then(addCommits).catch(unlessDamaged))) keys.add(ANY_COMMIT);
  }
  return keys.sorted();
}
