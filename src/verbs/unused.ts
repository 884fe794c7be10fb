import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine, symbolRow } from '../answer/rows.ts';
import { comparePaths, present } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import type { UnusedList, UnusedMeta, UnusedRow } from '../format/code/unused.ts';
import { graphNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { pathFilter } from '../query/text/match.ts';
import { pathsUnder } from '../snapshot/code/files.ts';
import { readUnused } from '../snapshot/code/summaries.ts';

/** The most rows that are read of each list, since a scan fetches one block at a time. */
const MAX_READ = 5_000;
const FIRST_ROWS = { unused: 150, tests: 50 };

const OLDER = 'This snapshot is from before unused declarations were recorded, so it lists none. Digest it again.';
const LEFT_OUT =
  'More may be unused. Never listed: entry points, overrides, annotated code, data fields, and what a framework, a serialiser or a computed name may reach.';
const CHECK =
  'A name that comes from outside the commit, as from a database, is not seen. Build and test after deleting.';

type Input = { path?: string; cursor?: string };

async function run({ path, cursor }: Input, asked: Asked): Promise<Finding> {
  const { snapshot } = asked;
  const selector = treePath(path ?? '', 'path');
  const meta = snapshot.meta.unused as UnusedMeta | undefined;
  const nothing = (status: Finding['status'], why: string): Finding => ({
    status,
    data: { path: selector, rows: [], testOnly: [], totals: null, cursor: null },
    sections: [{ items: [why] }],
    notes: [],
  });
  if (!meta) return { ...nothing('ok', 'not known'), notes: [OLDER] };
  const [selects, prefix] = [pathFilter(selector), selector.replace(/[*?{].*/s, '')];
  let atLeast = false;
  const read = async (list: UnusedList): Promise<UnusedRow[]> => {
    const rows = await readUnused(snapshot, list, prefix, MAX_READ);
    atLeast ||= rows.length === MAX_READ;
    return rows.filter(({ file }) => selects(file)).sort((a, b) => comparePaths(a.file, b.file) || a.line - b.line);
  };
  const isPlain = selector !== '' && prefix === selector;
  const [unused, tests, paths] = await Promise.all([
    read('unused'),
    read('tests'),
    isPlain ? pathsUnder(snapshot, selector, 1) : undefined,
  ]);
  if (paths?.length === 0) return nothing('not-found', `not found: no file or folder is ${oneLine(selector)}`);

  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'unused', present(selector), { cursor: next }));
  const [rows, testOnly] = [
    pager.list('unused', unused, FIRST_ROWS.unused),
    pager.list('tests', tests, FIRST_ROWS.tests),
  ];
  const totals = { unused: unused.length, testOnly: tests.length };
  const summary = `${counted(unused.length, 'unused declaration')}, and ${tests.length} that only tests use`;
  return {
    status: 'ok',
    data: { path: selector, rows: rows.shown, testOnly: testOnly.shown, totals, atLeast, cursor: pager.finish() },
    sections: [
      { items: [summary + (selector && `, in ${oneLine(selector)}`)] },
      ...rows.section('unused: no edge, no unresolved site and no mention in any text', symbolRow),
      ...testOnly.section('only tests use these', symbolRow),
    ],
    notes: [
      ...present(atLeast && `Only the first ${MAX_READ} rows of a list were read. Ask for a folder to see the others.`),
      LEFT_OUT,
      'What a package exports is not listed.',
      ...present(unused.length && CHECK),
      ...meta.unseen.map(({ language, path: first }) =>
        oneLine(`${first} was not read, so no ${language} declaration that such a file could use is listed.`),
      ),
      ...graphNotes(snapshot),
    ],
  };
}

export const unused = defineVerb({
  name: 'unused',
  description: 'Dead code: declarations that nothing uses or mentions, and those that only tests use.',
  input: { path: z.string().max(1_000).optional().describe('File, folder or glob'), cursor: cursorParameter },
  positional: ['path'],
  run,
});
