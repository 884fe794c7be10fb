import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { updateCatalog } from '../../builder/publish/store.ts';
import { openStore } from '../../builder/store/location.ts';
import { catalogAt } from '../publish/support.ts';
import { edgeplane } from '../support/cli.ts';
import { askText } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { FORGE_TOKEN, startForge } from './forge.ts';

const forge = await startForge();
const HOSTS = {
  GITHUB_SERVER_URL: forge.url,
  GITHUB_TOKEN: FORGE_TOKEN,
  CI_SERVER_URL: forge.url,
  GITLAB_TOKEN: FORGE_TOKEN,
};

/** `said` has what became of each repository, by its name in the report. */
async function sync(store, args, env = HOSTS) {
  const { status, stdout, stderr } = await edgeplane(['sync', '--json', '--store', store, ...args], { env });
  const { repositories: rows = [], index } = JSON.parse(stdout || '{}');
  return { status, stderr, rows, index, said: Object.fromEntries(rows.map((row) => [row.repository, row.status])) };
}

const freshIn = async (store) => [...(await openStore(store).index()).fresh.keys()];

function listOf(content) {
  const file = join(scratch(), 'repositories.txt');
  writeFileSync(file, typeof content === 'function' ? content(join(file, '..')) : content);
  return file;
}

describe('a list', () => {
  const [one, two, three] = ['one', 'two', 'with space'].map((name) =>
    repository({ 'a.txt': `text of ${name}` }, name),
  );

  test('with a BOM, CRLF, comments, quotes and empty lines is published, and then only what has moved', async () => {
    const lines = (dir) => [
      '\uFEFF# Ours',
      `${relative(dir, one.dir)}  # by a relative path`,
      '',
      `  file://${two.dir}  `,
      `"${three.dir}"`,
      `${one.dir}/`,
    ];
    const [store, list] = [scratch(), listOf((dir) => lines(dir).join('\r\n'))];
    const first = await sync(store, [list]);
    expect(first, first.stderr).toMatchObject({ status: 0, index: { planes: 3 } });
    expect(first.rows.map(({ status }) => status)).toEqual(['published', 'published', 'published', 'skipped']);
    expect(await freshIn(store)).toEqual(['one', 'two', 'with space']);

    const commit = two.commit({ 'a.txt': 'moved on' });
    const planned = await sync(store, [list, '--dry-run']);
    expect([planned.rows[1].status, (await catalogAt(store, 'two')).snapshots.length]).toEqual(['moved', 1]);
    const second = await sync(store, [list]);
    expect(second.rows.slice(0, 3)).toMatchObject([
      { status: 'unchanged' },
      { status: 'published', plane: 'two', ref: 'main', commit },
      { status: 'unchanged' },
    ]);
    expect([second.index.read, await freshIn(store)]).toEqual([1, ['one', 'two', 'with space']]);
    expect(await askText({ store }, 'grep', { pattern: 'moved on' })).toMatch(/found in 1 plane of 3\nin two /);
    expect((await sync(store, [list])).index).toMatchObject({ read: 0, written: 0 });
  });

  test('in UTF-16 is read, and one that is empty or missing is refused by name', async () => {
    const store = join(scratch(), 'store');
    const wide = await sync(store, [listOf(Buffer.from(`\uFEFF${one.dir}\r\n`, 'utf16le')), '--dry-run']);
    expect(wide.said).toEqual({ [one.dir]: 'moved' });
    for (const [args, words] of [
      [[listOf('# nothing\n\n')], 'names no repository'],
      [[join(store, 'none.txt')], 'none.txt could not be read'],
      [[], 'Say what to sync'],
      [[listOf(one.dir), '--shard', '0/2'], 'with I from 1 to N'],
    ])
      expect(await sync(store, args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
    expect(existsSync(store)).toBe(false);
  });

  test('a repository that fails costs only itself and shows no password, and answers name its empty plane', async () => {
    const settings = repository({ 'edgeplane.toml': 'not = [toml' }, 'settings');
    const secret = forge.url.replace('//', '//me:hunter2@');
    const lines = [join(scratch(), 'gone'), `${secret}/acme/none.git`, settings.dir, repository().dir, one.dir];
    const store = scratch();
    const { status, stdout } = await edgeplane(['sync', listOf(lines.join('\n')), '--store', store]);
    expect([status, stdout]).toEqual([1, expect.stringContaining('1 published, 1 skipped, 3 failed')]);
    expect(stdout).toMatch(/failed .*gone does not exist\nfailed .*none.git .*\nfailed .*edgeplane.toml/);
    expect(stdout).not.toContain('hunter2');
    expect(await freshIn(store)).toEqual(['one']);
    expect(await askText({ store }, 'grep', { pattern: 'text of' })).toMatch(
      /in one .*plane settings .*no snapshot yet/s,
    );
  });

  test('one that takes too long is stopped', async () => {
    const { status, rows } = await sync(scratch(), [listOf(one.dir), '--timeout', '0s']);
    expect([status, rows]).toMatchObject([1, [{ status: 'failed', reason: 'its digest was stopped after 0 s' }]]);
  });

  test('a plain folder, and two repositories of one name, get a plane each', async () => {
    const plain = join(scratch(), 'plain');
    writeFiles(plain, { 'a.txt': 'plain' });
    const twins = ['left', 'right'].map((text) => repository({ 'a.txt': text }, 'api').dir);
    const [store, list] = [scratch(), listOf([plain, ...twins].join('\n'))];
    const planes = (await sync(store, [list])).rows.map(({ plane }) => plane);
    expect(planes).toEqual(['plain', 'api', expect.stringMatching(/-api$/)]);
    const reversed = await sync(store, [listOf([...twins.toReversed(), plain].join('\n'))]);
    expect(reversed.rows.map(({ plane }) => plane)).toEqual(planes.toReversed());
  });
});

describe('an organisation', () => {
  const create = (path, more) => forge.create(path, { 'a.txt': path }, more);
  const live = ['a', 'b', 'c', 'd'].map((name) => create(`acme/${name}`));
  create('acme/old', { archived: true });
  create('acme/copy', { fork: true });
  const store = scratch();

  test('shards that run at once cover each repository once, over several pages of the listing', async () => {
    const shards = await Promise.all(
      ['1/3', '2/3', '3/3'].map((shard) => sync(store, ['--github', 'acme', '--shard', shard])),
    );
    expect(shards.map(({ status, stderr }) => [status, stderr.replace(/.*\n/g, '')])).toEqual(Array(3).fill([0, '']));
    expect(shards.flatMap(({ rows }) => rows.map((row) => `${row.repository} ${row.status}`)).sort()).toEqual([
      'acme/a published',
      'acme/b published',
      'acme/c published',
      'acme/copy skipped',
      'acme/d published',
      'acme/old skipped',
    ]);
    expect(shards.filter(({ rows }) => rows.length).length).toBeGreaterThan(1);
    expect(await freshIn(store)).toEqual(['a', 'b', 'c', 'd']);
  });

  test('a renamed repository keeps its plane, its heir gets another, and one that cannot be fetched keeps its snapshot', async () => {
    live[0].path = 'acme/renamed';
    live[0].commit({ 'a.txt': 'renamed' });
    live[1].broken = true;
    create('acme/a');
    const { status, rows } = await sync(store, ['--github', `${forge.url}/acme`]);
    expect([status, ...rows.filter((row) => !['unchanged', 'skipped'].includes(row.status))]).toMatchObject([
      1,
      { repository: 'acme/renamed', plane: 'a', status: 'published' },
      { repository: 'acme/b', plane: 'b', status: 'failed' },
      { repository: 'acme/a', plane: 'acme-a', status: 'published' },
    ]);
    expect(await freshIn(store)).toEqual(['a', 'acme-a', 'b', 'c', 'd']);
  });

  test('a tag and a renamed default branch are taken up', async () => {
    live[2].git('tag', 'v1');
    live[3].git('branch', '-m', 'trunk');
    expect((await sync(store, ['--github', 'acme'])).said).toMatchObject({ 'acme/c': 'unchanged' });
    expect((await catalogAt(store, 'c')).tags).toMatchObject([{ name: 'v1' }]);
    expect((await catalogAt(store, 'd')).defaultRef).toBe('trunk');
  });

  test('a plane from before owners were recorded is known by its commits, and gets its owner', async () => {
    await updateCatalog(store, 'c', (catalog) => ({ ...catalog, owner: undefined }));
    rmSync(join(store, 'repositories'), { recursive: true });
    expect((await sync(store, ['--github', 'acme'])).rows).toContainEqual(
      expect.objectContaining({ repository: 'acme/c', plane: 'c', status: 'published' }),
    );
    expect((await catalogAt(store, 'c')).owner.id).toBe(`${forge.url}#${live[2].id}`);
  });

  test('a listing that fails changes nothing, and names the token', async () => {
    const { status, stderr } = await sync(store, ['--github', 'acme'], { ...HOSTS, GITHUB_TOKEN: '' });
    expect([status, stderr]).toEqual([1, expect.stringContaining('that GITHUB_TOKEN may read it')]);
  });

  test("a GitLab group's projects and those of its subgroups are published", async () => {
    for (const path of ['shop/site', 'shop/web/site']) create(path);
    const { rows } = await sync(scratch(), ['--gitlab', 'shop']);
    expect(rows).toMatchObject([
      { plane: 'site', status: 'published' },
      { plane: 'shop-web-site', status: 'published' },
    ]);
  });
});
