import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { sha256Of } from '../../builder/common/checksums.ts';
import { query } from '../../src/format/sql.ts';
import { commitsById, commitsByPrefix, newestRefs } from '../../src/snapshot/git/commits.ts';
import { readMessages } from '../../src/snapshot/git/messages.ts';
import { pastNames, readOutlines } from '../../src/snapshot/git/outlines.ts';
import { changesOf, commitsChanging, treeAt } from '../../src/snapshot/git/trees.ts';
import { originalBytes, readTexts, readVersions } from '../../src/snapshot/git/versions.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { TOKENS } from '../support/secrets.ts';
import { historyIn } from './support.ts';

const source = (n) => [1, 2, 3, 4, 5, n].map((i, at) => `export function f${at}() {\n  return ${i};\n}\n`).join('');
const utf16 = (text) => Buffer.from(`\uFEFF${text}\n`, 'utf16le');

/** All that the readers give of a history, with each version's content in place of its number. */
async function readAll(report) {
  const history = await historyIn(report);
  const { graph, meta, snapshot } = history;
  await graph.load();
  const commits = await commitsById(history, [...Array(graph.size).keys()]);
  const trees = await Promise.all(commits.map((commit) => treeAt(history, commit)));
  const ids = [...new Set(trees.flatMap((tree) => [...tree.values()]))];
  const versions = await readVersions(history, ids);
  const [textOf, outlineOf] = [await readTexts(history, versions), await readOutlines(history, ids)];
  const contents = new Map();
  for (const version of versions) {
    const { id, run, slot, ...rest } = version;
    contents.set(id, [rest, textOf(id), outlineOf(id), await originalBytes(snapshot, version, textOf(id))]);
  }
  const paths = [...new Set(trees.flatMap((tree) => [...tree.keys()]))];
  const plain = ({ epoch, position, ...commit }) => ({ ...commit, parents: graph.parents(commit.id) });
  const refs = [...(await newestRefs(history, 'branch', 9)), ...(await newestRefs(history, 'tag', 9))];
  const shas = commits.map(({ sha }) => sha);
  return {
    meta,
    commits: commits.map((commit) => [plain(commit), graph.time(commit.id)]),
    messages: [...commits.keys()].map(await readMessages(history, [...commits.keys()])),
    bySha: (await commitsByPrefix(history, shas)).flat().map(plain),
    refs: refs.map(({ name, commit }) => [name, commit.sha]),
    trees: trees.map((tree) => [...tree].map(([path, id]) => [path, contents.get(id)])),
    changes: (await changesOf(history, paths)).map((all) =>
      all.map(([commit, id, before, other]) => [commit, [id, ...before].map((one) => contents.get(one)), other]),
    ),
    changing: await commitsChanging(history, ['src', 'notes.txt']),
    topics: await query(snapshot.sql, 'SELECT shelf, hex(postings) FROM git_topics'),
    names: await pastNames(history, 'f5'),
  };
}

/** Digests into `store`, checks the history against a fresh digest's, and gives the rows of some tables. */
async function digestAgain(dir, store, options = {}) {
  const report = await digestDir(dir, { store, plane: 'app', ...options });
  expect(await readAll(report)).toEqual(await readAll(await digestDir(dir, { plane: 'app', ...options })));
  const { sql } = (await historyIn(report)).snapshot;
  const rows = async (table) => (await query(sql, `SELECT * FROM ${table}`)).map((row) => JSON.stringify(row));
  const tables = ['commits', 'paths', 'versions', 'texts'];
  return Object.fromEntries(await Promise.all(tables.map(async (name) => [name, await rows(`git_${name}`)])));
}

/** For each table, how many of its former rows were changed or removed. */
const changed = (before, after) =>
  Object.fromEntries(
    Object.keys(before).map((name) => [name, before[name].filter((row) => !after[name].includes(row)).length]),
  );

test('a history over a base reads as a fresh one, and keeps its rows, as commits and branches come and go', async () => {
  const repo = repository({ 'src/a.ts': source(0), 'src/b.ts': source(10), 'notes.txt': utf16('first') });
  // These commits are older than most of the base's, and only one of them has a ref yet.
  const [merged, late, gone] = ['src/b.ts', 'src/b.ts', 'gone.ts'].map((path, i) => {
    repo.git('checkout', '-q', '--detach', 'main');
    return repo.commit({ [path]: source(30 + i) });
  });
  repo.git('branch', 'gone', gone);
  repo.git('checkout', '-q', 'main');
  for (let n = 1; n < 6; n++) repo.commit({ 'src/a.ts': source(n), 'notes.txt': utf16(n) });
  repo.git('tag', 'v1', 'HEAD~2');
  const store = scratch();
  const first = await digestAgain(repo.dir, store);
  const step = async () => changed(first, await digestAgain(repo.dir, store));

  repo.commit({ 'src/a.ts': source(6), 'src/0.ts': source(20) });
  expect(await step()).toEqual({ commits: 0, paths: 1, versions: 1, texts: 1 });
  repo.git('merge', '-q', '--no-edit', merged);
  repo.git('branch', 'late', late);
  expect(await step()).toEqual({ commits: 0, paths: 2, versions: 2, texts: 1 });
  repo.git('branch', '-D', 'gone');
  repo.commit({ 'src/0.ts': null, 'src/moved.ts': source(20) });
  expect(await step()).toEqual({ commits: 1, paths: 3, versions: 3, texts: 2 });
});

test('the budget drops the oldest text, and the cut of a shallow clone moves, while other versions keep their rows', async () => {
  const repo = repository({ 'src/a.ts': source(0), 'src/b.ts': source(10), 'notes.txt': 'notes\n' });
  for (let n = 1; n < 5; n++) repo.commit({ 'src/a.ts': source(n) });
  const [store, options] = [scratch(), { historyText: 2 * source(0).length }];
  const cloned = () => {
    const dir = scratch();
    repo.git('clone', '-q', '--depth=4', pathToFileURL(repo.dir).href, dir);
    return dir;
  };
  const before = await digestAgain(cloned(), store, options);
  repo.commit({ 'src/a.ts': source(5) });
  const after = await digestAgain(cloned(), store, options);
  const others = ({ versions }) => versions.filter((row) => /b\.ts|notes/.test(row));
  expect(others(before)).toHaveLength(2);
  expect(others(after)).toEqual(others(before));
  expect(after.versions).toHaveLength(5);
});

test('a run is not rebuilt from the cached text of a version that is newly withheld', async () => {
  const repo = repository({ 'notes.txt': 'an older file of this name\n' });
  repo.commit({ 'notes.txt': null });
  for (const n of [1, 2]) repo.commit({ 'notes.txt': `A=hunter2-of-some-length-${n}\n` });
  const store = scratch();
  expect(JSON.stringify(await readAll(await digestDir(repo.dir, { store })))).toContain('hunter2');
  repo.commit({ 'notes.txt': null, '.env': 'A=hunter2-of-some-length-2\n' });
  const all = JSON.stringify(await readAll(await digestDir(repo.dir, { store })));
  expect(all).toContain('an older file');
  expect(all).not.toContain('hunter2');
});

test("a large file's runs keep their bounds and their pages while the budget takes its oldest versions", async () => {
  const lines = Array.from({ length: 14_000 }, (_, i) => sha256Of(`${i}`));
  const lock = (n) => lines.with(n, sha256Of(`edit ${n}`)).join('\n');
  const repo = repository({ 'deps.lock': lock(0), 'notes.txt': 'notes\n' });
  for (let n = 1; n < 22; n++) repo.commit({ 'deps.lock': lock(n) });
  const [store, options] = [scratch(), { historyText: 20.5 * lock(0).length, plane: 'app' }];
  await digestDir(repo.dir, { store, ...options });
  // Each of these makes the budget drop one version of the lock file.
  for (const n of [1, 2, 3]) {
    repo.commit({ 'notes.txt': `${n}\n`.repeat(lock(0).length / 2) });
    const { snapshot } = await digestDir(repo.dir, { store, ...options });
    // The file alone takes 500 KB, deflated.
    expect(snapshot.size).toBeLessThan(100_000);
  }
  await digestAgain(repo.dir, store, options);
});

test('a commit that is behind the default branch shares what is cached of past versions', async () => {
  const repo = repository({ 'src/a.ts': source(0) });
  for (let n = 1; n < 5; n++) repo.commit({ 'src/a.ts': source(n) });
  const store = scratch();
  await digestDir(repo.dir, { store });
  // Only the cache has this version now.
  const oid = repo.git('rev-parse', 'HEAD~4:src/a.ts');
  rmSync(join(repo.dir, '.git/objects', oid.slice(0, 2), oid.slice(2)));
  const { history } = await digestDir(repo.dir, { store, rev: 'HEAD~1' });
  expect(history.storedVersions).toBe(4);
});

test('what commits said of files follows new commits, renames, deletions and a force-push', async () => {
  const repo = repository({ 'src/a.ts': source(0), 'src/b.ts': source(10) });
  repo.commit({ 'src/a.ts': source(1) }, `Round the totals with ${TOKENS.npm}`);
  repo.commit({ 'src/a.ts': source(2), 'src/b.ts': source(11) }, 'Print the receipts');
  const store = scratch();
  await digestAgain(repo.dir, store);
  const edits = [{ 'src/b.ts': source(12) }, { 'src/a.ts': null, 'src/c.ts': source(2) }, { 'src/b.ts': null }];
  for (const [i, edit] of edits.entries()) {
    repo.commit(edit, `Mend ${['rounding', 'names', 'waste'][i]}`);
    await digestAgain(repo.dir, store);
  }
  repo.git('reset', '-q', '--hard', 'HEAD~4');
  await digestAgain(repo.dir, store);
});
