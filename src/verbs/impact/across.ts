import { z } from 'zod';
import type { Detour } from '../../across/names.ts';
import type { Dependent, PlaneImpact, RadiusAcross, Requester } from '../../across/radius.ts';
import type { Section } from '../../answer/answer.ts';
import { oneLine, placeOf, symbolRow, tally } from '../../answer/rows.ts';
import type { Json } from '../../json.ts';
import { type Pager, within } from '../cursor.ts';

const FIRST_ROWS = 40;

const SPELLINGS = new Map<unknown, string | undefined>([
  ...[true, '', 'true', '1'].map((bare) => [bare, 'attached'] as const),
  ...[false, 'false', '0'].map((off) => [off, undefined] as const),
]);

/** The bare flag, and `true`, mean the attached planes. */
export const acrossParameter = z
  .preprocess((value) => (SPELLINGS.has(value) ? SPELLINGS.get(value) : value), z.enum(['attached', 'all']).optional())
  .optional()
  .describe('Also its users in other repositories');

const DETOURS: Record<Detour, string> = {
  dispatch: 'an interface or base method of',
  construction: 'constructed by',
  inheritance: 'inherits',
};

/** One line of a plane's part of the answer, and the list of the JSON answer that it belongs to. */
type Entry = { list: 'declares' | 'holds' | 'dependents' | 'requests'; json: Json; text(first: boolean): string };

function dependentEntries({ uses, dependents }: PlaneImpact): Entry[] {
  const counts = new Map(uses.map(({ target, production, tests }) => [target, tally(production, tests)]));
  const headingOf = ({ target, through, reaches }: Dependent): string =>
    oneLine(`${target}  ← ${counts.get(target)}${through ? `  [${DETOURS[through]} ${reaches}]` : ''}`);
  return dependents.map((row, i) => ({
    list: 'dependents',
    json: row,
    text: (first) => {
      const heading = first || row.target !== dependents[i - 1]?.target ? `${headingOf(row)}\n` : '';
      return `${heading}  ${symbolRow(row)}  [${oneLine(row.type)}]`;
    },
  }));
}

const requestEntry = (row: Requester): Entry => ({
  list: 'requests',
  json: row,
  text: () => oneLine(`${row.route}  ← ${row.key}  ${placeOf(row)}${row.test ? '  [test]' : ''}  [requests]`),
});

function entriesOf(each: PlaneImpact): Entry[] {
  return [
    ...each.declares.map((row): Entry => {
      const name = row.coordinate.slice(row.coordinate.indexOf(':') + 1);
      const line = `declares  ${name}  ${row.version ?? 'any version'}  [${row.scope}]  ${row.manifest}`;
      return { list: 'declares', json: row, text: () => oneLine(line) };
    }),
    ...dependentEntries(each),
    ...each.requests.map(requestEntry),
    ...each.holds.map((key): Entry => ({ list: 'holds', json: key, text: () => oneLine(`holds its own  ${key}`) })),
  ];
}

/** The part of `impact`'s answer that other planes give. `home` is the asked plane. */
export function acrossPart(across: RadiusAcross, home: string, pager: Pager): { data: Json; sections: Section[] } {
  const page = (list: string, plane: string, entries: readonly Entry[]): { shown: Entry[]; sections: Section[] } => {
    const window = pager.window(list, entries.length, FIRST_ROWS);
    const shown = within(entries, window);
    const items = shown.map(({ text }, i) => text(i === 0));
    return { shown, sections: window.section(`in ${oneLine(plane)}`, items) };
  };
  const own = page('own', home, across.ownRequests.map(requestEntry));
  const pages = across.planes.map((each, i) => ({ each, ...page(`in${i}`, each.plane, entriesOf(each)) }));
  const { totals, unread } = across;
  const planes = pages.map(({ each: { plane, commit, uses, unresolved }, shown }) => {
    const of = (list: Entry['list']): Json[] => shown.filter((entry) => entry.list === list).map(({ json }) => json);
    const lists = {
      declares: of('declares'),
      holds: of('holds'),
      dependents: of('dependents'),
      requests: of('requests'),
    };
    return { plane, commit, ...lists, uses, unresolved };
  });
  const tallied = `${totals.read} read, ${totals.holding} holding, ${totals.declaring} declaring, ${totals.reaching} reaching`;
  return {
    data: { planes, requests: own.shown.map(({ json }) => json), totals, unread },
    sections: [
      { items: [oneLine(`across  ${[home, ...across.planes.map(({ plane }) => plane)].join(', ')}`)] },
      ...[own, ...pages].flatMap(({ sections }) => sections),
      { items: [`other planes: ${tallied}${unread.length ? `, ${unread.length} unreadable` : ''}`] },
    ],
  };
}
