import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { bin, edgeplane } from '../support/cli.ts';
import { askText, digestDir, digestFiles, exportedGraph } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { installed, sha256, watGuest } from './support.ts';

/** A name of three letters, a version of one, and an extension of one. */
const calling = (manifest) => watGuest((text) => text.replace('wat1x', manifest));
const [first, second] = [await calling('wat1x'), await calling('wat2x')];

const served = {
  '/wat.wasm': first,
  '/plugins/index.json': JSON.stringify({
    plugins: [
      { name: 'stale', url: '../wat.wasm', sha256: sha256(second) },
      { name: 'wat', description: 'Reads .x', url: '../wat.wasm', sha256: sha256(first) },
      { name: 'alias', url: '../wat.wasm', sha256: sha256(first) },
    ],
  }),
};
const server = createServer(({ url }, response) => response.writeHead(served[url] ? 200 : 404).end(served[url]));
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => server.close());
const origin = `http://127.0.0.1:${server.address().port}`;
const INDEX = `[plugin_host]\nindex = "${origin}/plugins/index.json"\n`;

const plugin = ({ dir }, ...args) => edgeplane(['plugin', ...args], { cwd: dir });
const settingsOf = ({ dir }) => readFileSync(join(dir, 'edgeplane.toml'), 'utf8');
const makers = async (report) =>
  (await exportedGraph(report)).flatMap(({ key, properties }) =>
    key?.startsWith('a.') ? properties._generated_by : [],
  );

test('install, upgrade, list and remove, with the rest of the settings kept as written', async () => {
  const settings = '# Ours.\r\n[digest]\r\nexclude = ["vendor/"] # why\r\n';
  const repo = repository({ 'edgeplane.toml': settings, 'tools/wat.wasm': first, 'a.x': '{"file": "a.x"}' });
  await plugin({ dir: join(repo.dir, 'tools') }, 'install', 'wat.wasm');
  expect(settingsOf(repo)).toBe(
    `${settings}\r\n[pins.wat]\r\nsource = "tools/wat.wasm"\r\nsha256 = "${sha256(first)}"\r\n`,
  );
  const report = await digestDir(repo.dir);
  expect(await makers(report)).toEqual(['wat@1']);

  writeFiles(repo.dir, { 'tools/wat.wasm': second });
  expect(await plugin(repo, 'list')).toMatchObject({ status: 1, stdout: expect.stringContaining('has changed') });
  expect((await plugin(repo, 'install', 'tools/wat.wasm')).stdout).toContain('upgraded to wat 2');
  expect(await makers(await digestDir(repo.dir, { store: report.store }))).toEqual(['wat@2']);
  const { plugins, builtIn } = JSON.parse((await plugin(repo, 'list', '--json')).stdout);
  expect(plugins).toMatchObject([{ name: 'wat', version: '2', extensions: ['x'], sha256: sha256(second) }]);
  expect(builtIn.map(({ name }) => name)).toContain('typescript');

  await plugin(repo, 'remove', 'wat');
  expect(settingsOf(repo)).toBe(settings);
  expect(await makers(await digestDir(repo.dir, { store: report.store }))).toEqual([]);
  expect(await plugin(repo, 'remove', 'wat')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no plugin wat'),
  });
});

test('another machine fetches what was pinned from a URL, and refuses other bytes there', async () => {
  served['/moving.wasm'] = first;
  const repo = repository({ 'a.x': '{}' });
  await plugin(repo, 'install', `${origin}/moving.wasm`);
  repo.commit({});
  try {
    vi.stubEnv('XDG_CACHE_HOME', scratch());
    expect(await makers(await digestDir(repo.dir))).toEqual(['wat@1']);
    served['/moving.wasm'] = second;
    expect(await makers(await digestDir(repo.dir))).toEqual(['wat@1']);
    vi.stubEnv('XDG_CACHE_HOME', scratch());
    await expect(digestDir(repo.dir)).rejects.toThrow(`${origin}/moving.wasm has changed`);
  } finally {
    vi.unstubAllEnvs();
  }
});

test('a name is looked up in the index, and no name offers a choice', async () => {
  const [named, chosen] = [repository({ 'edgeplane.toml': INDEX }), repository({ 'edgeplane.toml': INDEX })];
  await plugin(named, 'install', 'wat');
  expect(settingsOf(named)).toContain(`source = "${origin}/wat.wasm"`);
  const menu = await new Promise((resolve) => {
    const asking = execFile(process.execPath, [bin, 'plugin', 'install'], { cwd: chosen.dir }, (_, __, stderr) =>
      resolve(stderr),
    );
    asking.stdin.write('2\n');
  });
  expect(menu).toContain('2. wat  Reads .x');
  expect(settingsOf(chosen)).toBe(settingsOf(named));
});

test.each([
  ['stale', `the index says ${sha256(second)}`],
  ['alias', 'it calls itself wat'],
  ['other', 'the index has no plugin other (it has stale, wat, alias)'],
  [`${origin}/gone.wasm`, 'the server answered 404'],
  ['./gone.wasm', 'there is no such file'],
  ['edgeplane.toml', 'it is not a WebAssembly component'],
  ['torn.wasm', 'it is not a valid component'],
])('install %s is refused, and pins nothing', async (source, message) => {
  const repo = repository({ 'edgeplane.toml': INDEX, 'torn.wasm': first.subarray(0, 500) });
  expect(await plugin(repo, 'install', source)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  expect(settingsOf(repo)).toBe(INDEX);
});

test('two plugins cannot claim one extension', async () => {
  const repo = repository({ ...installed('wat', first), 'cat.wasm': await calling('cat1x') });
  expect((await plugin(repo, 'install', 'cat.wasm')).stderr).toContain('the plugin wat already claims .x files');
});

test('a plugin replaces the built-in language of the extension that it claims', async () => {
  const files = { 'a.c': '{"file": "a.c"}', 'b.h': 'int built_in(void) { return 0; }\n' };
  const report = await digestFiles({ ...files, ...installed('wat', await calling('wat1c')) });
  expect(await makers(report)).toEqual(['wat@1']);
  expect(await askText(report, 'describe', { name: 'built_in' })).toContain('Function  b.h:1');
  expect((await plugin(report.repo, 'list')).stdout).toContain('(a plugin replaces .c)');
});
