import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { repairCatalog, updateCatalog } from '../../builder/publish/store.ts';
import { edgeplane } from '../support/cli.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { catalogAt, commitAt, pruneAt, publishTo } from './support.ts';

const repo = repository({ 'note.txt': 'one' });
repo.git('tag', 'v1');
const tagged = await digestDir(repo.dir);
repo.git('checkout', '-q', '--detach');
repo.commit({ 'note.txt': 'proposed' });
const pull = await digestDir(repo.dir);
repo.git('checkout', '-q', 'main');
repo.commit({ 'note.txt': 'two' });
const main = await digestDir(repo.dir);
const original = scratch();
await publishTo(original, tagged, { as: 'refs/tags/v1' });
await publishTo(original, pull, { as: 'pull/3' });
await publishTo(original, main);
await updateCatalog(original, 'app', (catalog) => ({ ...catalog, attachments: [{ name: 'web' }] }));

/** A copy of the store whose objects are years old, without these files. */
function without(...paths) {
  const to = scratch();
  cpSync(original, to, { recursive: true });
  for (const name of readdirSync(join(to, 'snapshots/app'))) utimesSync(join(to, 'snapshots/app', name), 1e9, 1e9);
  for (const path of paths) rmSync(join(to, path), { recursive: true });
  return to;
}

test('a corrupt catalog names the command that brings it back whole', async () => {
  const to = without();
  writeFileSync(join(to, 'catalogs/app.json'), '{');
  await expect(publishTo(to, main)).rejects.toThrow(/verify --repair/);
  expect(await edgeplane(['verify', '--repair', '--store', to])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('rebuilt'),
  });
  expect(await catalogAt(to)).toEqual(await catalogAt(original));
});

test('a deleted catalog comes back with the next publish', async () => {
  const to = without('catalogs');
  await publishTo(to, main);
  expect(await catalogAt(to)).toEqual(await catalogAt(original));
});

test('with no backup, the snapshots tell their own refs, and prune takes none of them', async () => {
  const to = without('catalogs', 'backups');
  await publishTo(to, main, { as: 'other' });
  expect((await pruneAt(to, { keep: 0 })).deleted).toEqual([]);
  const found = await Promise.all([undefined, 'v1', pull.commit].map((ref) => commitAt(to, ref)));
  expect(found).toEqual([main.commit, tagged.commit, pull.commit]);
});

test('a rebuild lists no damaged snapshot and none that prune dropped, and replaces no newer catalog', async () => {
  const damaged = without('catalogs', 'backups');
  truncateSync(join(damaged, main.snapshot.key), 100);
  await repairCatalog(damaged, 'app');
  expect([await commitAt(damaged, main.commit), await commitAt(damaged, 'v1')]).toEqual([undefined, tagged.commit]);

  const to = without();
  await pruneAt(to, { drop: [pull.commit] });
  rmSync(join(to, 'catalogs/app.json'));
  expect([await repairCatalog(to, 'app'), await commitAt(to, pull.commit)]).toEqual([true, undefined]);
  writeFileSync(join(to, 'catalogs/app.json'), '{"version":2}');
  expect(await repairCatalog(to, 'app')).toBe(false);
});

test('a plane that was removed starts afresh, whatever its backup says', async () => {
  const to = without('catalogs', 'snapshots');
  await publishTo(to, pull, { as: 'pull/1' });
  expect(await catalogAt(to)).toMatchObject({ refs: [{ name: 'pull/1' }], attachments: [], tags: [] });
});

test("first publishers do not take each other's uploads for a lost catalog", async () => {
  const to = scratch();
  await Promise.all([publishTo(to, main, { as: 'pull/1' }), publishTo(to, tagged, { as: 'pull/2' })]);
  expect((await catalogAt(to)).refs.map(({ name }) => name)).toEqual(['pull/1', 'pull/2']);
});

test('a catalog of format 1 is rebuilt with its snapshots, tags and default ref', async () => {
  const store = scratch();
  writeFiles(store, unzipSync(readFileSync(new URL('../fixtures/format-1/store.zip', import.meta.url))));
  const summary = async () => {
    const { snapshots, tags, defaultRef, refs } = await catalogAt(store, 'api');
    const entries = snapshots.map((entry) => ({ ...entry, storedAt: undefined }));
    return { entries, tags, head: refs.find(({ name }) => name === defaultRef) };
  };
  const before = await summary();
  rmSync(join(store, 'catalogs/api.json'));
  await repairCatalog(store, 'api');
  expect(await summary()).toEqual(before);
});
