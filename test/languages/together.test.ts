// What a file is linked to depends on its own family of languages, and on nothing else.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { languageOf, languages } from '../../builder/languages/index.ts';
import cases from '../cases/calls.json';
import faults from '../cases/faults.json';
import { callsOf, check, linkFiles } from '../support/link.ts';

const familyOf = (path) => languageOf(path)?.family ?? languageOf(path)?.name;
const familiesOf = (files) => new Set(Object.keys(files).flatMap((path) => familyOf(path) ?? []));
const TREES = [...cases, ...faults].filter((each) => each.calls && each.files).map(({ files }) => files);

/** The edges that start in these files, by place, since a key gains a suffix when another file has it too. */
async function edgesOf(files, from, options) {
  const { graph } = await linkFiles(files, options);
  const nodes = new Map(graph.nodes.map((node) => [node.key, node]));
  const place = (key) => {
    const { file, name, _name_line, _reason } = nodes.get(key).properties;
    return file ? `${file}:${_reason ? name : _name_line}` : key.replace(/@external$/, '');
  };
  return graph.edges
    .filter(({ src }) => nodes.get(src).properties.file in from)
    .map(({ type, src, dst, properties }) => `${type} ${place(src)} ${properties.line} ${place(dst)}`)
    .sort();
}

test('files of another family change no edge', async () => {
  const empty = [...languages.map(({ extensions }) => ({ [`empty.${extensions[0]}`]: '' })), { 'package.json': '{}' }];
  const [own, others] = [fc.constantFrom(...TREES), fc.array(fc.constantFrom(...TREES, ...empty), { maxLength: 4 })];
  const property = fc.asyncProperty(own, others, async (files, trees) => {
    const families = familiesOf(files);
    const isForeign = (tree) => [...familiesOf(tree)].every((family) => !families.has(family));
    const added = trees
      .filter((tree) => isForeign(tree) && !(tree['package.json'] && families.has('typescript')))
      .flatMap((tree, i) => Object.entries(tree).map(([path, text]) => [`other${i}/${path}`, text]));
    expect(await edgesOf({ ...files, ...Object.fromEntries(added) }, files)).toEqual(await edgesOf(files, files));
  });
  await fc.assert(property, { seed: 13, numRuns: 60 });
});

/** Functions in files of their own, each returning a new object, another's result, or the `next` of another's. */
const programs = fc.array(
  fc.array(fc.tuple(fc.constantFrom('new', 'call', 'call', 'next', 'unknown'), fc.nat(4)), {
    minLength: 1,
    maxLength: 3,
  }),
  { minLength: 5, maxLength: 5 },
);

function python(program) {
  const written = {
    new: (n) => `C${n}()`,
    call: (n) => `f${n}(c)`,
    next: (n) => `f${n}(c).next()`,
    unknown: () => 'c',
  };
  const file = (returns, i) =>
    [
      `def use(): f${i}(1).m()`,
      `class C${i}:\n    def m(self): ...\n    def next(self): return C${(i + 1) % 3}()`,
      ...program.flatMap((_, n) => (n === i ? [] : `from m${n} import f${n}, C${n}`)),
      `def f${i}(c):`,
      ...returns.map(([kind, n]) => `    if c: return ${written[kind](n)}`),
    ].join('\n');
  return Object.fromEntries(program.map((returns, i) => [`m${i}.py`, file(returns, i)]));
}

/** What each function can return, by running the program over sets. */
function returned(program) {
  const sets = program.map(() => new Set());
  const gives = ([kind, n]) =>
    ({ new: [n], unknown: ['?'], call: sets[n], next: [...sets[n]].map((c) => (c === '?' ? c : (c + 1) % 3)) })[kind];
  for (let pass = 0; pass < 40; pass++)
    for (const [i, returns] of program.entries())
      for (const each of returns.flatMap((one) => [...gives(one)])) sets[i].add(each);
  return sets.map((set) => [...set]);
}

const shuffledBy = (ranks) => (parsed) =>
  parsed
    .map((file, i) => [ranks[i % ranks.length], file])
    .sort(([a], [b]) => a - b)
    .map(([, file]) => file);
const ranks = fc.array(fc.nat(), { minLength: 8, maxLength: 8 });

describe('the order of linking changes no edge', () => {
  test('in recursive programs, whose edges are what running them gives', async () => {
    const property = fc.asyncProperty(programs, ranks, async (program, order) => {
      const files = python(program);
      const { graph } = await linkFiles(files, { order: shuffledBy(order) });
      const got = program.map(
        (_, i) => callsOf(graph).find(({ site, name }) => site === `m${i}.py:1` && name === 'm').target,
      );
      const wanted = returned(program).map(([only, other]) =>
        typeof only === 'number' && other === undefined ? `m${only}.py:3` : 'unresolved',
      );
      expect(got).toEqual(wanted);
    });
    await fc.assert(property, { seed: 13, numRuns: 120 });
  });

  test('in the cases of every language', async () => {
    const property = fc.asyncProperty(
      fc.constantFrom(...TREES.filter((files) => Object.keys(files).length > 1)),
      ranks,
      async (files, order) => {
        expect(await edgesOf(files, files, { order: shuffledBy(order) })).toEqual(await edgesOf(files, files));
      },
    );
    await fc.assert(property, { seed: 13, numRuns: 50 });
  });

  test.each([false, true])('in a chain longer than the stack (reversed: %s)', (reversed) => {
    const chain = Array.from({ length: 600 }, (_, i) => `def f${i + 1}(): return f${i}()`).join('\n');
    const files = {
      'a.py': 'from chain import *\nf600().m()  # @calls f600, m',
      'b.py': 'from chain import *\nf20().m()  # @calls f20, m',
      'chain.py': `class A:\n    def m(self): ...  # @def m\ndef f0(): return A()\n${chain}`.replace(
        /def (f600|f20)\(.*/g,
        '$&  # @def $1',
      ),
    };
    return check(files, { order: (parsed) => (reversed ? parsed.toReversed() : parsed) });
  });
});

test('a type that grows without end, or a circle longer than the stack, goes to the ledger', () => {
  const circle = Array.from({ length: 600 }, (_, i) => `def f${i}(c): return A() if c else f${(i + 1) % 600}(c)`).join(
    '\n',
  );
  return check({
    'a.py': `class A:\n    def m(self): ...\n${circle}\ndef g(c): return A() if c else (g(c),)\nf0(1).m()  # @unresolved\nf450(1).m()  # @unresolved\ng(1).m()  # @unresolved`,
  });
});
