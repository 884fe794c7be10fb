import { describe, expect, test } from 'vitest';
import { languageOf, languages } from '../../builder/languages/index.ts';
import cases from '../cases/calls.json';
import { edgeplane } from '../support/cli.ts';
import { digestDir, exportedCalls } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';

/** A case's id begins with an extension of its language. */
const COUNTS = { ts: 11, js: 1, tsx: 1, py: 8, go: 7, java: 7, rs: 6, c: 1, cpp: 2, cs: 2 };

const cache = scratch();

function expectCalls({ calls, never }, edges) {
  const found = edges.map((edge) => `${edge.file}:${edge.line} -> ${edge.targetFile}:${edge.targetLine}`);
  const show = ({ site, target }) => `${site} -> ${target}`;
  expect({
    missing: calls.map(show).filter((call) => !found.includes(call)),
    wrong: never.map(show).filter((call) => found.includes(call)),
  }).toEqual({ missing: [], wrong: [] });
}

test('every case is counted', () => {
  expect(cases.length).toBe(Object.values(COUNTS).reduce((a, b) => a + b));
});

describe.each(languages.filter((language) => language.extensions.some((extension) => COUNTS[extension])))(
  '$name',
  (language) => {
    const own = cases.filter((each) => languageOf(`.${each.id.split('-')[0]}`) === language);

    test('has all of its cases', () => {
      expect(own.length).toBe(language.extensions.reduce((total, extension) => total + (COUNTS[extension] ?? 0), 0));
    });

    test.each(own)('$id', async (each) => {
      const dir = scratch();
      writeFiles(dir, each.files);
      expectCalls(each, await exportedCalls(await digestDir(dir, { plane: 'app', cache })));
    });
  },
);

test.each(['ts', 'tsx'])('the first %s case, through the CLI', async (prefix) => {
  const first = cases.find(({ id }) => id.startsWith(`${prefix}-`));
  const cwd = repository(first.files).dir;
  const digested = await edgeplane(['digest', '--cache', cache], { cwd });
  expect(digested.stdout).toMatch(/^calls +\w+: [\d.]+% of \d+ resolved/m);
  const { stdout } = await edgeplane(['export', 'calls'], { cwd });
  expectCalls(
    first,
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
});
