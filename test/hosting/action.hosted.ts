import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { updateCatalog } from '../../builder/publish/store.ts';
import { catalogAt, commitAt, publishTo } from '../publish/support.ts';
import { askText, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { BUCKET, startMinio } from './minio.ts';
import { commentsApi, root, runAction } from './runner.ts';

await startMinio();
const store = `s3://${BUCKET}/action`;
const HOSTILE = '$(touch pwned)`touch${IFS}pwned`"';
const ODD_FILE = '```\n::error::@everyone <img src=x>.txt';

// A full page of other people's comments comes first, and one of them copies the report's marker.
const comments = Array.from({ length: 100 }, (_, i) => ({ id: i + 1, body: 'nice', user: { type: 'User' } }));
comments[0].body = `<!-- edgeplane ${Buffer.from('app').toString('hex')} run 999 -->`;
const GITHUB_API_URL = await commentsApi(comments);

const api = (path) =>
  `from fastapi import FastAPI\napp = FastAPI()\n\n@app.get("${path}")\ndef prices():\n    return []\n`;
const origin = repository({ 'api.py': api('/prices'), 'lib.py': 'def one():\n    return 1\n' });
const first = origin.git('rev-parse', 'HEAD');
const main = origin.commit({ 'compose.yaml': 'services:\n  api: { build: ., image: "acme/app:1.0.0" }\n' });
for (const allowed of ['allowAnySHA1InWant', 'allowFilter']) origin.git('config', `uploadpack.${allowed}`, 'true');

const shared = { temp: join(scratch(), 'temp'), caches: new Map() };
let builds = 0;

/** Stands in for `npm ci`, which would need the network. */
function onMiss(key, path) {
  if (!key.startsWith('edgeplane-build')) return;
  builds++;
  mkdirSync(path);
  for (const name of ['bin', 'dist']) symlinkSync(join(root, name), join(path, name));
  writeFileSync(join(path, 'built'), '');
}

/** Checks one commit out, as actions/checkout does, and runs the Action. With `filter` the checkout is also sparse. */
function job({ id, ref, sha, event = {}, inputs = {}, filter = undefined, before = undefined, workspace = scratch() }) {
  const git = (...args) => origin.git('-C', workspace, ...args);
  git('init', '-q');
  git('remote', 'add', 'origin', `file://${origin.dir}`);
  git('fetch', '-q', '--depth=1', '--no-tags', ...(filter ? [`--filter=${filter}`] : []), 'origin', sha);
  if (filter) git('sparse-checkout', 'set', '--no-cone', '/api.py');
  git('checkout', '-q', '--detach', sha);
  before?.(git);
  const { AWS_ENDPOINT_URL: endpoint, AWS_ACCESS_KEY_ID: key, AWS_SECRET_ACCESS_KEY: secret } = process.env;
  return runAction({
    ...shared,
    workspace,
    onMiss,
    inputs: { store, endpoint, 'access-key-id': key, 'secret-access-key': secret, ...inputs },
    event: { repository: { full_name: 'acme/app', default_branch: 'main', private: true }, ...event },
    env: { GITHUB_API_URL, GITHUB_REPOSITORY: 'acme/app', GITHUB_RUN_ID: String(id), GITHUB_REF: ref, GITHUB_SHA: sha },
  });
}

/** A commit on no branch, as a fork's is, and its trial merge. */
function pushToPull(files, from = main) {
  origin.git('switch', '-q', '--detach', from);
  const head = origin.commit(files, HOSTILE);
  origin.git('update-ref', 'refs/pull/7/head', head);
  const sha = origin.git('commit-tree', `${head}^{tree}`, '-p', main, '-p', head, '-m', 'merge');
  origin.git('switch', '-q', 'main');
  const event = (repo = 'acme/app', action = 'synchronize') => {
    const sides = { head: { sha: head, ref: HOSTILE, repo: { full_name: repo } }, base: { sha: main, ref: 'main' } };
    return { action, number: 7, pull_request: { title: HOSTILE, ...sides } };
  };
  return { head, sha, event, ref: 'refs/pull/7/merge' };
}

const older = pushToPull({ 'api.py': api('/v2/prices'), [ODD_FILE]: '' });
const newer = pushToPull({ 'lib.py': 'def one():\n    return 2\n' }, older.head);

test('a push is published with its whole history, from a shallow checkout', async () => {
  const { status, log, outputs, summary } = await job({ id: 1, ref: 'refs/heads/main', sha: main });
  expect([status, log]).toEqual([0, expect.not.stringMatching(/::(warning|error)/)]);
  expect(outputs).toMatchObject({ plane: 'app', commit: main, ref: 'main', published: 'true' });
  expect(summary).toMatch(/history +\d commits.*main is at/s);
  expect(await askText({ store, plane: 'app' }, 'history')).toContain(first.slice(0, 12));
});

test('a tag pushed later joins its image, and the build and the facts come from the cache', async () => {
  origin.git('tag', '-am', 'release', 'v1.0.0', first);
  const { outputs, summary } = await job({ id: 2, ref: 'refs/tags/v1.0.0', sha: first });
  expect([outputs.ref, builds, await commitAt(store)]).toEqual(['v1.0.0', 1, main]);
  expect(summary).toContain('2 from the cache');
  expect(await askText({ store, plane: 'app' }, 'deployed')).toMatch(
    new RegExp(`release.*${first.slice(0, 12)}|${first.slice(0, 12)}.*release`),
  );
});

test('a pull request gets one comment, which a later run updates and a slow one does not', async () => {
  const client = 'import requests\n\ndef load():\n    return requests.get("http://app/prices")\n';
  await publishTo(store, await digestFiles({ 'web.py': client }, { plane: 'web' }));
  await updateCatalog(store, 'app', (catalog) => ({ ...catalog, attachments: [{ name: 'web' }] }));
  const { log } = await job({ id: 3, ...older, event: older.event() });
  expect(comments[100].body).toMatch(/removed {2}GET \/prices.*\n {2}← web {2}web.load/);
  expect(comments[100].body).toContain('````text\n```\\n::error::@everyone <img src=x>.txt\n````');
  expect(log).not.toMatch(/^::(warning|error)/m);
  await job({ id: 5, ...newer, event: newer.event() });
  await job({ id: 4, ...older, event: older.event() });
  expect(comments.slice(100).map(({ body }) => body)).toEqual([expect.stringContaining('lib.one')]);
  expect([await commitAt(store, 'pull/7'), await commitAt(store)]).toEqual([newer.head, main]);
});

test('a closed pull request loses its ref', async () => {
  expect(
    (await job({ id: 6, ref: 'refs/heads/main', sha: main, event: newer.event('acme/app', 'closed') })).status,
  ).toBe(0);
  expect((await catalogAt(store)).refs.map(({ name }) => name)).toEqual(['main', 'v1.0.0']);
});

test("a fork's pull request, with no secrets, gets its report in the summary", async () => {
  const inputs = { 'access-key-id': '', 'secret-access-key': '', 'github-token': 'read-only' };
  const { status, outputs, summary } = await job({ id: 7, ...newer, event: newer.event('stranger/app'), inputs });
  expect([status, outputs.published, outputs.ref]).toEqual([0, 'false', 'pull/7']);
  expect(summary).toMatch(/removed {2}GET \/prices/);
});

test.each([
  [{ 'secret-access-key': '' }, /::error.*AWS_SECRET_ACCESS_KEY is not set/],
  [{ keep: HOSTILE }, /::error.*keep must be a whole number, or all, not "\$\(touch pwned\)/],
])('a push with %o fails, and says why', async (inputs, message) => {
  expect(await job({ id: 8, ref: 'refs/heads/main', sha: main, inputs })).toMatchObject({
    status: 1,
    log: expect.stringMatching(message),
  });
});

test.each([
  ['blob:none', 'true'],
  ['blob:none', 'false'],
  ['tree:0', 'true'],
])('a sparse checkout with the filter %s and fetch-history %s publishes every file', async (filter, history) => {
  const [workspace, inputs] = [scratch(), { store: scratch(), 'fetch-history': history }];
  origin.git('switch', '-q', '--detach', main);
  origin.commit({ 'deep/er/notes.txt': 'earlier words\n' });
  const sha = origin.commit({ 'deep/er/notes.txt': 'later words\n' });
  origin.git('switch', '-q', 'main');
  const { status, log } = await job({ id: 9, ref: 'refs/heads/main', sha, filter, inputs, workspace });
  expect([status, log]).toEqual([0, expect.not.stringMatching(/::(warning|error)/)]);
  expect(log).toMatch(history === 'true' ? /4: 4 stored.* 1 past version/s : /4: 4 stored/);
  const published = { store: inputs.store, plane: 'app' };
  expect(await askText(published, 'grep', { pattern: 'words' })).toContain('deep/er/notes.txt:1: later words');
  expect(existsSync(join(workspace, 'deep')), 'the work tree stays sparse').toBe(false);
});

test('a sparse checkout whose other files cannot be fetched publishes nothing', async () => {
  const inputs = { store: scratch() };
  const before = (git) => git('remote', 'set-url', 'origin', `file://${scratch()}`);
  const { status, log } = await job({ id: 10, ref: 'refs/heads/main', sha: main, filter: 'blob:none', inputs, before });
  expect([status, log]).toEqual([1, expect.stringMatching(/::error.*sparse or filtered/)]);
  expect(readdirSync(inputs.store)).toEqual([]);
});

// Only root can give a folder away.
test.runIf(process.getuid?.() === 0)('a checkout that another user owns is published, as in a container', async () => {
  const workspace = scratch();
  const before = () => execFileSync('chown', ['-R', '1001', workspace]);
  const { status, log, summary } = await job({ id: 11, ref: 'refs/heads/main', sha: main, workspace, before });
  expect([status, log]).toEqual([0, expect.not.stringMatching(/::(warning|error)/)]);
  expect(summary).toMatch(/history +\d commits/);
});

test('every action that this one or the workflows use is pinned by its commit', () => {
  const workflows = readdirSync(join(root, '.github/workflows')).map((name) => `.github/workflows/${name}`);
  const used = ['action.yml', ...workflows].flatMap((path) =>
    readFileSync(join(root, path), 'utf8').match(/uses: .*/g),
  );
  expect(used.filter((line) => !/@[0-9a-f]{40} # v[\d.]+$/.test(line))).toEqual(['uses: ./']);
});
