// What a digest keeps of files and manifests must never give the next one a stale answer, or outlive a secret.

import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reused } from '../../builder/digest/reuse.ts';
import { Cache } from '../../builder/parse/cache.ts';
import { treeOf } from '../../builder/source/tree.ts';
import { formatReport } from '../../cli/digest/report.ts';
import { query } from '../../src/format/sql.ts';
import { historyIn } from '../history/support.ts';
import { deployment, object } from '../ops/support.ts';
import { digestDir, exportedGraph } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { everythingStored, TOKENS } from '../support/secrets.ts';

const PATH = '{path: /shop, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}';

async function rowsOf(report) {
  const { sql } = (await historyIn(report)).snapshot;
  const tables = ['ops_nodes', 'ops_containers', 'ops_edges', 'ops_builds', 'ops_problems', 'services'];
  const selects = [...tables.map((name) => `* FROM ${name}`), 'path, kind, redacted FROM files ORDER BY path'];
  return JSON.stringify([report.skipped, await Promise.all(selects.map((each) => query(sql, `SELECT ${each}`)))]);
}

/** Digests into one store each time, and checks the rows against those of a fresh digest. */
function stepper({ dir }) {
  const store = scratch();
  return async (options = {}) => {
    const report = await digestDir(dir, { store, checker: false, ...options });
    const rows = await rowsOf(report);
    expect(rows).toEqual(await rowsOf(await digestDir(dir, { checker: false, ...options })));
    return { report, rows };
  };
}

test('a step runs again only when its inputs, or a file that it asked for, have changed', async () => {
  const state = new Cache(scratch(), 'a'.repeat(16), { maxBytes: Infinity, rebuild: false });
  let runs = 0;
  const step = (texts, inputs = 1) => {
    const files = Object.entries(texts).map(([path, oid]) => ({ path, oid }));
    const run = async (reads) => {
      const tree = reads.watch(treeOf(texts));
      return [++runs, tree.text('a'), tree.text('absent'), ...(tree.holds('b', /sign/) ? ['sign'] : [])].join();
    };
    return reused(state, { files, tree: treeOf(texts) }, { name: 'step', inputs, run });
  };
  expect(await step({ a: 'x', b: 'x' })).toBe('1,x,');
  expect(await step({ a: 'x', b: 'y' })).toBe('1,x,');
  expect(await step({ a: 'y', b: 'y' })).toBe('2,y,');
  expect(await step({ a: 'y', b: 'a sign' })).toBe('3,y,,sign');
  expect(await step({ a: 'y', b: 'the sign' })).toBe('3,y,,sign');
  expect(await step({ a: 'y', b: 'sign', absent: 'z' })).toBe('4,y,z,sign');
  expect(await step({ a: 'y', b: 'sign', absent: 'z' }, 2)).toBe('5,y,z,sign');
});

test('manifests and services follow each thing that they rest on', async () => {
  const repo = repository({
    'compose.yaml': `services:\n  api:\n    build: api\n    image: shop/api:\${TAG:-one}\n    environment: {WORD: '\${WORD}'}\n`,
    'api/Dockerfile': 'FROM python\nCOPY . .\n',
    'api/src/main/resources/application.properties': 'server.port=8000\n',
    'api/main.py': 'def index(): pass\n',
    'tools/pyproject.toml': '[project]\nname = "tools"\n',
    'tools/web.py': 'def index(): pass\n',
    'prod/kustomization.yaml': 'resources: [web.txt]\n',
    'prod/web.txt': deployment('web', 'shop/web:1'),
    'later.yaml': 'nothing: yet\n',
    'edge.yaml': object('networking.k8s.io/v1', 'Ingress', 'edge', `spec: {rules: [{http: {paths: [${PATH}]}}]}`),
    'spare.txt': deployment('web', 'shop/web:9'),
    'other.txt': deployment('web', 'shop/web:8'),
  });
  const step = stepper(repo);
  const link = (target) => {
    rmSync(join(repo.dir, 'prod/web.txt'));
    symlinkSync(target, join(repo.dir, 'prod/web.txt'));
    return {};
  };
  const route = "from flask import Flask\napp = Flask(__name__)\n@app.get('/')\ndef index(): pass\n";
  const edits = [
    () => ({ 'prod/web.txt': deployment('web', 'shop/web:2') }),
    () => ({ 'later.yaml': deployment('later', 'shop/later:1') }),
    () => ({ 'api/src/main/resources/application.properties': 'server.port=9000\n' }),
    () => ({ 'tools/web.py': route }),
    () => link('../spare.txt'),
    () => link('../other.txt'),
    () => ({ 'jobs/new.yaml': deployment('job', 'shop/job:1') }),
    () => ({ '.env': 'TAG=two\nWORD=hunter2\n' }),
    () => ({ '.env': 'TAG=three\nWORD=hunter2\n' }),
    () => ({ 'api/src/main/resources/application.properties': 'server.port=9500\n' }),
  ];
  const seen = new Set([(await step()).rows]);
  for (const edit of edits) {
    repo.commit(edit());
    seen.add((await step()).rows);
  }
  expect(seen.size).toBe(edits.length + 1);
  repo.commit({ 'api/main.py': 'def other(): pass\n' });
  const { rows, report } = await step();
  expect(seen).toContain(rows);
  expect(rows).toContain('/shop');
  expect(await everythingStored(report)).not.toContain('hunter2');
  const listings = scratch();
  for (const tag of ['5', '6']) {
    writeFiles(listings, { 'live.yaml': deployment('live', `shop/live:${tag}`) });
    expect((await step({ ops: [join(listings, 'live.yaml')] })).rows).toContain(`shop/live:${tag}`);
  }
});

test('a file that was found clean is withheld once another shows it to be secret, and screened when it moves', async () => {
  const repo = repository({
    'app.yaml': deployment('web', 'shop/web:1'),
    'prod/values.txt': 'WORD=hunter2-of-some-length\n',
    'notes.txt': 'password: Tr0ub4dor3xyz\n',
    'token.txt': `${TOKENS.npm}\n`,
    'logo.png': Buffer.from([1, 0, 2]),
  });
  const step = stepper(repo);
  expect(await everythingStored((await step()).report)).toContain('hunter2');
  repo.commit({ 'prod/kustomization.yaml': 'secretGenerator:\n- name: db\n  envs: [values.txt]\n' });
  const { report, rows } = await step();
  expect(rows).toContain('{"path":"prod/values.txt","kind":"withheld"');
  const stored = await everythingStored(report);
  for (const secret of ['hunter2', TOKENS.npm]) expect(stored).not.toContain(secret);
  repo.commit({ 'notes.txt': null, 'notes.yaml': 'password: Tr0ub4dor3xyz\n' });
  expect((await step()).rows).toContain('{"path":"notes.yaml","kind":"text","redacted":1}');
});

const SPRING = {
  'src/main/resources/application.properties': 'orders.path=/orders\n',
  'src/main/java/shop/Paths.java': 'package shop;\nclass Paths {\n  static final String ROOT = "/v1";\n}\n',
  'src/main/java/shop/Orders.java': `package shop;
import org.springframework.web.bind.annotation.*;
@RestController
class Orders {
  @GetMapping(Paths.ROOT + "\${orders.path}")
  String list() { return ""; }
}
`,
  'tool.py': 'def run(): pass\n',
};

test("a family's routes follow its constants and its settings, and outlast a change of another family", async () => {
  const repo = repository(SPRING);
  const store = scratch();
  const step = async (files) => {
    if (files) repo.commit(files);
    const report = await digestDir(repo.dir, { store });
    const graph = await exportedGraph(report);
    expect(graph).toEqual(await exportedGraph(await digestDir(repo.dir)));
    return /GET \/v\d\/\w+/.exec(JSON.stringify(graph))?.[0];
  };
  expect(await step()).toBe('GET /v1/orders');
  expect(await step({ 'tool.py': 'def run(): run()\n' })).toBe('GET /v1/orders');
  expect(await step({ 'src/main/resources/application.properties': 'orders.path=/sales\n' })).toBe('GET /v1/sales');
  const paths = 'src/main/java/shop/Paths.java';
  expect(await step({ [paths]: SPRING[paths].replace('v1', 'v2') })).toBe('GET /v2/sales');
});

test('the report says how much was linked again, and a digest that has no base rests on nothing that was kept', async () => {
  const repo = repository(SPRING);
  const store = scratch();
  const linesAfter = async (count, lost) => {
    if (lost) rmSync(join(store, 'cache', lost), { recursive: true });
    repo.commit({ 'tool.py': `def run${count}(): pass\n` });
    const report = await digestDir(repo.dir, { store });
    const linked = report.relinked.map((family) => family.linked);
    return [linked, formatReport(report).match(/^linked .*/m)?.[0]];
  };
  expect(await linesAfter(1)).toEqual([[2, 1], undefined]);
  expect(await linesAfter(2)).toEqual([[0, 1], 'linked   python: 1 of 1 file again']);
  expect(await linesAfter(3, 'state')).toEqual([[2, 1], expect.stringContaining('missing from the cache, or damaged')]);
  expect(await linesAfter(4, 'bases')).toEqual([[2, 1], undefined]);
});

test('the names that a newly withheld file once declared leave the cache', async () => {
  const repo = repository({ 'private/keys.py': 'def zebra_first(): pass\n', 'app.py': 'def run(): pass\n' });
  repo.commit({ 'private/keys.py': 'def zebra_second(): zebra_second()\n' });
  const store = scratch();
  const cached = async () => {
    await digestDir(repo.dir, { store });
    const entries = readdirSync(join(store, 'cache'), { recursive: true, withFileTypes: true });
    return entries
      .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'latin1') : []))
      .join();
  };
  expect(await cached()).toContain('zebra_first');
  repo.commit({ 'edgeplane.toml': '[secrets]\nwithhold = ["private/"]\n' });
  expect((await cached()).match(/zebra_\w+/g)).toBeNull();
});
