// The `across` parameter of `impact` and `affected`, and the part of their answers that other planes give.
import { z } from 'zod';
import type { Section } from '../../answer/answer.ts';
import { oneLine, placeOf, symbolRow, tally } from '../../answer/rows.ts';
import { groupBy } from '../../common/collections.ts';
import { firstFew } from '../../common/counted.ts';
import type { Json } from '../../common/json.ts';
import type { Pager } from '../scope/cursor.ts';
import type { Detour } from './names.ts';
import type { Dependent, PlaneImpact, RadiusAcross, Requester, Via } from './radius.ts';

const FIRST_ROWS = 40;
/** Each list costs a title, a row and a cursor at the least, so more planes than this share one list. */
const MAX_LISTS = 6;
const FIRST_SHARED_ROWS = 200;
const PLANES_NAMED = 12;
/** Past this many planes, JSON lists only those that have something to do with the radius. */
const PLANES_LISTED = 50;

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
interface Entry {
  list: 'declares' | 'holds' | 'dependents' | 'requests';
  json: Json;
  /** `first` asks for the heading that the row would otherwise share with the one before. */
  text(first: boolean): string;
}

/** What this answer shows of a list, and its text. By default, the entries of each plane. */
type Listing<Shown = Entry[]> = { shown: Shown[]; sections: Section[] };

const viaMark = ({ via, distance }: Via): string => (via ? oneLine(`  [via ${via}, distance ${distance}]`) : '');

function dependentEntries({ uses, dependents }: PlaneImpact): Entry[] {
  const counts = new Map(uses.map(({ target, production, tests }) => [target, tally(production, tests)]));
  const headingOf = ({ target, through, reaches }: Dependent): string =>
    oneLine(`${target}  ← ${counts.get(target)}${through ? `  [${DETOURS[through]} ${reaches}]` : ''}`);
  return dependents.map((row, i) => ({
    list: 'dependents',
    json: row,
    text: (first) => {
      const heading = first || row.target !== dependents[i - 1]?.target ? `${headingOf(row)}\n` : '';
      return `${heading}  ${symbolRow(row)}  [${oneLine(row.type)}]${viaMark(row)}`;
    },
  }));
}

const requestEntry = (row: Requester): Entry => ({
  list: 'requests',
  json: row,
  text: () =>
    oneLine(
      `${row.route}  ← ${row.key}  ${placeOf(row)}${row.test ? '  [test]' : ''}  [${row.handles ? 'handles' : row.protocol === 'queue' ? 'publishes' : 'requests'}]${viaMark(row)}`,
    ),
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

function listOf(pager: Pager, list: string, plane: string, entries: readonly Entry[]): Listing<Entry> {
  const { shown, section } = pager.list(list, entries, FIRST_ROWS);
  return { shown, sections: section(`in ${oneLine(plane)}`, ({ text }, i) => text(i === 0)) };
}

function listForEach(pager: Pager, planes: readonly PlaneImpact[]): Listing {
  const lists = planes.map((each, i) => listOf(pager, `in${i}`, each.plane, entriesOf(each)));
  return { shown: lists.map(({ shown }) => shown), sections: lists.flatMap(({ sections }) => sections) };
}

/** The planes take turns, so that one with many dependents hides no other. What they only declare or hold comes last. */
function sharedList(pager: Pager, planes: readonly PlaneImpact[], involved: number): Listing {
  const rows = planes.flatMap((each) => {
    let turn = 0;
    const uses = ({ list }: Entry): boolean => list === 'dependents' || list === 'requests';
    return entriesOf(each).map((entry) => ({ each, entry, turn: uses(entry) ? turn++ : Number.MAX_SAFE_INTEGER }));
  });
  rows.sort((a, b) => a.turn - b.turn);
  const { shown, section } = pager.list('planes', rows, FIRST_SHARED_ROWS);
  const byPlane = groupBy(shown, ({ each }) => each);
  const rowOf = ({ each, entry }: (typeof rows)[number]): string =>
    `${oneLine(each.plane)}  ${entry.text(true).replace('\n', '')}`;
  return {
    shown: planes.map((each) => byPlane.get(each)?.map(({ entry }) => entry) ?? []),
    sections: section(`in ${involved} planes`, rowOf),
  };
}

export type AcrossData = Pick<RadiusAcross, 'planes' | 'totals' | 'unread'> & { requests: Requester[] };

type AcrossPart = { data: AcrossData; sections: Section[] };

/** The part of `impact`'s answer that other planes give. `home` is the asked plane. */
export function acrossPart(across: RadiusAcross, home: string, pager: Pager): AcrossPart {
  const own = listOf(pager, 'own', home, across.ownRequests.map(requestEntry));
  const involved = across.planes.filter((each) => entriesOf(each).length > 0).length;
  const others = involved > MAX_LISTS ? sharedList(pager, across.planes, involved) : listForEach(pager, across.planes);
  const { totals, unread } = across;
  const planes = across.planes.flatMap((each, i) => {
    const { plane, commit, uses, unresolved } = each;
    if (across.planes.length > PLANES_LISTED && uses.length + entriesOf(each).length === 0) return [];
    const shown = others.shown[i] ?? [];
    const of = <List extends Entry['list']>(list: List): PlaneImpact[List] =>
      shown.filter((entry) => entry.list === list).map(({ json }) => json) as PlaneImpact[List];
    const lists = { declares: of('declares'), holds: of('holds'), dependents: of('dependents') };
    return { plane, commit, ...lists, requests: of('requests'), uses, unresolved };
  });
  const tallied = `${totals.read} read, ${totals.holding} holding, ${totals.declaring} declaring, ${totals.reaching} reaching`;
  return {
    data: { planes, requests: own.shown.map(({ json }) => json as Requester), totals, unread },
    sections: [
      { items: [oneLine(`across  ${firstFew([home, ...across.planes.map(({ plane }) => plane)], PLANES_NAMED)}`)] },
      ...own.sections,
      ...others.sections,
      { items: [`other planes: ${tallied}${unread.length ? `, ${unread.length} unreadable` : ''}`] },
    ],
  };
}
