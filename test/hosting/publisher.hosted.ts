import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { generateKeyPair } from 'jose';
import { describe, expect, test } from 'vitest';
import { sha256Of } from '../../builder/common/checksums.ts';
import { updateCatalog } from '../../builder/publish/store.ts';
import { objectsAt } from '../../builder/store/location.ts';
import { UPLOAD_PART_BYTES } from '../../src/format/changes/publisher.ts';
import { guideKey, snapshotKey } from '../../src/format/layout.ts';
import { findEntry } from '../../src/store/open.ts';
import { catalogAt, publishTo } from '../publish/support.ts';
import { edgeplane } from '../support/cli.ts';
import { askText, digestDir, digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';
import { TOKEN } from '../support/worker.ts';
import { startForge } from './forge.ts';
import { STORE, startWorkers } from './workers.ts';

const forge = await startForge();
const { url, publisher, logs } = await startWorkers({ EDGEPLANE_OWNERS: JSON.stringify(forge.owners) });

const tokenOf = (repo, claims = {}) => forge.sign({ aud: publisher, ...forge.gitHubClaims(repo), ...claims });
const inJob = (repo, args, env) => edgeplane(args, { cwd: repo.dir, env: { AWS_SECRET_ACCESS_KEY: '', ...env } });
const push = (repo, claims = {}, flags = []) =>
  inJob(repo, ['digest', '--store', publisher, '--json', ...flags], forge.gitHubJob(repo, claims));
const PULL = { ref: 'refs/pull/7/merge', event_name: 'pull_request' };
const fileOf = (key) => key.split('/').at(-1);

async function published(running) {
  const { status, stdout, stderr } = await running;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).published;
}

/** Gives the status, and a refusal's message or else the reply. */
async function call(token, request, body = undefined) {
  const [method, path] = request.split(' ');
  const headers = { Authorization: `Bearer ${await token}` };
  const sent = body instanceof Uint8Array ? body : JSON.stringify(body);
  const response = await fetch(publisher + path, { method, headers, body: sent });
  const reply = await response.json().catch(() => ({}));
  return [response.status, reply.error?.message ?? reply];
}

/** States a body's length and sends one byte. A refusal closes the connection, which a client that is still writing may see first. */
async function announce(token, path, length) {
  const headers = { Authorization: `Bearer ${await token}`, 'Content-Length': length };
  const sent = request(publisher + path, { method: 'PUT', headers }).on('error', () => {});
  sent.write('a');
  const [response] = await once(sent, 'response');
  const reply: any = await json(response);
  sent.destroy();
  return [response.statusCode, reply.error?.message];
}

const refused = (status, words) => [status, expect.stringContaining(words)];
const entering = (entry, ref, more = {}) => ({
  entry,
  ref,
  move: true,
  tags: [],
  attachments: [],
  environments: [],
  ...more,
});
const MAIN = { name: 'main', kind: 'branch' };
const PULL_7 = { name: 'pull/7', kind: 'pull' };

test('50 jobs publish at once: none is lost, and none reaches the plane of another', async () => {
  // Forty repositories, of which the first has ten pull requests too.
  const repos = Array.from({ length: 40 }, (_, i) => forge.create(`acme/r${i}`, { 'note.txt': `word${i}x\n` }));
  const jobs = [];
  for (const [i, repo] of [...repos, ...Array(10).fill(repos[0])].entries()) {
    if (i >= 40) {
      repo.git('switch', '-q', '--detach', 'main');
      repo.commit({ 'note.txt': `word${i}x\n` });
    }
    const env = forge.gitHubJob(repo, i >= 40 ? { ...PULL, ref: `refs/pull/${i}/merge` } : {});
    jobs.push({ repo, env, ...(await digestDir(repo.dir, { historyText: 0 })) });
  }
  const ran = await Promise.all(
    jobs.map(({ repo, env, store }) => inJob(repo, ['publish', '--store', store, '--to', publisher], env)),
  );
  expect(ran.filter(({ status }) => status !== 0)).toEqual([]);
  for (const [i, { plane }] of jobs.entries()) {
    const query = `pattern=word&ref=${i >= 40 ? `pull/${i}` : 'main'}&format=text`;
    const answer = await fetch(`${url}/v1/planes/${plane}/grep?${query}`, {
      headers: { Authorization: `Bearer ${TOKEN}` },
    });
    expect(await answer.text()).toContain(`note.txt:1: word${i}x`);
  }
  expect((await edgeplane(['verify', '--store', STORE])).stdout.match(/: ok /g)).toHaveLength(40);
  for (const [i, repo] of repos.entries()) {
    const other = `r${(i + 1) % 40}`;
    const [token, before] = [tokenOf(repo), await catalogAt(STORE, other)];
    const entry = findEntry(before);
    const at = `/v1/planes/${other}`;
    for (const [request, body] of [
      [`GET ${at}/catalog`],
      [`GET ${at}/files/${fileOf(entry.key)}?offset=0&length=100`],
      [`PUT ${at}/files/${fileOf(entry.key)}?sha256=${entry.sha256}`, new Uint8Array(1)],
      [`POST ${at}/uploads`],
      [`POST ${at}/enter`, entering(entry, MAIN)],
      [`POST ${at}/drop`, MAIN],
    ])
      expect(await call(token, request, body), request).toEqual(refused(403, `is not that of ${repo.path}`));
    expect(await call(token, `POST /v1/planes/r${i}/enter`, entering(entry, MAIN))).toEqual(
      refused(403, 'key in the plane'),
    );
    expect(await catalogAt(STORE, other)).toEqual(before);
  }
});

describe('tokens', () => {
  const repo = forge.create('acme/tokens', { 'a.txt': 'a' });
  const join = (token) => call(token, 'POST /v1/job', {});

  test.each([
    [{ exp: '-5m' }, 401, 'has expired'],
    [{ aud: 'https://vault.example' }, 401, `audience must be ${publisher}`],
    [{ iss: `${forge.url}/other` }, 401, 'does not trust'],
    [{ repository_owner_id: '3' }, 403, 'The owner of acme/tokens (id 3) may not publish'],
    // The id of a trusted GitLab group says nothing on GitHub.
    [{ repository_owner_id: '10' }, 403, 'may not publish'],
    [{ repository_id: undefined }, 401, 'claim repository_id'],
    [{ event_name: 'pull_request_target' }, 403, 'whose code it runs'],
    [{ event_name: 'workflow_run' }, 403, 'whose code it runs'],
  ])('one with %o is refused', async (claims, status, words) => {
    expect(await join(tokenOf(repo, claims))).toEqual(refused(status, words));
  });

  test('one that the issuer did not sign is refused, and no refusal makes a plane or logs a token', async () => {
    const token = await tokenOf(repo, { key: (await generateKeyPair('RS256')).privateKey });
    expect(await join(token)).toEqual(refused(401, 'not signed by'));
    expect(await join(TOKEN)).toEqual(refused(401, 'OIDC token'));
    expect(await catalogAt(STORE, 'tokens')).toBeUndefined();
    expect(logs.join()).toContain('"status":401');
    expect(logs.join()).not.toContain('eyJ');
  });

  test('the command says what a job lacks', async () => {
    expect((await inJob(repo, ['digest', '--store', publisher], {})).stderr).toContain('id-token: write');
    const env = forge.gitHubJob(repo);
    expect((await inJob(repo, ['digest', '--store', url], env)).stderr).toContain('does not answer as a publisher');
    expect((await inJob(repo, ['prune', '--store', publisher], env)).stderr).toMatch(/bucket's key/);
  });
});

describe('a pull request', () => {
  const source = (n) =>
    Array.from({ length: 300 }, (_, i) => `def f${i}():\n    return ${i === 0 ? n : i}\n`).join('\n');
  const repo = forge.create('acme/cart', { 'cart.py': source(0), 'other.py': source(1).replaceAll('def f', 'def g') });
  const at = '/v1/planes/cart';
  const token = () => tokenOf(repo, PULL);
  const catalog = () => catalogAt(STORE, 'cart');

  /** Uploads bytes and a guide as a snapshot of `commit`, and gives its entry. */
  async function uploaded(commit, bytes, guide) {
    const [sha256, guideSha256] = [bytes, guide].map(sha256Of);
    const entry = {
      key: snapshotKey('cart', commit, sha256),
      commit,
      size: bytes.length,
      sha256,
      guideSha256,
      format: 2,
      storedAt: '',
    };
    expect(await call(token(), `PUT ${at}/files/${fileOf(entry.key)}?sha256=${sha256}`, bytes)).toEqual([200, {}]);
    await call(token(), `PUT ${at}/files/${fileOf(guideKey(entry))}?sha256=${guideSha256}`, guide);
    return entry;
  }

  test('is a patch over the base of main, and changes only its own ref', async () => {
    await published(push(repo, { ref_protected: 'true' }, []));
    const before = await catalog();
    repo.git('switch', '-qc', 'topic');
    repo.commit({ 'cart.py': source(77) });
    expect(await published(push(repo, PULL))).toMatchObject({ ref: 'pull/7', base: { uploaded: false } });
    expect(await askText({ store: STORE, plane: 'cart' }, 'grep', { pattern: 'return 77', ref: 'pull/7' })).toContain(
      'cart.py:2',
    );
    const { refs, snapshots, ...rest } = await catalog();
    expect({ ...rest, refs: refs.slice(0, 1), snapshots: snapshots.slice(0, 1) }).toEqual(before);
  });

  test('moves and drops no other ref', async () => {
    const before = await catalog();
    const entry = findEntry(before, 'pull/7');
    for (const ref of [
      MAIN,
      { name: 'pull/8', kind: 'pull' },
      { name: 'pull/7', kind: 'branch' },
      { name: 'v1', kind: 'tag' },
    ]) {
      expect(await call(token(), `POST ${at}/enter`, entering(entry, ref))).toEqual(refused(403, 'only pull/7'));
      expect(await call(token(), `POST ${at}/drop`, ref)).toEqual(refused(403, 'may not drop'));
    }
    const more = {
      seen: entry.key,
      defaultBranch: 'x',
      attachments: ['r1'],
      environments: ['prod'],
      tags: [{ name: 'v1', commit: entry.commit }],
    };
    expect((await call(token(), `POST ${at}/enter`, entering(entry, PULL_7, more)))[1].entered).toBe(true);
    expect(await catalog()).toEqual(before);
  });

  test('replaces no object, no guide and no snapshot of a commit that main has', async () => {
    const main = findEntry(await catalog());
    const other = Buffer.from('other content');
    for (const [key, sha256] of [
      [main.key, main.sha256],
      [guideKey(main), main.guideSha256],
    ]) {
      const put = (stated) => call(token(), `PUT ${at}/files/${fileOf(key)}?sha256=${stated}`, other);
      expect(await put(sha256Of(other))).toEqual(refused(400, 'name of other content'));
      await put(sha256);
      expect(sha256Of((await objectsAt(STORE).get(key)).bytes)).toBe(sha256);
    }
    const { bytes } = await objectsAt(STORE).get(main.key);
    for (const content of [bytes, other]) {
      const entry = await uploaded(main.commit, content, other);
      const seen = findEntry(await catalog(), 'pull/7').key;
      expect((await call(token(), `POST ${at}/enter`, entering(entry, PULL_7, { seen })))[1].entered).toBe(true);
      expect([findEntry(await catalog()), findEntry(await catalog(), main.commit)]).toEqual([main, main]);
    }
  });

  test('cannot list an object under a hash that it does not have', async () => {
    const entry = await uploaded('a'.repeat(40), Buffer.from('some bytes'), Buffer.from('a guide'));
    const sha256 = entry.sha256.slice(0, 16) + '0'.repeat(48);
    expect(await call(token(), `POST ${at}/enter`, entering({ ...entry, sha256 }, PULL_7))).toEqual(
      refused(409, 'not arrived whole'),
    );
  });

  test('a branch that is not protected does not become the default by saying so', async () => {
    const entry = findEntry(await catalog());
    const body = entering(entry, { name: 'topic', kind: 'branch' }, { defaultBranch: 'topic', attachments: ['r1'] });
    await call(tokenOf(repo, { ref: 'refs/heads/topic' }), `POST ${at}/enter`, body);
    expect(await catalog()).toMatchObject({
      defaultRef: 'main',
      attachments: [],
      refs: [MAIN, PULL_7, { name: 'topic' }],
    });
  });

  test('nor does it where only a key has published the default, until a job shows that this is not protected', async () => {
    const other = forge.create('acme/synced', { 'a.txt': 'a' });
    await published(push(other));
    await updateCatalog(STORE, 'synced', (now) => ({ ...now, defaultBranch: 'main', protectedDefault: undefined }));
    const claim = async () => {
      const [entry] = (await catalogAt(STORE, 'synced')).snapshots;
      const seen = findEntry(await catalogAt(STORE, 'synced'), 'topic')?.key;
      const body = entering(entry, { name: 'topic', kind: 'branch' }, { defaultBranch: 'topic', seen });
      const [, reply] = await call(tokenOf(other, { ref: 'refs/heads/topic' }), 'POST /v1/planes/synced/enter', body);
      return reply.catalog.defaultRef;
    };
    expect(await claim()).toBe('main');
    await published(push(other));
    expect(await claim()).toBe('topic');
  });

  test('a merged one drops its ref, and a deleted branch its own, but neither drops main', async () => {
    const [merged, deleted] = ['pull_request', 'delete'].map((event_name) => tokenOf(repo, { event_name }));
    expect(await call(merged, `POST ${at}/enter`, entering(findEntry(await catalog()), MAIN))).toEqual(
      refused(403, 'no ref'),
    );
    await call(merged, `POST ${at}/drop`, PULL_7);
    for (const name of ['topic', 'main']) await call(deleted, `POST ${at}/drop`, { name, kind: 'branch' });
    expect((await catalog()).refs).toMatchObject([MAIN]);
  });
});

describe('uploads in parts', () => {
  const text = () => randomBytes(500_000).toString('base64').replace(/.{76}/g, '$&\n');
  const repo = forge.create(
    'acme/large',
    Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`${i}.txt`, text()])),
  );
  const at = '/v1/planes/large';

  test('a snapshot of several parts arrives whole, and leaves nothing else', async () => {
    const { size } = await published(push(repo));
    expect(size).toBeGreaterThan(UPLOAD_PART_BYTES);
    expect((await edgeplane(['verify', '--store', STORE, '--plane', 'large'])).status).toBe(0);
    expect(await objectsAt(STORE).list('snapshots/large/')).toHaveLength(2);
  });

  test('a part too large, an unfinished upload and wrong content are refused, and store nothing', async () => {
    const token = tokenOf(repo);
    const bytes = Buffer.from('a part');
    const sha256 = sha256Of('other');
    const [commit, [, upload]] = ['b'.repeat(40), await call(token, `POST ${at}/uploads`)];
    const key = snapshotKey('large', commit, sha256);
    const path = `${at}/uploads/part?${new URLSearchParams({ ...upload, number: 1 })}`;
    const finish = (parts) => call(token, `POST ${at}/uploads/finish`, { ...upload, file: fileOf(key), sha256, parts });
    expect(await announce(token, path, UPLOAD_PART_BYTES + 1)).toEqual(refused(413, 'in parts of that size'));
    const [, part] = await call(token, `PUT ${path}`, bytes);
    const entry = { key, commit, size: 5, sha256, guideSha256: sha256, format: 2, storedAt: '' };
    expect(await call(token, `POST ${at}/enter`, entering(entry, MAIN))).toEqual(refused(409, 'not arrived whole'));
    expect(await finish([part, { partNumber: 2, etag: 'none' }])).toEqual(refused(400, 'unfinished'));
    expect(await finish([part])).toEqual(refused(400, 'does not have the SHA-256'));
    expect(await call(token, `PUT ${at}/files/..%2F..%2Fcatalogs%2Fr1.json?sha256=${sha256}`, bytes)).toEqual(
      refused(400, 'not the name'),
    );
    expect(await objectsAt(STORE).list('snapshots/large/')).toHaveLength(2);
  });
});

describe('whose plane it is', () => {
  const planeOf = async (repo, known) => (await call(tokenOf(repo), 'POST /v1/job', { known }))[1].plane;

  test('two repositories of one name get a plane each, even at once, and keep it through a rename', async () => {
    const pair = ['acme/api', 'labs/api'].map((path) => forge.create(path, { 'a.txt': path }));
    const planes = (await Promise.all(pair.map((repo) => published(push(repo))))).map(({ plane }) => plane);
    expect([
      ['api', 'labs-api'],
      ['acme-api', 'api'],
    ]).toContainEqual(planes);
    const [first] = pair;
    first.path = 'acme/gateway';
    const commit = first.commit({ 'a.txt': 'renamed' });
    expect(await published(push(first, { run_id: '2' }))).toMatchObject({ plane: planes[0], commit, moved: true });
    const heir = forge.create('acme/api', { 'a.txt': 'heir' });
    expect([...planes, undefined]).not.toContain(await planeOf(heir, planes[0]));
    expect((await push(heir, {}, ['--plane', planes[0]])).stderr).toContain(`its jobs cannot write ${planes[0]}`);
  });

  test('a name that no plane may have is changed', async () => {
    const repo = forge.create('acme/data_ops', { 'a.txt': 'a' });
    expect(await planeOf(repo)).toBe(`data_ops-${repo.id}`);
  });

  test('a plane that a key wrote is kept by its id or address, and one with no owner or no catalog goes to nobody', async () => {
    const repo = forge.create('acme/older', { 'a.txt': 'a' });
    await publishTo(STORE, await digestFiles({ 'a.txt': 'a' }, { plane: 'older' }));
    const owned = (owner) => updateCatalog(STORE, 'older', (catalog) => ({ ...catalog, owner }));
    await owned(undefined);
    expect(await call(tokenOf(repo), 'POST /v1/job', {})).toEqual(refused(403, 'no owner on record'));
    await owned({ remotes: ['127.0.0.1/acme/older'], folders: [] });
    expect(await planeOf(repo)).toBe('older');
    await objectsAt(STORE).delete('catalogs/older.json');
    for (const each of [repo, forge.create('labs/older')])
      expect(await call(tokenOf(each), 'POST /v1/job', {})).toEqual(refused(409, 'verify --repair'));
  });

  test('a job does not publish another repository that it checked out', async () => {
    const [own, other] = ['acme/own', 'acme/vendored'].map((path) => forge.create(path, { 'a.txt': path }));
    const { stderr } = await inJob(other, ['digest', '--store', publisher, '--cache', scratch()], forge.gitHubJob(own));
    expect(stderr).toContain("not of the job's own repository");
  });
});

test('a job learns names from an attached plane, and nothing from any other', async () => {
  const shop = { 'shop.py': 'from money import rounded\n\ndef total():\n    return rounded("private words")\n' };
  await publishTo(STORE, await digestFiles(shop, { plane: 'user' }));
  const token = tokenOf(forge.create('acme/money'));
  await call(token, 'POST /v1/job', {});
  const lookup = (question) => call(token, 'POST /v1/planes/money/attached/user/lookup', question);
  const question = { keys: ['money.rounded'], routes: true, namesakes: ['rounded'], coordinates: [] };
  expect(await lookup(question)).toEqual(refused(403, 'not attached'));
  await updateCatalog(STORE, 'money', (catalog) => ({ ...catalog, attachments: [{ name: 'user' }] }));
  const [, reply] = await lookup(question);
  expect(reply.keys[0].referrers).toMatchObject([{ key: 'shop.total' }]);
  expect(JSON.stringify(reply)).not.toContain('private');
  for (const more of [{ containers: true }, { revisions: ['HEAD'] }]) expect((await lookup(more))[0]).toBe(400);
  expect((await call(token, 'GET /v1/planes/user/catalog'))[0]).toBe(403);
});

test("on GitLab, a subgroup's project publishes, and a merge request's ref belongs to its source branch", async () => {
  const repo = forge.create('shop/web/site', { 'a.txt': 'a' });
  const job = async (options) =>
    inJob(repo, ['digest', '--store', publisher, '--json'], await forge.gitLabJob(repo, publisher, options));
  expect(await published(job())).toMatchObject({ plane: 'site', ref: 'main' });
  repo.commit({ 'a.txt': 'b' });
  expect(await published(job({ branch: 'topic', request: 4 }))).toMatchObject({ ref: 'pull/4', moved: true });
  expect((await job({ branch: 'other', request: 4 })).stderr).toContain('only a merge request from other');
  expect((await job({ pipeline_source: 'merge_request_event' })).stderr).toContain('not the branch main');
  expect((await job({ request: 5, job_project_id: '9' })).stderr).toContain('from another project');
});
