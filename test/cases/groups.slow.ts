// A digest over a base builds only the groups of rows whose fingerprints differ. An input that a fingerprint leaves out
// would keep a stale row, so each edit here changes one input alone, and all tables must be as if every group were built.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openFile } from '../../builder/store/libsql.ts';
import { writeCode } from '../../builder/write/code.ts';
import { Database } from '../../builder/write/database/database.ts';
import { query } from '../../src/format/sql.ts';
import { edge, node } from '../code/asking.ts';
import { scratch } from '../support/repository.ts';

const [MODULES, FUNCTIONS] = [12, 40];
const pathOf = (m) => `${m % 4 === 3 ? 'tests' : 'shop'}/part${m}.py`;
const keyOf = (m, f) => `part${m}.load_${m}_${f}`;
const bodyOf = (m, f) =>
  `def load_${m}_${f}(order):\n    return total(order) # like load_${(m + 1) % MODULES}_${f % 3} or spare\n`;

/** Modules whose functions all call one hub, with a class that overrides its base, sites left open, and prose. */
function project() {
  const [nodes, edges, texts] = [[], [], {}];
  const declare = (key, file, line, label, owner, more = {}) => {
    nodes.push(node(key, { file, line, end_line: line + 1, test_flag: file.startsWith('tests'), ...more }, label));
    if (owner) edges.push(edge(owner, key, label === 'Method' ? 'HAS_METHOD' : 'CONTAINS', { line }));
  };
  for (let m = 0; m < MODULES; m++) {
    const file = pathOf(m);
    declare(`part${m}`, file, 1, 'Module', undefined, { end_line: 2 * FUNCTIONS + 3 });
    texts[file] = '';
    for (let f = 0; f < FUNCTIONS; f++) {
      declare(keyOf(m, f), file, 2 * f + 1, 'Function', `part${m}`, { signature: `def load_${m}_${f}(order)` });
      texts[file] += bodyOf(m, f);
      edges.push(edge(keyOf(m, f), 'core.total', 'CALLS', { line: 2 * f + 2, _ref: 'total', _confidence: 'high' }));
      if (f % 9 === 0)
        edges.push(edge(keyOf(m, f), `?::${file}::send`, 'CALLS', { line: 2 * f + 2, _ref: 'order.send' }));
    }
    declare(`part${m}.Box`, file, 2 * FUNCTIONS + 1, 'Class', `part${m}`);
    declare(`part${m}.Box.close`, file, 2 * FUNCTIONS + 2, 'Method', `part${m}.Box`);
    texts[file] +=
      `class Box(Till):\n    def close(self): pass\n${`# A long note on part ${m}.\n`.repeat(m % 3 ? 5 : 1200)}`;
    edges.push(
      edge(`part${m}.Box.close`, 'core.Till.close', 'OVERRIDES'),
      edge(`part${m}.Box`, 'core.Till', 'EXTENDS'),
    );
    edges.push(edge(keyOf(m, 1), 'core.Till.close', 'CALLS', { line: 4 }), edge(`part${m}`, 'os', 'IMPORTS'));
    nodes.push(
      node(
        `?::${file}::send`,
        { name: 'send', file, line: undefined, end_line: undefined, _reason: 'untyped' },
        'UnresolvedRef',
      ),
    );
  }
  texts['shop/core.py'] = 'def total(n):\n    pass\nclass Till:\n    def close(self): pass\n';
  declare('core', 'shop/core.py', 1, 'Module');
  declare('core.total', 'shop/core.py', 1, 'Function', 'core');
  declare('core.Till', 'shop/core.py', 3, 'Class', 'core');
  declare('core.Till.close', 'shop/core.py', 4, 'Method', 'core.Till');
  nodes.push({ key: 'os', label: 'Module', extraLabels: ['External'], properties: {} });
  texts['docs/notes.md'] = 'The total of a till, and how to close it.\n'.repeat(70);
  // The last module stands for a plugin's, whose edges explain words by their lines.
  const explained = new Map(
    Object.entries(texts)
      .filter(([path]) => path.endsWith('.py') && path !== pathOf(MODULES - 1))
      .map(([path, text]) => [path, Int32Array.from(text.matchAll(/(?<=def )\w/g), ({ index }) => index)]),
  );
  return { nodes, edges, explained, texts };
}

function remove(graph, isGone) {
  const keys = new Set(graph.nodes.filter(isGone).map(({ key }) => key));
  graph.nodes = graph.nodes.filter(({ key }) => !keys.has(key));
  graph.edges = graph.edges.filter(({ src, dst }) => !keys.has(src) && !keys.has(dst));
}

/** Each gets the graph, and parts of it that were picked at random. */
const EDITS = {
  'a line': (_, { one }) => one.properties.line++,
  'a last line': (_, { one }) => one.properties.end_line++,
  'a name': (_, { one }) => (one.properties.name = 'spare'),
  'the name of a hub': (_, { find }) => (find('core.total').properties.name = 'sum'),
  'a label': (_, { one }) => (one.label = 'Constructor'),
  'an extra label': (_, { one }) => one.extraLabels.push('Async'),
  'a doc': (_, { one }) => (one.properties.doc_comment = 'Weighs a parcel.'),
  'an export and a route': (_, { one }) => Object.assign(one.properties, { exported_as: ['a.b'], serves: ['GET /a'] }),
  'a test': (_, { one }) => (one.properties.test_flag = !one.properties.test_flag),
  'a stand-in that is no module': (_, { find }) => (find('os').label = 'Function'),
  'new nodes': ({ nodes }, { file }) => nodes.push(...[1, 2, 3, 4].map((n) => node(`new${n}.order`, { file }))),
  'a node that is gone': (graph, { one }) => remove(graph, (each) => each === one),
  "a site's line": (_, { call }) => call.properties.line++,
  "a site's text": (_, { call }) => (call.properties._ref = 'core.total'),
  "a site's confidence": (_, { call }) => (call.properties._confidence = 'medium'),
  'a write': (_, { call }) => (call.properties._access = 'write'),
  'a new type of edge': (_, { call }) => (call.type = 'ANNOTATED_BY'),
  'another target': (_, { call }) => (call.dst = 'core.Till.close'),
  "a plugin's edge that is gone": (graph) =>
    (graph.edges = graph.edges.filter(({ src }) => src !== keyOf(MODULES - 1, 2))),
  'an override that is gone': ({ edges }) =>
    edges.splice(
      edges.findIndex(({ type }) => type === 'OVERRIDES'),
      1,
    ),
  "an open site's line": (_, { open }) => open.properties.line++,
  "an open site's type": (_, { open }) => (open.type = 'IMPORTS'),
  "an open site's reason": (_, { open, find }) => (find(open.dst).properties._reason = 'ambiguous'),
  'open sites that are gone': (graph) => remove(graph, ({ label }) => label === 'UnresolvedRef'),
  'a word': ({ texts }, { file }) => (texts[file] = texts[file].replace('spare', 'Till ')),
  'a computed name': ({ texts }, { file }) => (texts[file] += "getattr(self, 'load_' + kind)\n"),
  'another spelling': ({ texts }) => (texts['docs/notes.md'] += 'Call LOAD-1-20, or closeIt.\n'),
  'a script': ({ texts }) => (texts[pathOf(0)] += "if __name__ == '__main__':\n    pass\n"),
  'what is explained': ({ explained }, { file }) => explained.set(file, new Int32Array()),
  'text that grows': ({ texts }, { file }) => (texts[file] = `# ${'zebra total\n# '.repeat(4000)}\n${texts[file]}`),
  'new prose': ({ texts }) => (texts['README.md'] = 'A shop that sells quinces for a total.\n'.repeat(120)),
  'prose that is gone': ({ texts }) => delete texts['docs/notes.md'],
  'a file that is gone': (graph, { file }) => {
    delete graph.texts[file];
    remove(graph, ({ properties }) => properties.file === file);
  },
};

function edit(graph, name, pick) {
  const among = (items) => items[pick % items.length];
  const one = among(graph.nodes.filter(({ key }) => key.includes('.load_')));
  const to = (start) => among(graph.edges.filter(({ dst, type }) => type === 'CALLS' && dst.startsWith(start)));
  const find = (key) => graph.nodes.find((each) => each.key === key);
  EDITS[name](graph, { one, file: one.properties.file, call: to('core.total'), open: to('?'), find });
}

/** Writes a graph, and gives the file with what it keeps as a base. */
async function write({ texts, ...graph }, base = undefined, kept = undefined) {
  const file = join(scratch(), 'draft.db');
  if (base) copyFileSync(base, file);
  const db = await (base ? Database.over(file, await openFile(file), Infinity, kept) : Database.create(file));
  const files = Object.entries(texts).map(([path, text]) => {
    const [bytes, language] = [Buffer.from(text), path.endsWith('.py') ? 'python' : undefined];
    return { path, oid: '0'.repeat(40), size: bytes.length, kind: 'text', bytes, language };
  });
  await writeCode(db, { graph, files, problems: [], notes: [] });
  await db.finish();
  return { file, kept: deserialize(serialize(db.groups.kept)) };
}

async function tablesOf({ file }) {
  const sql = await openFile(file);
  const tables = {};
  for (const { name } of await query(sql, "SELECT name FROM sqlite_schema WHERE type = 'table'")) {
    const columns = await query(sql, 'SELECT name FROM pragma_table_info(?)', name);
    const row = columns.map((column) => `quote("${column.name}")`).join(" || ' ' || ");
    const [{ rows }] = await query(sql, `SELECT json_group_array(${row}) AS rows FROM ${name}`);
    tables[name] = JSON.parse(rows);
  }
  sql.close();
  return tables;
}

/** Writes a graph over a base in both ways, and gives the quick one with its tables. */
async function compare(graph, base, what) {
  const [some, all] = await Promise.all([write(graph, base.file, base.kept), write(graph, base.file)]);
  const tables = await tablesOf(some);
  expect(tables, what).toEqual(await tablesOf(all));
  return { ...some, tables };
}

test('after any one edit, the groups that differ give the same tables as all groups do', async () => {
  const base = await write(project());
  const before = await tablesOf(base);
  const picks = fc.sample(fc.nat(), { seed: 19, numRuns: Object.keys(EDITS).length });
  for (const [i, name] of Object.keys(EDITS).entries()) {
    const graph = project();
    edit(graph, name, picks[i]);
    expect((await compare(graph, base, name)).tables, name).not.toEqual(before);
  }
});

test('a snapshot that was written over a base is a base in its turn', async () => {
  const graph = project();
  let base = await write(graph);
  const names = Object.keys(EDITS).filter((name) => name !== 'open sites that are gone' && !name.includes('prose'));
  const steps = fc.sample(fc.array(fc.tuple(fc.constantFrom(...names), fc.nat()), { minLength: 4 }), {
    seed: 19,
    numRuns: 6,
  });
  for (const edits of steps) {
    for (const [name, pick] of edits) edit(graph, name, pick);
    graph.nodes = [...new Map(graph.nodes.map((each) => [each.key, each])).values()];
    base = await compare(graph, base, edits.join());
  }
});

test('a group that is the same is not written again', async () => {
  const base = await write(project());
  const graph = project();
  graph.nodes.find(({ key }) => key === keyOf(1, 5)).properties.doc_comment = 'Weighs a parcel.';
  // These fingerprints say that the base has the new rows already, so it must keep its old ones.
  const { kept } = await write(graph);
  const [before, after] = [await tablesOf(base), await tablesOf(await write(graph, base.file, kept))];
  expect(after).toEqual(before);
});
