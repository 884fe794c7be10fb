// A snapshot that was written over a base must answer as a fresh one does, whatever was edited.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stableIds } from '../../builder/write/database/stable-ids.ts';
import { verbs } from '../../src/verbs/index.ts';
import { askIn } from '../across/support.ts';
import { deployment } from '../ops/support.ts';
import { digestDir, exportedGraph } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';

const moduleNumbered = (n) => ({
  name: `part${n}`,
  folder: n % 5 === 4 ? 'tests' : 'shop',
  blank: 0,
  functions: [`load${n}`, `save${n}`],
  parameter: 'order',
  result: `Box${n}()`,
  base: 'Till',
  exported: true,
});

const python = ({ name, blank, functions, parameter, result, base }) => `${'\n'.repeat(blank)}from flask import Flask
from shop.core import Till, Safe, total
app = Flask(__name__)
class Box${name.slice(4)}(${base}):
    def close(self): return total(self.size) # closes the till
${functions.map((each) => `@app.get('/${each}')\ndef ${each}(${parameter}):\n    ${parameter}.close()\n    return ${result}`).join('\n')}
${functions.at(-1)}(1).close()
${`# A long note about ${name} and its total.\n`.repeat(150)}`;

const script = ({ name, blank, functions, exported }) =>
  `${'\n'.repeat(blank)}import { ask } from './ask';\n${exported ? 'export ' : ''}function ${name}() {
  fetch('/${functions[0]}');\n  return ask().size;\n}\n`;

const filesOf = ({ modules, tag, notes }) => ({
  'shop/core.py':
    'class Till:\n    size = 0\n    def close(self): pass\nclass Safe:\n    def close(self): pass\ndef total(n): return n\n',
  'web/ask.ts': 'export const ask = () => ({ size: 1 });\n',
  'package.json': JSON.stringify({ name: 'web', dependencies: { [`kit${tag}`]: '1' } }),
  'deploy/shop.yaml': deployment('shop', `example.com/shop:${tag}`),
  'docs/notes.md': 'The total of a till, and how to close it.\n'.repeat(notes),
  ...Object.fromEntries(modules.map((each) => [`${each.folder}/${each.name}.py`, python(each)])),
  ...Object.fromEntries(modules.map((each) => [`web/${each.name}.ts`, script(each)])),
});

/** Each edit gets the project, one of its modules, and a number that no other edit gets. */
const EDITS = [
  (project, _, n) => project.modules.push(moduleNumbered(n)),
  (project, one) => project.modules.splice(project.modules.indexOf(one), 1),
  (_, one, n) => (one.name = `part${n}`),
  (_, one) => (one.folder = one.folder === 'shop' ? 'tests' : 'shop'),
  (_, one) => (one.blank += 3),
  (_, one, n) => one.functions.unshift(`add${n}`, `sum${n}`),
  (_, one) => one.functions.reverse(),
  (_, one, n) => (one.parameter = `item${n}: Safe`),
  (_, one) => (one.result = 'Safe()'),
  (_, one) => (one.base = 'Safe'),
  (_, one) => (one.exported = !one.exported),
  (project, _, n) => (project.tag = n),
  (project) => (project.notes += 70),
];

const QUESTIONS = {
  overview: [{}, { path: 'shop' }],
  unused: [{}],
  explore: [{ query: 'how is the total of a till closed' }],
  context: [{ name: 'Till.close' }, { name: 'total' }, { name: 'art1' }, { name: 'flask.Flask' }],
  uses: [{ name: 'Safe.close' }, { name: 'total' }, { name: 'note' }],
  describe: [{ name: 'Safe' }],
  snippet: [{ name: 'shop' }, { name: 'Till' }],
  grep: [
    { pattern: 'def ', path: 'shop' },
    { pattern: '[LS].*4', regex: true },
  ],
  search: [
    { query: 'save box', k: 30 },
    { query: 'close', path: 'tests' },
  ],
  trace: [{ from: 'Till.close', to: 'total' }],
  impact: [{ name: 'total' }],
  affected: [{ vs: 'HEAD~1' }],
  fathom: [{ name: 'total' }],
  wire: [{}],
  services: [{}],
  history: [{}, { name: 'shop/core.py' }],
  recall: [{ at: 'HEAD', vs: 'HEAD~1' }],
  deployed: [{}],
  status: [{}],
};

/** A cursor belongs to one snapshot, and `status` tells how that is stored. */
const OF_THE_STORE = ['cursor', 'next', 'snapshot', 'storedAt'];

async function answersOf(report) {
  const answers = { graph: await exportedGraph(report) };
  for (const [verb, inputs] of Object.entries(QUESTIONS)) {
    for (const input of inputs) {
      const answer = JSON.stringify(await askIn(report.store, 'app', verb, input), (key, value) =>
        OF_THE_STORE.includes(key) ? undefined : value,
      );
      answers[`${verb} ${JSON.stringify(input)}`] = JSON.parse(answer);
    }
  }
  return answers;
}

test('after each of some random edits, every verb answers as it does from a fresh digest', async () => {
  expect(Object.keys(QUESTIONS).sort()).toEqual(verbs.map(({ name }) => name).sort());
  const project = { modules: Array.from({ length: 24 }, (_, n) => moduleNumbered(n)), tag: 1, notes: 60 };
  const repo = repository(filesOf(project));
  // Each digest has a store of its own, as in CI. An earlier snapshot beside it would add to what `affected` knows.
  const options = { cache: scratch(), checker: false };
  await digestDir(repo.dir, options);

  const [edits] = fc.sample(fc.shuffledSubarray(EDITS, { minLength: EDITS.length }), { seed: 19, numRuns: 1 });
  const picks = fc.sample(fc.nat(), { seed: 19, numRuns: edits.length });
  let patches = 0;
  for (const [i, edit] of edits.entries()) {
    const gone = Object.fromEntries(Object.keys(filesOf(project)).map((path) => [path, null]));
    edit(project, project.modules[picks[i] % project.modules.length], 100 + i);
    repo.commit({ ...gone, ...filesOf(project) });
    if (i % 3) continue;
    const [stepped, fresh] = await Promise.all([digestDir(repo.dir, options), digestDir(repo.dir, { checker: false })]);
    expect(stepped.reuse.base).toBeDefined();
    if (stepped.snapshot.base) patches++;
    expect(await answersOf(stepped)).toEqual(await answersOf(fresh));
  }
  expect(patches).toBeGreaterThan(1);
});

test('ids rise whatever the base had, and a new item moves at most three others', () => {
  const earlier = fc.array(fc.option(fc.integer({ min: 1, max: 500 }), { nil: undefined }));
  const rise = fc.property(earlier, fc.integer({ min: 1, max: 50 }), (ids, first) => {
    const given = stableIds(ids, first);
    return given.length === ids.length && given.every((id, i) => id > (given[i - 1] ?? first - 1));
  });
  fc.assert(rise, { seed: 19 });

  const cold = stableIds(Array(400).fill(undefined));
  for (const at of [0, 1, 2, 3, 200, 400]) {
    const moved = stableIds(cold.toSpliced(at, 0, undefined))
      .toSpliced(at, 1)
      .filter((id, i) => id !== cold[i]);
    expect(moved.length).toBeLessThanOrEqual(3);
  }
  const lastFirst = [cold.at(-1), ...cold.slice(0, -1)];
  expect(stableIds(lastFirst).slice(4)).toEqual(lastFirst.slice(4));
});
