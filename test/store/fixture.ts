import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { addSnapshot } from '../../builder/publish/store.ts';
import { objectsAt } from '../../builder/store/location.ts';
import { Database } from '../../builder/write/database/database.ts';
import { Engine } from '../../src/snapshot/wasm/engine.ts';
import { BucketStores } from '../../src/store/bucket/store.ts';
import { openSnapshot } from '../../src/store/open.ts';
import { scratch } from '../support/repository.ts';

export const ITEMS = 12_000;
export const nameOf = (id) => `item_${(id * 7919) % ITEMS}_${id.toString(36)}`;
export const bytesOf = (length) => Uint8Array.from({ length }, (_, i) => (i * 31 + (i >> 8)) & 0xff);

/** Each kind of b-tree that a snapshot has, over about 60 blocks. */
export async function fillTables(db) {
  await db.run(`CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT, note TEXT);
    CREATE TABLE links (src INTEGER, dst INTEGER, PRIMARY KEY (src, dst)) WITHOUT ROWID;
    CREATE TABLE blobs (id INTEGER PRIMARY KEY, bytes BLOB);
    CREATE VIRTUAL TABLE words USING fts5(name, content='', tokenize='trigram')`);
  const ids = Array.from({ length: ITEMS }, (_, i) => i);
  await db.insert(
    'items',
    ids.map((id) => [id, nameOf(id), `é${id} `.repeat(20)]),
  );
  await db.insert(
    'links',
    ids.flatMap((id) => [1, 2, 3].map((step) => [id, (id * 13 + step) % ITEMS])),
  );
  await db.insertBound(
    'blobs',
    [0, 10, 20_000, 700_000].map((length) => [length, bytesOf(length)]),
  );
  await db.run('INSERT INTO words (rowid, name) SELECT id, name FROM items; CREATE INDEX by_name ON items (name)');
}

/** Writes a snapshot into a store and gives its entry. */
export async function publish(
  store,
  { plane = 'app', commit = 'a'.repeat(40), ref = 'main', meta = {}, fill = undefined, ...rest } = {},
) {
  const file = join(scratch(), 'draft.db');
  const db = await Database.create(file);
  for (const [key, value] of Object.entries({ format: 1, oldestReader: 1, plane, commit, ...meta }))
    await db.setMeta(key, value);
  await fill?.(db);
  await db.finish();
  return addSnapshot(store, { plane, file, commit, ref: { name: ref, kind: 'branch' }, ...rest });
}

const wasm = readFileSync(createRequire(import.meta.url).resolve('@journeyapps/wa-sqlite/dist/wa-sqlite.wasm'));
const compiled = new WebAssembly.Module(wasm);

/** The Worker's stores, in this process. `request(objects)` gives the store of one request, with its `usage`. */
export async function bucketOver(folder, limits = {}) {
  const stores = new BucketStores(await Engine.start(compiled), limits);
  return (overrides = {}, edgeCache = undefined) => {
    const objects = Object.assign(objectsAt(folder), overrides);
    const usage = { reads: 0, bytes: 0 };
    return { ...stores.storeFor({ objects, usage, edgeCache }), usage };
  };
}

export const open = async (store, ref = undefined, plane = 'app') =>
  openSnapshot(store, await store.catalog(plane), ref);

export function flipBit(file, offset) {
  const bytes = readFileSync(file);
  bytes[offset] ^= 1;
  writeFileSync(file, bytes);
}
