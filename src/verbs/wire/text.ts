// The text form of a `wire` answer: one list for each status and protocol.

import type { Section } from '../../answer/answer.ts';
import { oneLine, placeOf, tally } from '../../answer/rows.ts';
import { groupBy } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { ANY_METHOD, HOLE, PROTOCOL_NAMES } from '../../format/endpoint.ts';
import { type Pager, within } from '../../query/scope/cursor.ts';
import { spell } from '../../query/wire/match.ts';
import type { Entry, WireRow } from './rows.ts';
import { listsOf } from './words.ts';

const FIRST_ROWS = 60;
/** How many requests stand under a route, in a long list and in a short one. */
const [FEW_REQUESTS, MANY_REQUESTS, SHORT_LIST] = [4, 40, 5];
const RULES_SUGGESTED = 3;

function marksOf({
  side,
  protocol,
  method,
  host,
  path,
  dropped,
  address,
  decidedBy,
  versions,
  rule,
  test,
}: WireRow): string[] {
  const base = side === 'serves' ? 'an unknown prefix is left out' : 'unknown base dropped';
  const isAddressed = address !== undefined && decidedBy !== 'path' && !host;
  return [
    ...(method === ANY_METHOD && path ? [side === 'serves' ? 'any method' : 'method not stated'] : []),
    ...(isAddressed ? [`to ${address}`] : dropped ? [dropped === HOLE ? base : `host ${dropped} dropped`] : []),
    ...(versions ? [`version ${versions.join(', ')}`] : []),
    ...(rule ? [`by the rule ${rule.from} → ${rule.to}${rule.writtenAt ? ` at ${rule.writtenAt}` : ''}`] : []),
    ...(decidedBy === 'path' ? [`by the ${protocol === 'http' ? 'path' : 'name'} alone`] : []),
    ...(test ? ['test'] : []),
  ].map((mark) => `[${oneLine(mark)}]`);
}

function lineOf({ row, place }: Entry, showsRoute = true): string {
  const route = row.path && showsRoute ? [oneLine(spell({ ...row, path: (row.host ?? '') + row.path }))] : [];
  return [...route, `in ${oneLine(place)}`, oneLine(row.symbol), placeOf(row), ...marksOf(row)].join('  ');
}

function itemOf(entry: Entry, limit: number, kept: ReadonlySet<Entry>): string {
  const { row, others } = entry;
  const near = (row.nearMisses ?? []).map(({ route, from, to }) => oneLine(`near ${route}, if ${from} became ${to}`));
  const requests = others.filter((other) => kept.has(other));
  const shown = requests.slice(0, limit).map((request) => `← ${lineOf(request, spell(request.row) !== spell(row))}`);
  const rest = requests.length > limit ? [`← and ${counted(requests.length - limit, 'more request')}`] : [];
  return [lineOf(entry), ...[...near, ...shown, ...rest].map((line) => `  ${line}`)].join('\n');
}

/** The rules that would turn the most near misses into matches. */
function suggestions(all: readonly Entry[]): Section[] {
  const rules = all.flatMap(({ row }) => {
    const miss = row.test ? undefined : row.nearMisses?.[0];
    return miss ? `in ${row.plane}: from = ${JSON.stringify(miss.from)}, to = ${JSON.stringify(miss.to)}` : [];
  });
  const items = [...groupBy(rules, (rule) => rule)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, RULES_SUGGESTED)
    .map(([rule, same]) => oneLine(`${rule} would match ${counted(same.length, 'request')}`));
  return items.length
    ? [{ title: 'if a gateway rewrites the prefix, state it under [[wire.prefixes]] in edgeplane.toml', items }]
    : [];
}

export function wireSections(all: readonly Entry[], pager: Pager): Section[] {
  const kept = new Set(all);
  const byStatus = groupBy(all, ({ row }) => `${row.protocol} ${row.status}`);
  const titles = PROTOCOL_NAMES.flatMap((protocol) =>
    listsOf(protocol).map((list, rank) => ({ protocol, list, rank })),
  );
  const lists = titles
    .sort((a, b) => a.rank - b.rank)
    .map(({ protocol, list: [status, list, title] }) => {
      const rows = byStatus.get(`${protocol} ${status}`) ?? [];
      const window = pager.window(list, rows.length, FIRST_ROWS);
      const tests = rows.filter(({ row }) => row.test).length;
      const limit = rows.length > SHORT_LIST ? FEW_REQUESTS : MANY_REQUESTS;
      const sections = window.section(
        `${title} (${tally(rows.length - tests, tests)})`,
        within(rows, window).map((entry) => itemOf(entry, limit, kept)),
      );
      return status === 'unmatched' && !pager.continued ? [...sections, ...suggestions(rows)] : sections;
    });
  return lists.flat();
}
