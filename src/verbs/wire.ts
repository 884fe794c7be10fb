import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine } from '../answer/rows.ts';
import { counted } from '../common/counted.ts';
import { askPeers, type Peers, unreadNotes, withOwn } from '../query/across/peers.ts';
import { about } from '../query/names/subject.ts';
import { graphNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager, within } from '../query/scope/cursor.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { Matcher } from '../query/wire/match.ts';
import { type Entry, wireRows } from './wire/rows.ts';
import { byPath, bySymbol, type Filter, parsePathQuery, selected } from './wire/select.ts';
import { wireSections } from './wire/text.ts';

const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT)$/i;

interface Input {
  name?: string;
  method?: string;
  cursor?: string;
}

interface Matched {
  group: Peers;
  planes: { plane: string; commit: string }[];
  matcher: Matcher;
  all: Entry[];
}

async function matchPlanes(asked: Asked): Promise<Matched> {
  const group = await withOwn(asked);
  const replies = await askPeers(group, { routes: true });
  const matcher = new Matcher(replies.map(({ peer, reply }) => ({ ...reply.routes, plane: peer.name })));
  const planes = replies.map(({ peer, reply }) => ({ plane: peer.name, commit: reply.commit }));
  return { group, planes, matcher, all: wireRows(matcher) };
}

function findingOf(
  asked: Asked,
  { group, planes }: Matched,
  rows: readonly Entry[],
  { name, method, cursor }: Input,
): Finding {
  const pager = new Pager(asked, cursor, (next) =>
    callAgain(asked, 'wire', name ? [name] : [], { method, cursor: next }),
  );
  const count = (test: Filter): number => rows.filter(test).length;
  const totals = {
    routes: count(({ row }) => row.side === 'serves'),
    requests: count(({ row }) => row.side === 'requests'),
    matched: count(({ row }) => row.status === 'matched'),
  };
  const isJson = asked.format === 'json';
  const page = isJson ? within(rows, pager.window('rows', rows.length, 0)) : [];
  const sections = isJson ? [] : wireSections(rows, pager);
  const read = planes.map(({ plane, commit }) => `${oneLine(plane)} at ${commit.slice(0, 12)}`).join(', ');
  const summary = `${counted(totals.routes, 'route')} and ${counted(totals.requests, 'request')}, ${totals.matched} matched`;
  const isMissing = rows.length === 0 && name !== undefined;
  const alone = planes.length === 1 && group.unread.length + group.hidden === 0;
  return {
    status: isMissing ? 'not-found' : 'ok',
    data: { planes, rows: page.map(({ row }) => row), totals, unread: group.unread, cursor: pager.finish() },
    sections: [
      { items: [`read ${read}`, isMissing ? `not found: no route or request fits ${oneLine(name)}` : summary] },
      ...sections,
    ],
    notes: [
      'Only what the source states with a known framework or client is seen, so a route that nothing here asks for may still be in use.',
      ...(alone ? ['No plane is attached, so other repositories were not read (edgeplane attach).'] : []),
      ...unreadNotes(group),
      ...graphNotes(asked.snapshot),
    ],
  };
}

async function run(input: Input, asked: Asked): Promise<Finding> {
  const { name } = input;
  const matched = await matchPlanes(asked);
  const query = name === undefined ? undefined : parsePathQuery(name);
  const method = input.method?.toUpperCase() ?? (query?.method === '*' ? undefined : query?.method);
  const answer = (filter: Filter): Finding => findingOf(asked, matched, selected(matched.all, filter, method), input);
  if (name === undefined) return answer(() => true);
  if (query) return answer(byPath(matched.matcher, query, method));
  // A key that a row of an attached plane gave.
  const elsewhere = matched.all.find(({ site }) => site.plane !== asked.snapshot.plane && site.symbol === name)?.site;
  return about(asked, name, async ({ key }) => answer(bySymbol(asked.snapshot.plane, key)), {
    otherwise: async () => elsewhere && answer(bySymbol(elsewhere.plane, name)),
  });
}

export const wire = defineVerb({
  name: 'wire',
  description: 'HTTP routes and the requests that reach them, across attached repositories, with what did not match.',
  input: {
    name: z.string().trim().min(1).max(2_000).optional().describe('Path, URL or symbol; none for all'),
    method: z
      .string()
      .refine((text) => METHOD.test(text), 'must be GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, TRACE or CONNECT')
      .optional(),
    cursor: cursorParameter,
  },
  positional: ['name'],
  run,
});
