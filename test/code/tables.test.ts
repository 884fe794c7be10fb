import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { readEdges } from '../../src/snapshot/code/edges.ts';
import { GraphReader } from '../../src/snapshot/code/export.ts';
import { nodesByKey, nodesExportedAs, ownPackages, packagesAt } from '../../src/snapshot/code/names.ts';
import { bucketOver, open } from '../store/fixture.ts';
import { asking, edge, node, storeOf } from './asking.ts';

const keys = (rows) => rows.map(({ key }) => key);

describe('a graph from a plugin', () => {
  const standIn = {
    key: '?::a.x::gone',
    label: 'UnresolvedRef',
    extraLabels: [],
    properties: { name: 'gone', file: 'a.x', _reason: 'why' },
  };
  const graph = {
    nodes: [
      node('p.Type', { exported_as: ['lib.Type'], weight: { deep: [1, null] } }, 'Message', ['Proto']),
      node('p.Type.Type(int)', { name: 'Type' }, 'Constructor'),
      node('p.Type.put(int)', { name: 'put', _name_line: 7 }),
      node('p.Type.put(java.util.List)', { name: 'put' }),
      node('p.handler', { serves: ['GET /items/{}'] }),
      { key: "it's\nodd", label: 'Odd', extraLabels: [], properties: { line: 'first' } },
      { key: 'handler', label: 'Symbol', extraLabels: ['External'], properties: { name: 'handler' } },
      { key: 'p.handler@external', label: 'Symbol', extraLabels: ['External'], properties: { name: 'handler' } },
      node('npm:lib', { name: 'lib', coordinate: 'npm:lib' }, 'Package'),
      {
        key: 'npm:@s/dep',
        label: 'Package',
        extraLabels: ['External'],
        properties: { name: '@s/dep', coordinate: 'npm:@s/dep' },
      },
      standIn,
      { key: 'elsewhere', label: 'UnresolvedRef', extraLabels: [], properties: { _reason: 'own', hint: 1 } },
    ],
    edges: [
      edge('p.Type', 'p.Type.Type(int)', 'HAS_METHOD'),
      edge('p.handler', 'p.Type', 'EMITS', { topic: ['a'], line: 2 }),
      edge('p.handler', 'p.Type', 'EMITS', { topic: '["a"]' }),
      edge('p.handler', 'p.Type.put(int)', 'CALLS', { line: 3, _ref: 'put' }),
      edge('p.handler', 'p.Type.put(int)', 'CALLS', { line: 4, _ref: 't.put', _target_line: 5 }),
      edge('p.handler', 'handler'),
      edge('p.handler', standIn.key, 'CALLS', { line: 6, _ref: 'x.gone', _reason: 'why' }),
      edge('p.handler', 'elsewhere', 'LINKS', {}),
      edge('npm:lib', 'npm:@s/dep', 'DEPENDS_ON', { line: 9, version: '^1', scope: 'dev' }),
    ],
  };
  let app;
  let snapshot;
  beforeAll(async () => {
    app = asking(await storeOf(graph));
    snapshot = await open(app.store);
  });

  test('comes back whole', async () => {
    const records = [];
    for await (const part of (await GraphReader.open(snapshot)).records()) records.push(...part);
    expect(records).toHaveLength(graph.nodes.length + graph.edges.length);
    expect(records).toEqual(expect.arrayContaining([...graph.nodes, ...graph.edges]));
  });

  test("exports bound calls, with the chosen overload's line", async () => {
    const calls = await (await GraphReader.open(snapshot)).calls();
    const call = { file: 'a.x', name: 'put', targetFile: 'a.x' };
    expect(calls).toEqual([
      { ...call, line: 3, targetLine: 7 },
      { ...call, line: 4, targetLine: 5 },
    ]);
  });

  test('shows its own edge types, and routes', async () => {
    expect(await app.text('context', { name: 'handler' })).toMatch(
      /serves GET \/items\/\{\}[\s\S]*EMITS → to \(1\)\n {2}p.Type {2}Message/,
    );
    expect((await app.json('impact', { name: 'Type' })).routes).toMatchObject([
      { route: 'GET /items/{}', key: 'p.handler' },
    ]);
    expect(await app.text('describe', { name: 'odd' })).toContain("it's\\nodd  Odd");
  });

  test('overloads are candidates, a suffix picks one, and a declaration outranks a stand-in', async () => {
    expect(keys((await app.json('describe', { name: 'Type.put' })).candidates)).toHaveLength(2);
    const found = async (name) => (await app.json('describe', { name })).symbol.key;
    expect(await Promise.all(['put(int)', 'Type', 'handler', 'handler@external'].map(found))).toEqual([
      'p.Type.put(int)',
      'p.Type',
      'p.handler',
      'handler',
    ]);
  });

  test('is found by key, exported name and coordinate', async () => {
    expect((await nodesByKey(snapshot, ['p.handler', 'Type', 'p.Type.put(int)'])).map(keys)).toEqual([
      ['p.handler', 'p.handler@external'],
      [],
      ['p.Type.put(int)'],
    ]);
    expect((await nodesExportedAs(snapshot, ['lib.Type'])).map(keys)).toEqual([['p.Type']]);
    const [[dependency]] = await packagesAt(snapshot, ['npm:@s/dep']);
    const [{ coordinate, node: own }] = await ownPackages(snapshot);
    expect(coordinate).toBe('npm:lib');
    expect(await readEdges(snapshot, [own.id], 'DEPENDS_ON')).toEqual([
      { src: own.id, dst: dependency.id, properties: { line: 9, version: '^1', scope: 'dev' } },
    ]);
  });
});

describe('a hub', () => {
  const CALLERS = 5_200;
  const callers = Array.from({ length: CALLERS }, (_, i) => {
    const file = `src/${'folder/'.repeat(8)}${String(i).padStart(4, '0')}.x`;
    return node(`${file}.caller${i}`, { file, test_flag: i % 4 === 0 });
  });
  const ordered = keys([...callers.filter((_, i) => i % 4), ...callers.filter((_, i) => i % 4 === 0)]);
  const scattered = callers.filter((_, i) => i % 170 === 1);
  const unresolved = scattered.map(({ properties: { file } }) => {
    return {
      key: `?::${file}::spread`,
      label: 'UnresolvedRef',
      extraLabels: [],
      properties: { name: 'spread', file, _reason: 'why' },
    };
  });
  let folder;
  let app;
  beforeAll(async () => {
    const edges = [
      ...callers.map(({ key }) => edge(key, 'hub')),
      ...scattered.flatMap(({ key }, i) => [edge(key, 'base'), edge(key, unresolved[i].key)]),
      edge('spread', 'base', 'OVERRIDES'),
    ];
    folder = await storeOf({ nodes: [node('hub'), node('base'), node('spread'), ...callers, ...unresolved], edges });
    app = asking(folder);
  });

  test('pages as JSON at 5,000 rows', async () => {
    const pages = await app.pages('context', { name: 'hub' });
    expect(pages.map((page) => page.callers.length)).toEqual([5_000, 200]);
    expect(keys(pages.flatMap((page) => page.callers))).toEqual(ordered);
    expect(keys((await app.pages('impact', { name: 'hub' })).flatMap((page) => page.reached))).toEqual(ordered);
  });

  test.each(['context', 'impact'])('%s as text fits its budget, and its continuing call goes on', async (verb) => {
    const first = await app.text(verb, { name: 'hub', budget: 3_000 });
    const second = await app.follow(first);
    const shown = `${first}\n${second}`.match(/(?<=^ {2})src\S+/gm);
    expect(first).toContain('(5200: 3900 production, 1300 in tests)');
    expect([first.length < 3_000, second.length < 24_000, shown.length > 100]).toEqual([true, true, true]);
    expect(shown).toEqual(ordered.slice(0, shown.length));
  });

  test('the unresolved uses of a name continue past those stored with it', async () => {
    const first = await app.text('context', { name: 'spread' });
    const files = `${first}\n${await app.follow(first)}`.match(/\S+(?=:1 {2}spread)/g);
    expect(files).toEqual(scattered.map(({ properties }) => properties.file));
  });

  test('keeps its first neighbours, so a cold context reads few blocks however they are spread', async () => {
    const store = (await bucketOver(folder))();
    const answer = await asking(store).text('context', { name: 'spread', plane: 'app' });
    expect(answer).toBe(await app.text('context', { name: 'spread' }));
    expect(answer).toContain(`callers (${scattered.length};`);
    expect(store.usage.bytes).toBeLessThan(800_000);
  });
});

test('trace and impact agree with a plain search of a seeded graph', async () => {
  const SIZE = 40;
  const pairs = fc.sample(
    fc.tuple(fc.nat(2 ** 30), fc.nat(2 ** 30)).map(([a, b]) => [a % SIZE, b % SIZE]),
    { seed: 7, numRuns: 70, unbiased: true },
  );
  const nodes = Array.from({ length: SIZE }, (_, i) => node(`n${i}`));
  const app = asking(await storeOf({ nodes, edges: pairs.map(([a, b]) => edge(`n${a}`, `n${b}`)) }));
  let paths = 0;
  for (let to = 0; to < SIZE; to += 8) {
    const distances = new Map([[to, 0]]);
    for (const [at, distance] of distances) {
      for (const [a, b] of pairs) if (b === at && !distances.has(a)) distances.set(a, distance + 1);
    }
    const { reached } = await app.json('impact', { name: `n${to}`, depth: 6 });
    const near = [...distances].filter(([, distance]) => distance > 0 && distance <= 6);
    expect(reached.map(({ key, distance }) => `${key} ${distance}`).sort()).toEqual(
      near.map(([i, d]) => `n${i} ${d}`).sort(),
    );
    for (let from = 0; from < SIZE; from += 3) {
      const { path } = await app.json('trace', { from: `n${from}`, to: `n${to}` });
      expect(path ? path.length - 1 : undefined).toBe(distances.get(from));
      if (path) paths++;
    }
  }
  expect(paths).toBeGreaterThan(10);
});
