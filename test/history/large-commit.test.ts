import { expect, test } from 'vitest';
import { asking } from '../code/asking.ts';
import { digestDir } from '../support/digest.ts';
import { repository } from '../support/repository.ts';

test('a large commit lists every file, and names the call that compares the symbols of all', async () => {
  const repo = repository({ 'a.txt': 'a\n' });
  const files = Array.from({ length: 101 }, (_, i) => [`m${i}.py`, `def f${i}(): pass\n`]);
  repo.commit(Object.fromEntries(files), 'Import the modules');
  const { json } = asking((await digestDir(repo.dir, { checker: false })).store);
  const { totals, notes } = await json('history', { name: 'HEAD' });
  expect(totals).toMatchObject({ files: 101, added: 100 });
  expect(notes.join()).toMatch(/first 100 of 101 changed files; recall .*--vs/);
});
