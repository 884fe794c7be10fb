import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine, symbolRow } from '../answer/rows.ts';
import { comparePaths, present } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import type { UnusedList, UnusedMeta, UnusedRow } from '../format/code/unused.ts';
import { acrossAll } from '../query/everywhere/spread.ts';
import { graphNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { pathFilter } from '../query/text/match.ts';
import { pathsUnder } from '../snapshot/code/files.ts';
import { readUnused } from '../snapshot/code/summaries.ts';
import { unusedElsewhere } from './unused/exports.ts';

/** The most rows that are read of each list, since a scan fetches one block at a time. */
const MAX_READ = 5_000;
const FIRST_ROWS = { unused: 150, exported: 100, tests: 50 };

const OLDER = 'This snapshot is from before unused declarations were recorded, so it lists none. Digest it again.';
const LEFT_OUT =
  'More may be unused. Never listed: entry points, overrides, annotated code, data fields, and what a framework, a serialiser or a computed name may reach.';
const CHECK =
  'A name that comes from outside the commit, as from a database, is not seen. Build and test after deleting.';

type Input = { path?: string; across?: 'all'; cursor?: string };

const byPlace = (a: UnusedRow, b: UnusedRow): number => comparePaths(a.file, b.file) || a.line - b.line;

const rowText = (row: UnusedRow): string =>
  symbolRow(row) + (row.reexports.length ? oneLine(`  [re-exported at ${row.reexports.join(', ')}]`) : '');

async function run({ path, across, cursor }: Input, asked: Asked): Promise<Finding> {
  const { snapshot } = asked;
  const selector = treePath(path ?? '', 'path');
  const meta = snapshot.meta.unused as UnusedMeta | undefined;
  const nothing = (status: Finding['status'], why: string): Finding => ({
    status,
    data: { path: selector, rows: [], testOnly: [], exported: [], totals: null, cursor: null },
    sections: [{ items: [why] }],
    notes: [],
  });
  if (!meta) return { ...nothing('ok', 'not known'), notes: [OLDER] };
  const [selects, prefix] = [pathFilter(selector), selector.replace(/[*?{].*/s, '')];
  let atLeast = false;
  const read = async (list: UnusedList): Promise<UnusedRow[]> => {
    const rows = await readUnused(snapshot, list, prefix, MAX_READ);
    atLeast ||= rows.length === MAX_READ;
    return rows.filter(({ file }) => selects(file)).sort(byPlace);
  };
  const isPlain = selector !== '' && prefix === selector;
  const [unused, ownTests, offered, tested, paths] = await Promise.all([
    read('unused'),
    read('tests'),
    across ? read('exported') : [],
    across ? read('exported-tests') : [],
    isPlain ? pathsUnder(snapshot, selector, 1) : undefined,
  ]);
  if (paths?.length === 0) return nothing('not-found', `not found: no file or folder is ${oneLine(selector)}`);

  const verdict = across && (await unusedElsewhere(asked, [...offered, ...tested]));
  const stands = new Set(verdict?.rows);
  const exports = offered.filter((row) => stands.has(row));
  const tests = [...ownTests, ...tested.filter((row) => stands.has(row))].sort(byPlace);
  const again = (next: string): string => callAgain(asked, 'unused', present(selector), { across, cursor: next });
  const pager = new Pager(asked, cursor, again);
  const [rows, exported, testOnly] = [
    pager.list('unused', unused, FIRST_ROWS.unused),
    pager.list('exported', exports, FIRST_ROWS.exported),
    pager.list('tests', tests, FIRST_ROWS.tests),
  ];
  const totals = { unused: unused.length, testOnly: tests.length, exported: exports.length };
  const ofExports = verdict?.isKnown ? `, ${counted(exports.length, 'export')} that no plane uses` : '';
  const summary = `${counted(unused.length, 'unused declaration')}${ofExports}, and ${tests.length} that only tests use`;
  return {
    status: 'ok',
    data: {
      path: selector,
      rows: rows.shown,
      testOnly: testOnly.shown,
      exported: exported.shown,
      totals,
      atLeast,
      ...(verdict && { unread: verdict.unread }),
      cursor: pager.finish(),
    },
    sections: [
      { items: [summary + (selector && `, in ${oneLine(selector)}`)] },
      ...rows.section('unused: no edge, no unresolved site and no mention in any text', rowText),
      ...exported.section('exported, and no plane uses them', rowText),
      ...testOnly.section('only tests use these', rowText),
    ],
    notes: [
      ...present(atLeast && `Only the first ${MAX_READ} rows of a list were read. Ask for a folder to see the others.`),
      LEFT_OUT,
      ...(verdict?.notes ?? [
        `What a package exports is not listed; ${callAgain(asked, 'unused', present(selector), { across: 'all' })} lists what no plane uses.`,
      ]),
      ...present(unused.length + exports.length && CHECK),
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
  input: {
    path: z.string().max(1_000).optional().describe('File, folder or glob'),
    across: acrossAll.describe('Also exports that no repository uses'),
    cursor: cursorParameter,
  },
  positional: ['path'],
  run,
});
