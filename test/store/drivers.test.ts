import { cpSync, existsSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { objectsAt, openStore } from '../../builder/store/location.ts';
import { BLOCK_SIZE } from '../../src/format/guide.ts';
import { guideKey } from '../../src/format/layout.ts';
import { query, queryEach } from '../../src/format/sql.ts';
import { mergeRanges } from '../../src/store/bucket/blocks.ts';
import { scratch } from '../support/repository.ts';
import { bucketOver, bytesOf, fillTables, flipBit, ITEMS, nameOf, open, publish } from './fixture.ts';

const folder = scratch();
const entry = await publish(folder, { fill: fillTables, meta: { code: { nodes: 3, note: 'é' } } });
expect(entry.size).toBeGreaterThan(40 * BLOCK_SIZE);

const drivers = {
  libsql: async (at) => openStore(at),
  wasm: async (at) => (await bucketOver(at))(),
  'wasm with no cache': async (at) => (await bucketOver(at, { cacheBytes: 1 }))(),
};
const NAME = 'SELECT name FROM items WHERE id = ?';
const nameIn = async (store, id) => (await query((await open(store)).sql, NAME, id))[0].name;

describe.each(Object.entries(drivers))('%s', async (_, storeAt) => {
  const snapshot = await open(await storeAt(folder));

  test('gives the meta table', () => {
    expect(snapshot).toMatchObject({ plane: 'app', ref: 'main', meta: { format: 1, code: { nodes: 3, note: 'é' } } });
  });

  test('binds and returns each type', async () => {
    const values = [
      null,
      0,
      -1,
      2 ** 31,
      -(2 ** 40) - 1,
      2 ** 53 - 1,
      1.5,
      '',
      "\uFEFF'é😀; --",
      bytesOf(0),
      bytesOf(5),
    ];
    const rows = await queryEach(
      snapshot.sql,
      'SELECT ? AS value, typeof(?) AS type',
      values.map((value) => [value, value]),
    );
    expect(rows.map(([{ value }]) => value)).toStrictEqual(values);
    expect(rows.map(([{ type }]) => type).join()).toBe(
      'null,integer,integer,integer,integer,integer,real,text,text,blob,blob',
    );
  });

  test('answers a batch of unlike statements in order', async () => {
    const [none, name, blob, words, length] = await snapshot.sql.batch([
      { sql: NAME, args: [-1] },
      { sql: NAME, args: [ITEMS - 1] },
      { sql: 'SELECT bytes FROM blobs WHERE id = 700000' },
      { sql: 'SELECT rowid FROM words WHERE words MATCH ?', args: [`"${nameOf(5000)}"`] },
      { sql: 'SELECT count(*) AS length FROM items WHERE note LIKE ?', args: ['é1199_ %'] },
    ]);
    expect([none, name, words, length]).toEqual([
      [],
      [{ name: nameOf(ITEMS - 1) }],
      [{ rowid: 5000 }],
      [{ length: 10 }],
    ]);
    expect(Buffer.compare(blob[0].bytes, bytesOf(700_000))).toBe(0);
    expect(await snapshot.sql.batch([])).toEqual([]);
  });

  test('refuses writes and bad SQL, and goes on', async () => {
    await expect(query(snapshot.sql, 'DELETE FROM items')).rejects.toThrow(/readonly/);
    await expect(query(snapshot.sql, 'SELECT * FROM absent')).rejects.toThrow(/no such table/);
    await expect(query(snapshot.sql, 'SELECT rowid FROM words WHERE words MATCH ?', '"')).rejects.toThrow(
      /unterminated/,
    );
    expect(await query(snapshot.sql, NAME, 7)).toEqual([{ name: nameOf(7) }]);
  });

  const inLeaf = (file) => readFileSync(file).indexOf(`${nameOf(6000)}é6000`);
  test.each([
    ['a flipped bit', (file) => flipBit(file, inLeaf(file)), /is corrupt: block \d+ fails its checksum/],
    ['a truncated snapshot', (file) => truncateSync(file, 100_000), /is truncated: it has 100000 bytes/],
    ['a missing snapshot', (file) => rmSync(file), /is missing from the store/],
    ['a flipped bit in the guide', (_, guide) => flipBit(guide, 500), /has a corrupt guide/],
    ['a missing guide', (_, guide) => rmSync(guide), /is missing its guide/],
  ])('refuses %s by name', async (_, damage, message) => {
    const copy = scratch();
    cpSync(folder, copy, { recursive: true });
    const file = join(copy, entry.key);
    damage(file, join(copy, guideKey(entry)));
    const existed = existsSync(file);
    const error = await nameIn(await storeAt(copy), 6000).catch((thrown) => thrown);
    expect(error).toMatchObject({ kind: 'damaged', message: expect.stringMatching(message) });
    expect(error.message).toContain(entry.key);
    expect(existsSync(file)).toBe(existed);
  });

  test('refuses a newer format, unless it says that this reader can open it', async () => {
    const newer = scratch();
    await publish(newer, { ref: 'breaking', meta: { format: 4, oldestReader: 3 } });
    await publish(newer, { ref: 'additive', meta: { format: 3, oldestReader: 2 } });
    const store = await storeAt(newer);
    await expect(open(store, 'breaking')).rejects.toThrow(/has format 4, newer than this Edgeplane reads \(2\)/);
    expect((await open(store, 'additive')).meta.format).toBe(3);
  });
});

const id = fc.integer({ min: -2, max: ITEMS + 2 });
const statement = fc.oneof(
  id.map((n) => ({ sql: 'SELECT * FROM items WHERE id = ?', args: [n] })),
  id.map((n) => ({ sql: 'SELECT id, name FROM items WHERE name >= ? ORDER BY name LIMIT 30', args: [nameOf(n)] })),
  id.map((n) => ({ sql: 'SELECT name FROM links JOIN items ON id = dst WHERE src = ? ORDER BY note DESC', args: [n] })),
  id.map((n) => ({
    sql: 'SELECT sum(length(note)) AS n, avg(id) AS mean FROM items WHERE id BETWEEN ?1 AND ?1 + 2000',
    args: [n],
  })),
  id.map((n) => ({ sql: 'SELECT rowid FROM words WHERE words MATCH ? LIMIT 40', args: [`"m_${Math.abs(n)}"`] })),
  id.map((n) => ({ sql: 'SELECT substr(bytes, ?, 9) AS part FROM blobs WHERE id = 20000', args: [n] })),
);

test('the drivers agree, with concurrent batches over a cache of two blocks', async () => {
  const native = await open(openStore(folder));
  const request = await bucketOver(folder, { cacheBytes: 2 * BLOCK_SIZE });
  const batches = fc.array(fc.array(statement, { maxLength: 8 }), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(batches, async (all) => {
    const ranged = await Promise.all(all.map(async (batch) => (await open(request())).sql.batch(batch)));
    expect(ranged).toStrictEqual(await Promise.all(all.map((batch) => native.sql.batch(batch))));
  });
  await fc.assert(property, { seed: 2, numRuns: 25 });
});

describe('ranged reads', () => {
  const real = objectsAt(folder);
  /** Makes the first `times` reads of blocks go wrong. */
  function faulty(fault, times) {
    let left = times;
    const range = async (key, offset, length) => {
      const part = await real.range(key, offset, length);
      return left-- > 0 ? fault(part) : part;
    };
    return { range };
  }
  const faults = {
    fails: () => Promise.reject(new Error('internal error')),
    stalls: () => new Promise(() => {}),
    'comes back short': ({ bytes, size }) => ({ bytes: bytes.subarray(1), size }),
    'comes back garbled': ({ bytes, size }) => ({ bytes: bytes.map((byte) => byte ^ 1), size }),
  };

  test.concurrent.each(Object.entries(faults))(
    'a read that %s is made again, and poisons nothing',
    async (name, fault) => {
      const request = await bucketOver(folder, name === 'stalls' ? { timeoutMs: 400 } : {});
      expect(await nameIn(request(faulty(fault, 2)), 3000)).toBe(nameOf(3000));
      await expect(nameIn(request(faulty(fault, Infinity)), 9000)).rejects.toThrow(
        /Storage failed 4 times|fails its checksum/,
      );
      expect(await nameIn(request(), 9000)).toBe(nameOf(9000));
    },
  );

  test('a look-up costs one read after the guide, and none when warm', async () => {
    const request = await bucketOver(folder);
    await open(request());
    const [cold, warm] = [request(), request()];
    await nameIn(cold, 4000);
    await nameIn(warm, 4000);
    expect(cold.usage.bytes).toBeLessThan(BLOCK_SIZE + 1000);
    expect(warm.usage.bytes).toBeLessThan(1000);
  });

  test('concurrent cold requests fetch each block once', async () => {
    const request = await bucketOver(folder);
    const offsets = [];
    const range = (key, offset, length) => offsets.push(offset) && real.range(key, offset, length);
    await Promise.all(Array.from({ length: 30 }, (_, i) => nameIn(request({ range }), 1000 + (i % 2) * 9000)));
    expect(offsets).toHaveLength(2);
  });

  test('a scan reads ahead', async () => {
    const store = (await bucketOver(folder))();
    await query((await open(store)).sql, 'SELECT sum(length(note)) FROM items');
    expect(store.usage.bytes / BLOCK_SIZE).toBeGreaterThan(25);
    expect(store.usage.reads).toBeLessThan(10);
  });

  test('near blocks share a read of at most 1 MB', () => {
    expect(mergeRanges([9, 1, 4, 1, 8])).toEqual([
      [1, 4],
      [8, 9],
    ]);
    expect(mergeRanges(Array.from({ length: 20 }, (_, i) => i)).map(({ length }) => length)).toEqual([16, 4]);
  });

  test.each([
    [{ requestReads: 5 }, /reached its limit of 5 reads/],
    [{ requestBytes: 2 ** 20 }, /reached its limit of 1 MB read/],
    [{ pinnedBytes: 2 ** 20 }, /needs more than 1 MB of the snapshot at once/],
  ])('past %o a request fails clearly, and the next one works', async (limits, message) => {
    const request = await bucketOver(folder, limits);
    const scan = query((await open(request())).sql, 'SELECT sum(length(note)) FROM items');
    await expect(scan).rejects.toMatchObject({ kind: 'unavailable', message: expect.stringMatching(message) });
    expect(await nameIn(request(), ITEMS - 1)).toBe(nameOf(ITEMS - 1));
  });

  test('a wide batch stays within the budget for pins', async () => {
    const { sql } = await open((await bucketOver(folder, { pinnedBytes: 2 ** 19, cacheBytes: 1 }))());
    const ids = Array.from({ length: 120 }, (_, i) => i * 100);
    const rows = await queryEach(
      sql,
      NAME,
      ids.map((each) => [each]),
    );
    expect(rows.map(([{ name }]) => name)).toEqual(ids.map(nameOf));
  });

  test('long statements that do not fit the budget together take turns', async () => {
    const request = await bucketOver(folder, { pinnedBytes: 2 ** 20, cacheBytes: 1 });
    const scan = 'SELECT count(note) AS n FROM items WHERE id BETWEEN ?1 AND ?1 + 2999';
    const starts = [[0], [3000], [6000], [9000]];
    const answers = await Promise.all(starts.map(async () => queryEach((await open(request())).sql, scan, starts)));
    expect(answers.flat(2)).toEqual(Array(16).fill({ n: 3000 }));
  });

  test('more snapshots than connections all answer', async () => {
    const many = scratch();
    const planes = Array.from({ length: 18 }, (_, i) => `p${i}`);
    for (const plane of planes) await publish(many, { plane });
    const store = (await bucketOver(many))();
    for (const plane of [...planes, ...planes]) {
      const { sql } = await open(store, undefined, plane);
      expect(await query(sql, "SELECT value ->> '$' AS plane FROM meta WHERE key = 'plane'")).toEqual([{ plane }]);
    }
  });

  test('the edge cache spares storage, and is not believed when it is wrong', async () => {
    const kept = new Map();
    const edgeCache = { get: async (key) => kept.get(key), put: (key, bytes) => kept.set(key, bytes) };
    const ask = async (objects) => nameIn((await bucketOver(folder))(objects, edgeCache), 2000);
    await ask({});
    expect(await ask({ range: faults.fails })).toBe(nameOf(2000));
    for (const bytes of kept.values()) bytes[100] ^= 1;
    expect(await ask({})).toBe(nameOf(2000));
  });
});
