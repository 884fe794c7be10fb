import { z } from 'zod';
import type { Finding, Section } from '../answer/answer.ts';
import { oneLine, type SymbolJson, symbolJson, symbolRow } from '../answer/rows.ts';
import { recordOf } from '../common/collections.ts';
import { EdgeplaneError } from '../common/errors.ts';
import { codeMeta } from '../format/code/schema.ts';
import { acrossAll } from '../query/everywhere/spread.ts';
import { usesSpread } from '../query/everywhere/verbs.ts';
import { resolveExactly } from '../query/names/resolve.ts';
import { about, nameParameter } from '../query/names/subject.ts';
import { unsearchedNotes } from '../query/scope/blind-spots.ts';
import { badCursor, callAgain, cursorParameter, decodeCursor, encodeCursor } from '../query/scope/cursor.ts';
import { noCallEdges, outlineNotes } from '../query/scope/outlined.ts';
import { treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { pathFilter } from '../query/text/match.ts';
import { mayBeUsedUnnamed } from '../query/text/whole.ts';
import type { CodeNode } from '../snapshot/code/nodes.ts';
import { EVIDENCE, type Evidence, findUses } from './uses/places.ts';
import { rowsOf, type UseRow, useItems } from './uses/rows.ts';

/** Each row may cost a chunk of text, so a page is shorter than other verbs' pages are. */
const MAX_ROWS = 1_000;
/** What a text answer starts with, unless the caller gave a budget. */
const FIRST_ROWS = { bound: 150, unresolved: 50, text: 50 };
const CONTINUED_ROWS = 400;

const TITLES = { bound: 'bound', unresolved: 'unresolved, may mean it', text: 'text only' };
const OLDER = 'This snapshot is older than uses, so its text rows include declarations and other symbols of the name.';
const UNNAMED = 'The language or a framework may use it without naming it.';

type Input = { name: string; path?: string; cursor?: string };

export type UsesData = {
  name: string;
  symbol: SymbolJson | null;
  rows: UseRow[];
  totals: Record<Evidence, number>;
  /** The search of the text goes on at the cursor, so `totals.text` counts only this part of it. */
  atLeast: boolean;
  cursor: string | null;
};

/** The cursor has an offset for each list that goes on, and `from`, the chunk where a long search was taken up again. */
async function usesOf(asked: Asked, subjects: CodeNode[], { name, path, cursor }: Input): Promise<Finding<UsesData>> {
  const { snapshot, format = 'text' } = asked;
  const selects = pathFilter(treePath(path ?? '', 'path'));
  const positions = cursor === undefined ? undefined : decodeCursor(snapshot, cursor);
  if (positions && !EVIDENCE.some((list) => positions.has(list))) throw badCursor();
  const from = positions?.get('from') ?? 0;
  const { uses, names, searched, next } = await findUses(snapshot, name, subjects, from);
  const node = subjects.find(({ external }) => !external);

  let room = MAX_ROWS;
  const lists = EVIDENCE.map((evidence) => {
    const all = uses.filter((use) => use.evidence === evidence && selects(use.file));
    const offset = positions ? (positions.get(evidence) ?? all.length) : 0;
    if (offset > all.length) throw badCursor();
    const most = format === 'json' || asked.budget ? room : positions ? CONTINUED_ROWS : FIRST_ROWS[evidence];
    const shown = all.slice(offset, offset + most);
    room -= shown.length;
    const goesOn = evidence === 'text' && next !== undefined && (!positions || positions.has('text'));
    /** Where the list goes on after some of its rows, if it does. */
    const after = (count: number): [string, number][] => {
      const isCut = offset + count < all.length;
      if (!isCut && !goesOn) return [];
      const chunk = evidence === 'text' && (isCut ? from : next);
      const position: [string, number] = [evidence, isCut ? offset + count : 0];
      return chunk ? [position, ['from', chunk]] : [position];
    };
    return { evidence, total: all.length, offset, shown, goesOn, after };
  });
  const rows = await rowsOf(
    snapshot,
    lists.flatMap(({ shown }) => shown),
    names,
    format,
  );
  const sections = lists.flatMap(({ evidence, total, offset, goesOn, after }): Section[] => {
    if (offset === total && !goesOn) return [];
    const more = (count: number): string =>
      callAgain(asked, 'uses', [node?.key ?? name], { path, cursor: encodeCursor(snapshot, after(count)) });
    const items = useItems(rows.filter((row) => row.evidence === evidence));
    const title = `${TITLES[evidence]} (${goesOn ? 'at least ' : ''}${total})${offset ? `, after the first ${offset}` : ''}`;
    return [{ items: [title] }, { items, total: total - offset, atLeast: goesOn, more }];
  });
  const isBound = uses.some(({ evidence }) => evidence === 'bound');
  const unnamed = node && !isBound && (await mayBeUsedUnnamed(snapshot, [node]));
  const rest = lists.flatMap(({ after, shown }) => after(shown.length));
  const unused = noCallEdges(snapshot, [node?.file]) ? 'no other line holds the name' : 'nothing uses it by name';
  const none = path !== undefined && uses.length ? `no use is at or below ${oneLine(path)}` : unused;
  return {
    status: subjects.length || uses.length || next || positions ? 'ok' : 'not-found',
    data: {
      name,
      symbol: node ? symbolJson(node) : null,
      rows,
      totals: recordOf(EVIDENCE, (evidence) => lists[EVIDENCE.indexOf(evidence)]?.total ?? 0),
      atLeast: next !== undefined || from > 0,
      cursor: rest.length ? encodeCursor(snapshot, rest) : null,
    },
    sections: [
      { items: [node ? symbolRow({ ...node, key: node.name }) : `${oneLine(name)} is not declared in the graph`] },
      ...(sections.length ? sections : [{ items: [positions ? 'no further uses' : none] }]),
    ],
    notes: [
      ...(node && searched.length && !codeMeta(snapshot).unexplained ? [OLDER] : []),
      ...(unnamed ? [UNNAMED] : []),
      ...outlineNotes(snapshot, [node?.file]),
      ...unsearchedNotes(snapshot),
    ],
  };
}

export const uses = defineVerb({
  name: 'uses',
  description:
    'Every line that uses a symbol or any word, such as a config key. Like grep -w, without the lines that mean something else. Ask before a rename or removal.',
  input: {
    name: nameParameter,
    path: z.string().min(1).max(1_000).optional().describe('File, folder or glob'),
    across: acrossAll,
    cursor: cursorParameter,
  },
  positional: ['name'],
  everywhere: usesSpread,
  async run(input, asked) {
    const { name, cursor } = input;
    if (name.includes('\n')) throw new EdgeplaneError('usage', 'uses: name must be one line');
    const exact = await resolveExactly(asked.snapshot, name);
    // A word that the text holds is likelier meant than a key that only contains it.
    const undeclared = exact.known.every(({ external }) => external)
      ? await usesOf(asked, exact.known, input)
      : undefined;
    if (undeclared?.status === 'ok') return undeclared;
    return about(asked, name, (node) => usesOf(asked, [node], input), { cursor, exact });
  },
});
