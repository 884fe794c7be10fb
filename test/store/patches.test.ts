import { createHash } from 'node:crypto';
import { closeSync, copyFileSync, cpSync, openSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@libsql/client/sqlite3';
import { describe, expect, test } from 'vitest';
import { addPatch } from '../../builder/publish/store.ts';
import { verify } from '../../builder/publish/verify.ts';
import { openFile } from '../../builder/store/libsql.ts';
import { objectsAt, openStore } from '../../builder/store/location.ts';
import { buildPatch } from '../../builder/store/patch.ts';
import { writePlainFile } from '../../builder/store/plain-file.ts';
import { decodeGuide } from '../../src/format/guide.ts';
import { guideKey } from '../../src/format/layout.ts';
import { query } from '../../src/format/sql.ts';
import { scratch } from '../support/repository.ts';
import { bucketOver, fillTables, flipBit, nameOf, open, publish } from './fixture.ts';

const folder = scratch();
const base = await publish(folder, { fill: fillTables });

/** Changes a copy of the base, and stores it as a patch under the ref `name`. */
async function patched(name, script, ...args) {
  const file = join(scratch(), 'draft.db');
  copyFileSync(join(folder, base.key), file);
  const client = createClient({ url: `file:${file}` });
  await client.batch(script.split(';').map((sql) => ({ sql, args: sql.includes('?') ? args : [] })));
  client.close();
  const guideBytes = readFileSync(join(folder, guideKey(base)));
  const { key, storedAt, ...names } = base;
  const opened = { fd: openSync(join(folder, key), 'r'), guide: decodeGuide(guideBytes), guideBytes, names };
  const placing = { plane: 'app', commit: base.commit, ref: { name, kind: 'branch' as const } };
  const entry = await addPatch(folder, placing, opened, (await buildPatch(file, opened, Infinity)) as never);
  closeSync(opened.fd);
  return { name, entry, file };
}

const noise = createHash('shake256', { outputLength: 900_000 }).update('noise').digest();
const small = await patched('small', "UPDATE items SET name = 'renamed' WHERE id = 6000");
const large = await patched(
  'large',
  `UPDATE items SET name = 'renamed', note = note || note WHERE id % 500 = 0; DELETE FROM links WHERE src < 4000;
  INSERT INTO blobs VALUES (1, ?); CREATE TABLE added AS SELECT id, name FROM items`,
  noise,
);
const NAME = 'SELECT name FROM items WHERE id = ?';
const nameIn = async (store, ref, id) => (await query((await open(store, ref)).sql, NAME, id))[0].name;

const EVERYTHING = [
  'SELECT * FROM items',
  'SELECT name, id FROM items INDEXED BY by_name ORDER BY name',
  'SELECT * FROM links',
  'SELECT id, hex(bytes) FROM blobs',
  'SELECT name FROM sqlite_schema ORDER BY name',
].map((sql) => ({ sql }));
const allOf = async (sql) =>
  createHash('sha1')
    .update(JSON.stringify(await sql.batch(EVERYTHING)))
    .digest('hex');
async function allIn(file) {
  const sql = await openFile(file);
  return allOf(sql).finally(() => sql.close());
}

const drivers = {
  folder: async (at) => openStore(at),
  bucket: async (at) => (await bucketOver(at))(),
  'bucket with no cache': async (at) => (await bucketOver(at, { cacheBytes: 1 }))(),
};

test('one changed row costs a few kilobytes, guide and all', () => {
  expect(small.entry.size + readFileSync(join(folder, guideKey(small.entry))).length).toBeLessThan(base.size / 400);
  expect(large.entry.size).toBeGreaterThan(noise.length);
});

describe.each([small, large])('a $name patch', async ({ name, entry, file }) => {
  const expected = await allIn(file);

  test.each(Object.entries(drivers))('has every row of its draft, from a %s', async (_, storeAt) => {
    const store = await storeAt(folder);
    expect(await allOf((await open(store, name)).sql)).toBe(expected);
    expect([await nameIn(store, name, 6000), await nameIn(store, 'main', 6000)]).toEqual(['renamed', nameOf(6000)]);
  });

  test('is written as one plain file', async () => {
    const out = join(scratch(), 'plain.db');
    await writePlainFile(objectsAt(folder), entry, out);
    expect(await allIn(out)).toBe(expected);
  });

  const inLeaf = readFileSync(join(folder, base.key)).indexOf(`${nameOf(6000)}é6000`);
  test.each([
    ['a flipped bit', entry.key, (path) => flipBit(path, 100), /is corrupt/],
    ['a cut', entry.key, (path) => truncateSync(path, 90), /is truncated/],
    ['a flipped bit in its guide', guideKey(entry), (path) => flipBit(path, 50), /has a corrupt guide/],
    ['a flipped bit in its base', base.key, (path) => flipBit(path, inLeaf), /is corrupt/],
    ["a flipped bit in its base's guide", guideKey(base), (path) => flipBit(path, 500), /has a corrupt guide/],
    ['a missing base', base.key, (path) => rmSync(path), /is missing from the store/],
  ])('with %s is refused by name', async (_, key, damage, message) => {
    const copy = scratch();
    cpSync(folder, copy, { recursive: true });
    damage(join(copy, key));
    for (const storeAt of [drivers.folder, drivers.bucket]) {
      const error = await open(await storeAt(copy), name)
        .then(({ sql }) => allOf(sql))
        .catch((thrown) => thrown);
      expect(error).toMatchObject({ kind: 'damaged', message: expect.stringMatching(message) });
      expect(error.message).toContain(key);
    }
    expect((await verify(objectsAt(copy), 'app')).faults).toEqual([expect.stringContaining(key)]);
    await expect(writePlainFile(objectsAt(copy), entry, join(copy, 'plain.db'))).rejects.toThrow(key);
  });

  test('answers a cold look-up in as many round trips as its base', async () => {
    async function roundTrips(ref) {
      const real = objectsAt(folder);
      let [rounds, running] = [0, 0];
      const counted = (method) => [
        method,
        async (...args) => {
          if (running++ === 0) rounds++;
          return real[method](...args).finally(() => running--);
        },
      ];
      await nameIn((await bucketOver(folder))(Object.fromEntries(['get', 'size', 'range'].map(counted))), ref, 6000);
      return rounds;
    }
    expect([await roundTrips('main'), await roundTrips(name)]).toEqual([3, 3]);
  });
});

test("the patches of a base share that base's cached blocks", async () => {
  const request = await bucketOver(folder);
  const real = objectsAt(folder);
  await nameIn(request(), 'main', 6000);
  const keys = [];
  const range = (key, offset, length) => keys.push(key) && real.range(key, offset, length);
  for (const ref of ['small', 'large']) expect(await nameIn(request({ range }), ref, 6000)).toBe('renamed');
  expect(keys).toEqual([small.entry.key, large.entry.key]);
});
