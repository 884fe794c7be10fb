import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addSnapshot, updateCatalog } from '../../builder/publish/store.ts';
import { objectsAt, openStore } from '../../builder/store/location.ts';
import { replaceIf } from '../../builder/store/lock.ts';
import { mirror } from '../../scripts/edge/mirror.ts';
import { catalogKey, guideKey, planeNameFault, planeOfKey } from '../../src/format/layout.ts';
import { narrowStore } from '../../src/store/narrow.ts';
import { scratch } from '../support/repository.ts';
import { bucketOver, flipBit, open, publish } from './fixture.ts';

const [A, B, C] = ['abcd1', 'abcd2', 'cccc3'].map((prefix) => prefix.padEnd(40, '0'));

describe('refs', async () => {
  const folder = scratch();
  const listed = await publish(folder, { commit: A, environments: ['prod', 'staging'] });
  await publish(folder, {
    commit: B,
    tags: [
      { name: 'v1', commit: A },
      { name: 'v9', commit: 'f'.repeat(40) },
    ],
  });
  const last = await publish(folder, { commit: C, ref: '__proto__', environments: ['staging'] });
  const store = openStore(folder);

  test.each([
    [undefined, C],
    ['HEAD', C],
    ['__proto__', C],
    ['main', B],
    ['refs/heads/main', B],
    ['v1', A],
    ['ABCD1', A],
    [B, B],
  ])('%s opens its commit', async (ref, commit) => {
    expect(await open(store, ref)).toMatchObject({ commit, meta: { commit } });
  });

  test.each([
    ['abcd', 'usage', /ambiguous/],
    ['v9', 'not-found', /no snapshot of the tag v9 \(commit ffffffffffff\)/],
    ['constructor', 'not-found', /no snapshot of "constructor"\. Its refs: __proto__, main/],
  ])('%s is refused', async (ref, kind, message) => {
    await expect(open(store, ref)).rejects.toMatchObject({ kind, message: expect.stringMatching(message) });
  });

  test('a listing outlives the next snapshot', async () => {
    expect((await store.catalog('app')).listings).toEqual([
      { environment: 'prod', snapshot: listed.key },
      { environment: 'staging', snapshot: last.key },
    ]);
  });
});

describe('plane names', () => {
  test.each(['', 'app_git', 'app_ops', '..', 'a\nb', ' a', 'x'.repeat(300)])('%j is refused', async (plane) => {
    await expect(updateCatalog(scratch(), plane, () => {})).rejects.toMatchObject({ kind: 'usage' });
  });

  test('any other is one file name, whatever the case of the file system', () => {
    const name = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ unit: fc.constantFrom(...'./\\~%aA2e') }));
    const property = fc.property(
      name.filter((each) => !planeNameFault(each)),
      (plane) => {
        expect(catalogKey(plane)).toMatch(/^catalogs\/[a-z0-9_~-][a-z0-9._~-]*\.json$/);
        expect(planeOfKey(catalogKey(plane))).toBe(plane);
      },
    );
    fc.assert(property, { seed: 2 });
  });

  test('one that looks like a path stays in the store', async () => {
    const parent = scratch();
    const folder = join(parent, 'a store?#%41');
    await publish(folder, { plane: '../../Up' });
    expect(readdirSync(parent)).toEqual(['a store?#%41']);
    expect(await openStore(folder).planes()).toEqual(['../../Up']);
    expect((await open(openStore(folder), undefined, '../../Up')).meta.plane).toBe('../../Up');
  });
});

test('reading creates nothing', async () => {
  const folder = join(scratch(), 'none');
  expect([await openStore(folder).planes(), await openStore(folder).catalog('app')]).toEqual([[], undefined]);
  expect(existsSync(folder)).toBe(false);
});

test.each([
  [() => '{"version', /catalogs\/app\.json is corrupt: it is not JSON/],
  [() => 'null', /is corrupt: it is not a catalog/],
  [(text) => text.replace('"version":1', '"version":2'), /has version 2, newer than/],
  [(text) => text.replace('"refs":[', '"refs":[7,'), /its refs are malformed/],
  [
    (text) => text.replace('"key":"snapshots/app/', '"key":"snapshots/app/../other/'),
    /a snapshot outside snapshots\/app\//,
  ],
])('a damaged catalog is refused by name and never overwritten (%#)', async (damage, message) => {
  const folder = scratch();
  await publish(folder);
  const file = join(folder, catalogKey('app'));
  const damaged = damage(readFileSync(file, 'utf8'));
  writeFileSync(file, damaged);
  await expect(openStore(folder).catalog('app')).rejects.toThrow(message);
  await expect(updateCatalog(folder, 'app', () => {})).rejects.toThrow(message);
  expect(readFileSync(file, 'utf8')).toBe(damaged);
});

test('a running reader notices a snapshot that is damaged later, and a new digest mends it', async () => {
  const folder = scratch();
  const { key } = await publish(folder);
  const store = openStore(folder);
  await open(store);
  flipBit(join(folder, key), 20_000);
  await expect(open(store)).rejects.toThrow(/fails its checksum/);
  expect((await publish(folder)).key).toBe(key);
  expect((await open(store)).meta.plane).toBe('app');
});

test('a large snapshot that was written to since it was stored is checked whole', async () => {
  const folder = scratch();
  const fill = (db) => db.run('CREATE TABLE padding AS SELECT zeroblob(34000000)');
  const { key } = await publish(folder, { fill });
  await open(openStore(folder));
  flipBit(join(folder, key), 30_000_000);
  await expect(open(openStore(folder))).rejects.toThrow(/block 457 fails its checksum/);
});

test('a file that is no snapshot leaves the store as it was', async () => {
  const folder = scratch();
  await publish(folder, { commit: A });
  const file = join(scratch(), 'draft.db');
  writeFileSync(file, 'half a file');
  await expect(
    addSnapshot(folder, { plane: 'app', file, commit: B, ref: { name: 'main', kind: 'branch' } }),
  ).rejects.toThrow();
  expect((await open(openStore(folder))).commit).toBe(A);
});

describe('writers', () => {
  const attach = (folder, name) => updateCatalog(folder, 'app', (catalog) => void catalog.attachments.push({ name }));
  const attached = async (folder) =>
    (await openStore(folder).catalog('app')).attachments.map(({ name }) => name).sort();

  test('twelve at once lose nothing', async () => {
    const folder = scratch();
    const names = [...'abcdefghijkl'];
    await Promise.all(names.map((name) => attach(folder, name)));
    expect(await attached(folder)).toEqual(names);
  });

  test('one that is killed while it holds the lock blocks nobody and changes nothing', async () => {
    const folder = scratch();
    await publish(folder, { commit: A });
    const script = `import { Folder } from './builder/store/folder.ts';
      const folder = new Folder(process.argv[1]);
      folder.get = () => process.kill(process.pid, 'SIGKILL');
      await folder.putIf('catalogs/app.json', new Uint8Array(3), undefined);`;
    await once(spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script, folder]), 'exit');
    expect(readdirSync(join(folder, 'catalogs/app.json.lock'))).toHaveLength(1);
    expect(await openStore(folder).planes()).toEqual(['app']);
    expect((await open(openStore(folder))).commit).toBe(A);
    await publish(folder, { commit: B });
    expect((await open(openStore(folder))).commit).toBe(B);
    expect([readdirSync(join(folder, 'catalogs')), readdirSync(join(folder, 'staging'))]).toEqual([['app.json'], []]);
  });

  test('one that stalls loses its lock in time, and then cannot write', async () => {
    const folder = scratch();
    const staged = join(folder, 'elsewhere', 'otherhost-1-x');
    mkdirSync(dirname(staged));
    writeFileSync(staged, 'late');
    const meanwhile = async () => Boolean(await attach(folder, 'second'));
    expect(await replaceIf(staged, objectsAt(folder).pathOf(catalogKey('app')), meanwhile)).toBe(false);
    expect(await attached(folder)).toEqual(['second']);
  });
});

test('a narrowed store hides other planes and reads each catalog once', async () => {
  const folder = scratch();
  await publish(folder, { commit: A });
  await publish(folder, { plane: 'secret' });
  const store = narrowStore(openStore(folder), ['app', 'absent']);
  expect([await store.planes(), await store.catalog('secret'), (await open(store)).commit]).toEqual([
    ['app'],
    undefined,
    A,
  ]);
  await publish(folder, { commit: B });
  expect([(await open(store)).commit, (await open(narrowStore(openStore(folder)))).commit]).toEqual([A, B]);
});

test('over a bucket, a request under way keeps its snapshot and the next gets the new one', async () => {
  const folder = scratch();
  await publish(folder, { commit: A });
  const request = await bucketOver(folder, { catalogMs: 0 });
  const underWay = narrowStore(request());
  await open(underWay);
  await publish(folder, { commit: B });
  expect([(await open(underWay)).commit, (await open(request())).commit]).toEqual([A, B]);
});

test('a mirror copies each catalog after its snapshots, and old snapshots may wait', async () => {
  const folder = scratch();
  const [old, head] = [await publish(folder, { commit: A }), await publish(folder, { commit: B })];
  const copies = [];
  const sync = mirror(
    folder,
    async (key, bytes) => void copies.push(bytes ? JSON.parse(Buffer.from(bytes)).snapshots : key),
  );
  for (const spareBytes of [0, Infinity, Infinity]) await sync(spareBytes);
  expect(copies).toEqual([head.key, guideKey(head), [head], old.key, guideKey(old), [old, head]]);
  await objectsAt(folder).delete(old.key);
  await sync();
  expect(copies.slice(6), 'what a prune deletes goes from the bucket too').toEqual([old.key]);
});
