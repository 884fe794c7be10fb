import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const sources = ['src', 'builder', 'cli', 'sdk']
  .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name}`))
  .filter((path) => /\.tsx?$/.test(path) && !/^builder\/libraries\/.*\//.test(path));

const imports = sources.flatMap((from) =>
  [...readFileSync(from, 'utf8').matchAll(/(?:from|import\(?)\s*'(\.[^']+\.tsx?)'/g)].map(([, path]) => ({
    from,
    to: posix.join(posix.dirname(from), path),
  })),
);

/**
 * The circles among folders. An import joins two children of the deepest folder that holds both of its ends, and that
 * folder's own files count as one more child.
 */
function circlesOf(imports) {
  const edges = new Map();
  for (const { from, to } of imports) {
    const [a, b] = [from, to].map((path) => [...path.split('/').slice(0, -1), '*']);
    const depth = a.findIndex((name, i) => name !== b[i]) + 1;
    const [source, target] = [a, b].map((names) => names.slice(0, depth).join('/'));
    if (depth) edges.set(source, (edges.get(source) ?? new Map()).set(target, `${from} imports ${to}`));
  }
  const circles = [];
  const done = new Set();
  const visit = (folder, path, reasons) => {
    if (path.includes(folder)) circles.push(reasons.slice(path.indexOf(folder)));
    else if (!done.has(folder)) {
      for (const [next, reason] of edges.get(folder) ?? []) visit(next, [...path, folder], [...reasons, reason]);
      done.add(folder);
    }
  };
  for (const folder of edges.keys()) visit(folder, [], []);
  return circles;
}

test('no folders import each other, at any depth or by way of others', () => {
  expect(imports.length).toBeGreaterThan(1_000);
  expect(circlesOf(imports)).toEqual([]);
  const back = { from: 'builder/facts/facts.ts', to: 'builder/digest/index.ts' };
  expect(circlesOf([...imports, back])).not.toEqual([]);
});

test('the linker has one door', () => {
  const entering = imports.filter(
    ({ from, to }) => to.startsWith('builder/link/') && !from.startsWith('builder/link/'),
  );
  expect([...new Set(entering.map(({ to }) => to))]).toEqual(['builder/link/api.ts']);
});

test('every language has the same layout', () => {
  const languages = readdirSync('builder/languages').filter((name) => name !== 'index.ts');
  expect(languages.length).toBeGreaterThan(8);
  for (const name of languages)
    expect(readdirSync(`builder/languages/${name}`).sort(), name).toEqual(['front', 'index.ts', 'rules']);
});
