import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { publish } from '../../builder/publish/publish.ts';
import { repairCatalog, updateCatalog } from '../../builder/publish/store.ts';
import { verify } from '../../builder/publish/verify.ts';
import { openFile } from '../../builder/store/libsql.ts';
import { objectsAt } from '../../builder/store/location.ts';
import { formatReport } from '../../cli/digest/report.ts';
import { query } from '../../src/format/sql.ts';
import { flipBit } from '../store/fixture.ts';
import { edgeplane } from '../support/cli.ts';
import { askText, digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import { catalogAt, pruneAt, publishTo } from './support.ts';

const NOW = { keep: 0, graceMs: 0 };

/** A repository that is digested as CI does it: one cache, and a new store folder each time. */
function job(files = {}, options = {}) {
  const [repo, cache] = [repository({ 'note.txt': 'one\n', ...files }), scratch()];
  const digest = (more = {}) => digestDir(repo.dir, { cache, ...options, ...more });
  const push = (changes, more = {}) => {
    repo.commit(changes);
    return digest(more);
  };
  return { repo, cache, digest, push };
}

function copyOf(folder) {
  const copy = scratch();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

const noise = (bytes) => randomBytes(bytes).toString('hex').replace(/.{8}/g, '$& ');
const faultsOf = async (store) => (await verify(objectsAt(store), 'app')).faults;
const databasesIn = (store) => readdirSync(join(store, 'snapshots/app')).filter((name) => name.endsWith('.db'));

const main = job();
const first = await main.digest();
const second = await main.push({ 'note.txt': 'two\n' });
const third = await main.push({ 'note.txt': 'three\n' });

describe('a digest', () => {
  test('patches the base that the cache keeps, and says so', async () => {
    expect(formatReport(first)).toContain('ran cold: the cache holds no base yet');
    expect(formatReport(third)).toContain(`incremental, from commit ${first.commit.slice(0, 12)}`);
    expect([second, third].map(({ snapshot }) => snapshot.base.key)).toEqual([first.snapshot.key, first.snapshot.key]);
    expect((await catalogAt(third.store)).snapshots.map(({ commit }) => commit)).toEqual([third.commit]);
    const worker = await startWorker(third.store);
    const text = await askText(third, 'grep', { pattern: 'three' });
    expect(text).toContain('note.txt');
    expect(await worker.ask('app', 'grep', { pattern: 'three' }, { format: 'text' })).toBe(text);
  });

  test("of the base's own commit stores that base again", async () => {
    const { digest } = job();
    const [cold, again] = [await digest(), await digest()];
    expect([again.reuse.base, again.snapshot.key]).toEqual([cold.commit, cold.snapshot.key]);
  });

  const fileOf = (cache, ending) =>
    join(
      cache,
      readdirSync(cache, { recursive: true, encoding: 'utf8' }).find((name) => name.endsWith(ending)),
    );
  test.each([
    ['is damaged', (cache) => flipBit(fileOf(cache, '.db'), 70_000), {}],
    ['is damaged', (cache) => flipBit(fileOf(cache, '.guide'), 30), {}],
    ['is damaged', (cache) => flipBit(fileOf(cache, '.prints'), 30), {}],
    ['is missing', (cache) => rmSync(fileOf(cache, '.prints')), {}],
    ['is damaged', (cache) => flipBit(fileOf(cache, 'base.json'), 30), {}],
    ['is missing', (cache) => rmSync(fileOf(cache, '.db')), {}],
    ['--history-text', () => {}, { historyText: 0 }],
    ['--rebuild', () => {}, { rebuild: true }],
  ])('runs cold, and says "%s" (%#)', async (reason, damage, options) => {
    const cache = copyOf(main.cache);
    damage(cache);
    const { reuse, snapshot } = await main.digest({ cache, ...options });
    expect([reuse.cold, snapshot.base]).toEqual([expect.stringContaining(reason), undefined]);
  });

  test('writes a new base when the patch is large, and the next commit patches that', async () => {
    const { digest, push } = job();
    await digest();
    const grown = await push({ 'noise.txt': noise(600_000) });
    expect([grown.reuse.whole, grown.snapshot.base]).toEqual([expect.stringContaining('% of the base'), undefined]);
    expect((await push({ 'note.txt': 'two\n' })).snapshot.base.key).toBe(grown.snapshot.key);
  });

  test('writes a new base once a patch costs more than the base and its patches have on average', async () => {
    const { cache, digest, push, repo } = job();
    const { size } = (await digest()).snapshot;
    const young = copyOf(cache);
    for (const note of ['a', 'b', 'c', 'd', 'e']) await push({ 'note.txt': note });
    repo.commit({ 'noise.txt': noise(60_000) });
    const [early, late] = [await digest({ cache: young }), await digest()];
    expect([early.reuse.whole, early.snapshot.size > size / 5]).toEqual([undefined, true]);
    expect(late.reuse.whole).toMatch(/more than 1\d% of the base/);
  });

  test('mends a base that was damaged in its store', async () => {
    const store = scratch();
    flipBit(join(store, (await main.digest({ store })).snapshot.base.key), 70_000);
    await main.digest({ store });
    expect(await faultsOf(store)).toEqual([]);
  });
});

describe('text that must not live on', () => {
  const KUSTOMIZATION = 'secretGenerator:\n  - name: db\n    files: [word.txt]\n';
  test.each([
    ['listed', { 'edgeplane.toml': '[secrets]\nwithhold = ["word.txt"]' }, 'other settings'],
    ['made a Secret', { 'kustomization.yaml': KUSTOMIZATION }, 'word.txt is newly withheld'],
    ['deleted, and made a Secret', { 'word.txt': null, 'kustomization.yaml': KUSTOMIZATION }, 'newly withheld'],
    ['renamed', { 'word.txt': null, '.env': 'open sesame, says the thief\n' }, '.env is newly withheld'],
    ['redacted', { 'word.txt': 'postgres://app:0pen5esame@db.internal/app\n' }, 'word.txt is newly redacted'],
  ])('a file that is %s ends its base', async (_, changes, reason) => {
    const { digest, push } = job({ 'word.txt': 'open sesame, says the thief\n' });
    await digest();
    const { reuse, snapshot } = await push(changes);
    expect([reuse.cold ?? reuse.whole, snapshot.base]).toEqual([expect.stringContaining(reason), undefined]);
  });

  test('an edit of a file that was withheld all along keeps the base', async () => {
    const { digest, push } = job({ '.env': 'WORD=open sesame\n' });
    const cold = await digest();
    expect((await push({ '.env': 'WORD=close sesame\n' })).snapshot.base.key).toBe(cold.snapshot.key);
  });

  test('a force-push ends the base, which prune then deletes with its patches', async () => {
    const { repo, push } = job();
    const to = scratch();
    const leaked = await push({ 'leak.txt': 'open sesame\n' });
    const later = await push({ 'note.txt': 'two\n' });
    await publishTo(to, later);
    repo.git('checkout', '-q', '-b', 'topic', 'HEAD~2');
    // This branch outlives the force-push, so it must not share a base that has the leak.
    const topic = await push({ 'topic.txt': 'a' });
    expect([later.snapshot.base.key, topic.reuse.whole]).toEqual([
      leaked.snapshot.key,
      expect.stringContaining('does not contain'),
    ]);
    await publishTo(to, topic, { as: 'pull/1' });
    repo.git('checkout', '-q', '-B', 'main', 'main~2');
    const rewritten = await push({ 'note.txt': 'three\n' });
    expect(rewritten.reuse.whole).toContain(`the base holds commit ${leaked.commit.slice(0, 12)}`);
    await publishTo(to, rewritten, { force: true });
    await pruneAt(to, { graceMs: 0 });
    expect(
      databasesIn(to)
        .map((name) => name.slice(0, 40))
        .sort(),
    ).toEqual([topic.commit, rewritten.commit].sort());
  });

  test("a pull request patches its target's base, until a branch that the base holds is taken back", async () => {
    const { repo, digest, push } = job();
    repo.git('checkout', '-q', '-b', 'oops');
    const oops = repo.commit({ 'leak.txt': 'open sesame\n' });
    repo.git('checkout', '-q', 'main');
    const target = await digest();
    repo.git('checkout', '-q', '-b', 'topic');
    expect((await push({ 'topic.txt': 'a' })).snapshot.base.key).toBe(target.snapshot.key);
    repo.git('branch', '-D', 'oops');
    const own = await digest();
    expect(own.reuse.whole).toContain(oops.slice(0, 12));
    expect((await push({ 'topic.txt': 'b' })).snapshot.base.key).toBe(own.snapshot.key);
    repo.git('checkout', '-q', 'main');
    expect((await push({ 'note.txt': 'two\n' })).reuse.base).toBe(target.commit);
  });
});

describe('a store', () => {
  test('is sent a base once, and keeps it until its last patch is dropped', async () => {
    const to = scratch();
    await publishTo(to, first);
    expect(await publishTo(to, second)).toMatchObject({ uploaded: true, base: { uploaded: false } });
    await publishTo(to, third);
    expect((await pruneAt(to, NOW)).bases).toMatchObject([{ key: first.snapshot.key, patches: 1 }]);
    expect((await pruneAt(to, NOW)).deleted).toEqual([]);
    expect(await verify(objectsAt(to), 'app')).toMatchObject({ snapshots: 1, faults: [], unlisted: 0 });
    await publishTo(to, await main.digest({ cache: scratch() }));
    await pruneAt(to, NOW);
    expect(databasesIn(to)).toHaveLength(1);
    expect((await publishTo(to, second, { as: 'old' })).base).toMatchObject({
      uploaded: true,
      key: expect.stringMatching(/\.2\.db$/),
    });
    expect(await faultsOf(to)).toEqual([]);
  });

  test('is sent the base again if a prune takes it in the middle of a publish', async () => {
    const to = scratch();
    await publishTo(to, first);
    const pruned = copyOf(to);
    await updateCatalog(pruned, 'app', (catalog) => ({ ...catalog, refs: [], defaultRef: '' }));
    await pruneAt(pruned, NOW);
    let raced = false;
    // The patch is being read, so the publish has seen the base there already.
    const progress = () => {
      if (raced) return;
      raced = true;
      cpSync(join(pruned, 'catalogs'), join(to, 'catalogs'), { recursive: true });
      rmSync(join(to, first.snapshot.key));
    };
    const catalog = await catalogAt(second.store);
    const { base } = await publish({ from: second.store, to, catalog, dir: scratch(), env: {}, progress });
    expect([base.uploaded, existsSync(join(to, first.snapshot.key)), await faultsOf(to)]).toEqual([true, false, []]);
  });

  test.each([true, false])('gets its patches back from verify --repair (with a backup: %s)', async (hasBackup) => {
    const to = scratch();
    for (const each of [second, third]) await publishTo(to, each);
    writeFileSync(join(to, 'catalogs/app.json'), '{');
    if (!hasBackup) rmSync(join(to, 'backups'), { recursive: true });
    await repairCatalog(to, 'app');
    expect(await faultsOf(to)).toEqual([]);
    expect((await catalogAt(to)).snapshots).toHaveLength(hasBackup ? 2 : 3);
    expect(await askText({ store: to, plane: 'app' }, 'grep', { pattern: 'three' })).toContain('note.txt');
  });

  test('exports a patched snapshot as one SQLite file', async () => {
    const out = join(scratch(), 'app.db');
    expect(await edgeplane(['export', 'sqlite', '--out', out, '--store', third.store])).toMatchObject({ status: 0 });
    const sql = await openFile(out);
    expect(await query(sql, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
    expect(await query(sql, "SELECT value ->> '$' AS sha FROM meta WHERE key = 'commit'")).toEqual([
      { sha: third.commit },
    ]);
    sql.close();
  });
});
