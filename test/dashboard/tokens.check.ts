import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { verbs } from '../../src/verbs/index.ts';
import { deployment } from '../ops/support.ts';
import { bin, edgeplane } from '../support/cli.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { mcpClient, startWorker, TOKEN } from '../support/worker.ts';
import { expectWhole, link, texts, visit } from './browser.ts';

// Every symbol, comment, literal, route and commit message here holds this word, and no path, service or image does.
const SOURCE = /marzipan/i;
const served = `from flask import Flask\napp = Flask("marzipan")\n@app.get("/marzipan")\ndef marzipan_list(): return "marzipan"\n`;
const calling = `import requests\ndef marzipan_get(): requests.get("http://api/marzipan")\ndef marzipan_lost(): requests.get("/marzipan/lost")\n`;
const DOCKERFILE = 'FROM python\n# marzipan\nCMD ["python", "app.py", "--marzipan"]\n';

const store = scratch();
const api = repository();
const first = api.commit({ 'app.py': served, Dockerfile: DOCKERFILE }, 'Serve marzipan');
api.git('tag', '-am', 'Release marzipan', 'v1.0.0');
api.commit({ 'more.py': 'def marzipan_more(): pass\n', 'broken.py': 'def marzipan(:\n' }, 'Add more marzipan');
await digestDir(api.dir, { store, plane: 'api' });
await digestFiles({ 'app.py': calling, Dockerfile: DOCKERFILE }, { store, plane: 'web' });
const manifests = {
  'prod/api.yaml': `# marzipan\n${deployment('api', `r/api:${first}`)}`,
  'prod/broken.yaml': 'apiVersion: v1\nkind: Pod\nmarzipan: [marzipan\n  marzipan: "\n',
  'compose.yaml': 'services:\n  cache: {image: redis, command: marzipan, environment: {MARZIPAN: marzipan}}\n',
  'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
  'chart/templates/pod.yaml': '{{ if marzipan "marzipan }}\n',
  'main.tf': 'resource "aws_ecs_task_definition" "task" { marzipan = = "marzipan"\n',
};
await digestFiles(manifests, { store, plane: 'ops' });

// The same planes stand at another service too, which this one may read in full.
const far = await startWorker(store);
const EDGEPLANE_REMOTES = `${far.url}=${TOKEN}`;
const run = async (...args) => {
  const { status, stdout, stderr } = await edgeplane([...args, '--store', store], { env: { EDGEPLANE_REMOTES } });
  expect(status, stderr).toBe(0);
  return stdout.trim();
};
await run('attach', 'api', '--plane', 'web');
await run('attach', 'far', '--plane', 'ops', '--url', far.url, '--as', 'api');
await run('attach', 'api', '--plane', 'ops');
const board = await run('token', 'create', 'board', '--level', 'deployments');
const worker = await startWorker(store, { env: { EDGEPLANE_REMOTES } });

const INPUTS = [
  {},
  { name: 'app.py' },
  { name: 'marzipa' },
  { pattern: 'def' },
  { query: 'list' },
  { across: 'all' },
  { name: 'api', across: 'all' },
  { ref: 'deployed:api' },
  { ref: 'gone' },
  { cursor: 'wrong' },
  { environment: 'none' },
  ...['api', 'HEAD', 'HEAD~9', 'v1.0.0', first, 'deployed:api', 'marzipa'].map((target) => ({ target })),
];

describe('a token with no source', () => {
  async function reply(path, token, init = {}) {
    const response = await worker.get(path, token, init);
    return { path, status: response.status, text: JSON.stringify([...response.headers]) + (await response.text()) };
  }

  test('gets none from any route that the service describes, in any format, or from any error', async () => {
    const { paths } = (await (await worker.get('/openapi.json')).json()) as any;
    const open = new Set();
    for (const [route, methods] of Object.entries<any>(paths)) {
      const planes = route.includes('{plane}') ? ['api', 'web', 'ops', 'api_git', 'none'] : [''];
      for (const path of planes.map((plane) => route.replace('{plane}', plane))) {
        const replies = [await reply(path, board), await reply(path, board, { method: 'POST', body: '{}' })];
        const isRefused = replies[methods.get ? 0 : 1].status === 403;
        if (!isRefused) open.add(route);
        for (const input of isRefused ? [] : INPUTS) {
          for (const format of ['json', 'text', 'markdown'])
            replies.push(await reply(`${path}?${new URLSearchParams({ ...input, format })}`, board));
        }
        expect(replies.filter(({ text }) => SOURCE.test(text))).toEqual([]);
      }
    }
    expect([...open].sort()).toEqual([
      '/health',
      '/mcp',
      '/mcp/{plane}',
      '/metrics',
      '/openapi.json',
      '/v1/deployed',
      '/v1/planes',
      '/v1/planes/{plane}/deployed',
      '/v1/planes/{plane}/services',
      '/v1/token',
    ]);
  });

  test("gets the deployments and services that any token does, less the commits' messages", async () => {
    const asked = [
      '/v1/planes/web/services',
      '/v1/deployed',
      `/v1/deployed?revision=${first}`,
      `/v1/deployed?revision=${first}&format=csv`,
      '/v1/deployed?revision=HEAD',
      '/v1/planes/ops/deployed?target=v1.0.0',
    ];
    const texts = (token) => Promise.all(asked.map(async (path) => (await worker.get(path, token)).text()));
    const [whole, own] = [await texts(TOKEN), await texts(board)];
    expect(whole.map((text) => SOURCE.test(text))).toEqual([false, false, true, false, true, true]);
    expect(own).toEqual(whole.map((text) => text.replace(/"subject": ?"[^"]*"/g, '"subject":""')));
    expect(JSON.parse(own[0]).links).toMatchObject([{ fromPlane: 'web', toPlane: 'api' }]);
    expect(
      JSON.parse(own[5])
        .planes.map(({ plane }) => plane)
        .sort(),
    ).toEqual(['api', 'far', 'ops']);
    expect(JSON.parse(own[1]).problems.length).toBeGreaterThanOrEqual(2);
  });

  test.each(['legacy', 'modern'])('is offered, and may call, only two tools by a %s client', async (era) => {
    const client = await mcpClient(era, `${worker.url}/mcp/ops`, board);
    const offered = (await client.listTools()).tools.map(({ name }) => name);
    expect(offered).toEqual(['services', 'deployed']);
    for (const { name } of verbs.filter((verb) => !offered.includes(verb.name)))
      await expect(client.callTool({ name, arguments: {} })).rejects.toThrow(`no tool ${name}`);
    for (const name of offered) {
      for (const input of INPUTS)
        expect(JSON.stringify(await client.callTool({ name, arguments: input }))).not.toMatch(SOURCE);
    }
    await expect(mcpClient(era, `${worker.url}/mcp?tools=grep`, board)).rejects.toThrow();
  });

  test('is shown the deployments on the page, and told which views need source', async () => {
    const page = await visit(`${worker.url}/#code`, { token: board });
    await page.getByText('may not read source').waitFor();
    await link(page, 'Deployments').click();
    await link(page, '1 behind').click();
    await expectWhole(page, 'dialog .aside', 'no-source');
    await texts(page.locator('dialog .aside')).toEqual([expect.stringContaining('may not read source')]);
  });
});

test('`serve` takes a token from its creation until it is revoked, and the command line says why', async () => {
  const env = { ...process.env, EDGEPLANE_TOKEN: TOKEN };
  const server = spawn(process.execPath, [bin, 'serve', '--port', '0', '--store', store], { env });
  onTestFinished(() => void server.kill());
  const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
  const { token, planes } = JSON.parse(
    await run('token', 'create', 'ada', '--plane', 'api', '--plane', 'w*', '--json'),
  );
  const grep = (plane, given = token) =>
    edgeplane(['grep', 'def', '--url', url, '--plane', plane], { env: { EDGEPLANE_TOKEN: given } });
  expect(planes).toEqual(['api', 'w*']);
  expect((await grep('web')).stdout).toMatch(SOURCE);
  expect((await grep('ops')).stderr).toContain('no plane "ops"');
  expect((await grep('web', board)).stderr).toContain('reads deployments and services alone');
  await run('token', 'revoke', 'ada');
  expect((await grep('web')).stderr).toMatch(/refused the token. The token was revoked at/);
  expect(await run('token', 'list')).toMatch(
    /^ID +NAME.*\n\w{16} +ada +revoked .* api,w\*\n\w{16} +board +active +deployments/,
  );
});
