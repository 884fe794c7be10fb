import { expect, test } from 'vitest';
import cases from '../cases/calls.json';
import { expectCalls } from '../support/cases.ts';
import { edgeplane } from '../support/cli.ts';
import { repository, scratch } from '../support/repository.ts';

const cache = scratch();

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
      .map((line) => JSON.parse(line))
      .map((edge) => ({ site: `${edge.file}:${edge.line}`, target: `${edge.targetFile}:${edge.targetLine}` })),
  );
});
