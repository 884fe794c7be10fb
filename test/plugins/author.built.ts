import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { edgeplane } from '../support/cli.ts';
import { askText, digestDir, digestFiles, exportedCalls, exportedGraph } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { built, installed, reasonsOf } from './support.ts';

test('from nothing to an installed plugin, whose calls are followed', async () => {
  const repo = repository();
  const run = (...args) => edgeplane(['plugin', ...args], { cwd: repo.dir });
  expect(await run('new', 'toy')).toMatchObject({ status: 0 });
  execFileSync('npx', ['tsc', '--project', join(repo.dir, 'toy')]);
  expect((await run('new', 'toy')).stderr).toContain('exists already, so nothing was written');
  expect((await run('build', 'toy')).stdout).toContain('built toy 0.1.0');
  expect((await run('install', 'toy')).stdout).toContain('installed toy 0.1.0 for .toy');
  repo.commit({ 'more.toy': 'def a\n  call b\ndef b\n  call c\n  call gone\ndef c\n' });

  const report = await digestDir(repo.dir);
  expect(await exportedCalls(report)).toContainEqual({
    file: 'toy/sample.toy',
    line: 4,
    name: 'greet',
    targetFile: 'toy/sample.toy',
    targetLine: 1,
  });
  expect(await askText(report, 'trace', { from: 'more.toy::a', to: 'more.toy::c' })).toContain('more.toy::b');
  expect(await askText(report, 'context', { name: 'more.toy::b' })).toMatch(/gone.*not defined in this file/);
  expect(report.languages).toContainEqual(expect.objectContaining({ language: 'toy', unresolved: 1 }));
});

test.each([
  ['a syntax error', 'export default {', 'plugin.ts'],
  ['a wrong manifest', "export default { name: 'a', version: '1', extensions: ['.a'] };", 'with no dot'],
])('a build with %s says so, and writes nothing', async (_, source, message) => {
  const dir = scratch();
  writeFiles(dir, { 'plugin.ts': source });
  const { status, stderr } = await edgeplane(['plugin', 'build', dir]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(existsSync(join(dir, 'plugin.wasm'))).toBe(false);
});

describe('a guest in JavaScript', () => {
  let probe;
  beforeAll(async () => {
    const dir = scratch();
    writeFiles(dir, { 'plugin.ts': readFileSync('test/plugins/probe.ts') });
    probe = await built(dir);
  });
  const saw = async (report) =>
    Object.fromEntries(
      (await exportedGraph(report)).flatMap(({ key, properties }) =>
        'saw' in properties ? [[key, properties.saw]] : [],
      ),
    );

  test('sees a frozen clock, fixed entropy, its options and the readable files', async () => {
    const files = { 'a.probe': 'clock', 'b.probe': 'random', 'c.probe': 'context', '.env': 'A=1', 'gone/a.txt': '' };
    const settings = '[plugins.probe]\ndepth = 2\nmode = "fast"\n[digest]\nexclude = ["gone/"]';
    const report = await digestFiles({ ...files, ...installed('probe', probe, settings) });
    const seen = await saw(report);
    expect(seen).toEqual({
      'a.probe': 0,
      'b.probe': expect.any(Number),
      'c.probe': [
        'app',
        { depth: '2', mode: 'fast' },
        ['a.probe', 'b.probe', 'c.probe', 'edgeplane.toml', 'probe.wasm'],
      ],
    });
    expect(await saw(await digestDir(report.repo.dir))).toEqual(seen);
  });

  test('is run again when a file that it read changes, appears or goes', async () => {
    const { repo, ...report } = await digestFiles({ 'a.probe': 'read other.txt', ...installed('probe', probe) });
    expect(await saw(report)).toEqual({ 'a.probe': 'nothing' });
    for (const text of ['one', 'two', null]) {
      repo.commit({ 'other.txt': text });
      expect(await saw(await digestDir(repo.dir, { store: report.store }))).toEqual({ 'a.probe': text ?? 'nothing' });
    }
  });

  test('may state any graph at all, and every verb still answers', async () => {
    const keys = [...'abcdefghijkl', 'a.b', 'npm:x', '?::a.probe::q', 'a.probe', 'app/a.f', '.', '::', '%_', "'"];
    const key = fc.constantFrom(...keys);
    const among = (words) => fc.constantFrom(...words.split(' '));
    const odd = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(1, 2, 'a.probe', 'a.ts', ['GET /a/{id}']));
    const names =
      'name file path line end_line test_flag serves requests exported_as version scope manifest ecosystem _wire _ref _reason _target_line';
    const record = (shape) =>
      fc
        .tuple(fc.dictionary(among(names), odd, { maxKeys: 2 }), fc.record(shape))
        .map((parts) => Object.assign({}, ...parts));
    const label = among('Function Method Class Module Package UnresolvedRef External Thing');
    const type = among('CALLS CONTAINS HAS_METHOD EXTENDS IMPLEMENTS OVERRIDES IMPORTS DEPENDS_ON USES_TYPE OWN');
    const graph = fc.record({
      nodes: fc.array(record({ key, label, extraLabels: fc.subarray(['Own', 'External']) }), { minLength: 40 }),
      edges: fc.array(record({ src: key, dst: key, type }), { minLength: 150 }),
    });
    const repo = repository({ 'a.ts': 'export function f() {}', ...installed('probe', probe) });
    for (const facts of fc.sample(graph, { seed: 1, numRuns: 4 })) {
      repo.commit({ 'a.probe': JSON.stringify(facts, null, 1) });
      const report = await digestDir(repo.dir);
      expect((await exportedGraph(report)).filter(({ type }) => type).length).toBeGreaterThan(20);
      const asked = keys.flatMap((name) => [
        ...['context', 'describe', 'snippet', 'impact', 'fathom', 'wire', 'history'].map((verb) => [verb, { name }]),
        ['impact', { name, across: 'all' }],
        ['recall', { name, vs: 'HEAD~1' }],
        ['trace', { from: name, to: 'a' }],
        ['explore', { query: `${name} b` }],
      ]);
      asked.push(
        ['affected', { vs: 'HEAD~1' }],
        ['grep', { pattern: 'key' }],
        ['search', { query: 'a' }],
        ['status', {}],
      );
      for (const [verb, input] of asked)
        expect(await askText(report, verb, input), `${verb} ${JSON.stringify(input)}`).toMatch(/^synced: /);
    }
  });

  test('loses only the file on which it spins, allocates without end or throws', async () => {
    const files = { 'a.probe': 'spin', 'b.probe': 'allocate', 'c.probe': 'throw', 'd.probe': 'clock' };
    const settings = '[plugin_host]\ntimeout = 5\nmax_memory = "32MB"\nchunk_files = 1';
    const report = await digestFiles({ ...files, ...installed('probe', probe, settings) });
    expect(reasonsOf(report)).toMatchObject({
      'a.probe': expect.stringContaining('it was stopped after 5 s'),
      'b.probe': expect.stringContaining('plugin_host.max_memory'),
      'c.probe': expect.stringContaining('cannot go on; its stderr: about to throw'),
    });
    expect(await saw(report)).toEqual({ 'd.probe': 0 });
  });
});
