import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeDeclarations, encodeDeclarations, fingerprint } from '../../src/format/git/declarations.ts';
import { applyDelta, makeDelta } from '../../src/format/git/delta.ts';
import { diffLines, linesOf } from '../../src/query/history/diff.ts';

const SEEDED = { seed: 20_240_101, numRuns: 300 };
const textOf = (line) => fc.array(line, { maxLength: 40, size: 'max' }).map((lines) => lines.join(''));
const repeated = fc.constantFrom('a line that comes again\n', 'a line that comes again, longer\r\n', '}\n', '\n');
const anyText = textOf(fc.oneof(repeated, fc.constantFrom('\uFEFF', '😀', '😁', '\0'), fc.string({ unit: 'binary' })));

test('a delta rebuilds its text from its base, after a trip through JSON', () => {
  const rebuilds = (base, text) => applyDelta(base, JSON.parse(JSON.stringify(makeDelta(base, text)))) === text;
  fc.assert(fc.property(anyText, anyText, rebuilds), SEEDED);
  fc.assert(
    fc.property(anyText, anyText, anyText, (a, b, c) => rebuilds(a + b + c, c + a) && rebuilds(a + c, a + b + c)),
    SEEDED,
  );
});

test('a delta is as small as the edit, even where a block moved', () => {
  const lines = Array.from({ length: 2_000 }, (_, i) => `export const constant${i} = ${i};\n`);
  const edited = [...lines.slice(1_500), 'a new line\n', ...lines.slice(0, 1_500)];
  expect(JSON.stringify(makeDelta(lines.join(''), edited.join(''))).length).toBeLessThan(100);
});

test('a diff is a patch from one text to the other', () => {
  const text = textOf(fc.constantFrom('a\n', 'b\n', 'c\n', 'a\na\na\na\na\na\na\n', 'd'));
  const patches = (before, after) => {
    const { lines } = diffLines({ lines: linesOf(before), first: 1 }, { lines: linesOf(after), first: 1 });
    return before === after ? !lines.length : applyPatch(before, `--- a\n+++ b\n${lines.join('\n')}\n`) === after;
  };
  fc.assert(fc.property(text, text, patches), SEEDED);
});

test('a declaration’s hash follows its text, and not its place or line endings', () => {
  const spans = (shift) => [
    { local: 'A', label: 'Class', line: 1 + shift, endLine: 3 + shift },
    { local: 'A.b', label: 'Method', line: 2 + shift, endLine: 2 + shift },
  ];
  const [type, method] = fingerprint('class A {\n  b() {}\n}\n', spans(0));
  expect(fingerprint('// x\r\nclass A {\r\n  b() {}\r\n}', spans(1)).map(({ hash }) => hash)).toEqual([
    type.hash,
    method.hash,
  ]);
  const edited = fingerprint('class A {\n  b() { 1 }\n}\n', spans(0));
  expect(edited.map(({ hash }, i) => hash === [type, method][i].hash)).toEqual([false, false]);
  expect(edited[0].ownHash).toBe(type.ownHash);
  expect(decodeDeclarations(encodeDeclarations(edited))).toEqual(edited);
});
