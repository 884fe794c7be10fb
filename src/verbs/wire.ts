import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine } from '../answer/rows.ts';
import { groupBy, pluck } from '../common/collections.ts';
import { counted, firstFew } from '../common/counted.ts';
import { EdgeplaneError } from '../common/errors.ts';
import { PROTOCOL_NAMES, type ProtocolName } from '../format/endpoint.ts';
import { askPeers, type Peers, unreadNotes, withOwn } from '../query/across/peers.ts';
import { acrossAll } from '../query/everywhere/spread.ts';
import { about } from '../query/names/subject.ts';
import { graphNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager, within } from '../query/scope/cursor.ts';
import { isEverywhere } from '../query/scope/planes.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { Matcher } from '../query/wire/match.ts';
import { hostNote, likelyOwnHosts } from './wire/own-hosts.ts';
import { type Entry, wireRows } from './wire/rows.ts';
import { byEndpoint, byName, byPath, bySymbol, type Filter, parsePathQuery, selected } from './wire/select.ts';
import { wireSections } from './wire/text.ts';
import { summaryOf, totalsOf } from './wire/words.ts';

const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT)$/i;

const [SERVICES_NAMED, PLANES_NAMED, HOSTS_NAMED] = [40, 10, 3];

interface Input {
  name?: string;
  method?: string;
  protocol?: ProtocolName;
  service?: string;
  across?: 'all';
  cursor?: string;
}

interface Matched {
  group: Peers;
  planes: { plane: string; commit: string }[];
  matcher: Matcher;
  all: Entry[];
}

async function matchPlanes(asked: Asked, across?: 'all'): Promise<Matched> {
  const group = await withOwn(asked, across);
  const replies = await askPeers(group, { routes: true });
  const matcher = new Matcher(replies.map(({ peer, reply }) => ({ ...reply.routes, plane: peer.name })));
  const planes = replies.map(({ peer, reply }) => ({ plane: peer.name, commit: reply.commit }));
  return { group, planes, matcher, all: wireRows(matcher) };
}

function findingOf(
  asked: Asked,
  { group, planes, matcher, all }: Matched,
  rows: readonly Entry[],
  { name, method, protocol, service, across, cursor }: Input,
): Finding {
  const pager = new Pager(asked, cursor, (next) =>
    callAgain(asked, 'wire', name ? [name] : [], { method, protocol, service, across, cursor: next }),
  );
  const plain = rows.map(({ row }) => row);
  const totals = totalsOf(plain);
  const isJson = asked.format === 'json';
  const page = isJson ? within(rows, pager.window('rows', rows.length, 0)) : [];
  const sections = isJson ? [] : wireSections(rows, pager);
  const read = firstFew(
    planes.map(({ plane, commit }) => `${oneLine(plane)} at ${commit.slice(0, 12)}`),
    PLANES_NAMED,
  );
  const byProtocol = groupBy(plain, (row) => row.protocol);
  const shown = rows.length ? PROTOCOL_NAMES.filter((each) => byProtocol.has(each)) : [protocol ?? 'http'];
  const summary = shown.map((each) => summaryOf(each, byProtocol.get(each) ?? []));
  const unstated = all.filter(({ row }) => row.status === 'unknown-url' && !row.test);
  const idle = new Set(plain.flatMap((row) => (row.status === 'unrequested' ? row.protocol : [])));
  const rivals = unstated.filter(({ row }) => idle.has(row.protocol)).length;
  const likelyHosts = idle.size && !pager.continued ? likelyOwnHosts(matcher, all) : [];
  const isMissing = rows.length === 0 && name !== undefined;
  const alone = !across && planes.length === 1 && group.unread.length + group.hidden === 0;
  return {
    status: isMissing ? 'not-found' : 'ok',
    data: {
      planes,
      rows: page.map(({ row }) => row),
      totals,
      likelyHosts,
      unread: group.unread,
      cursor: pager.finish(),
    },
    sections: [
      { items: [`read ${read}`, ...(isMissing ? [`not found: no route or request fits ${oneLine(name)}`] : summary)] },
      ...sections,
    ],
    notes: [
      'Only what the source states with a known framework or client is seen, so a route that nothing here asks for may still be in use.',
      ...(rivals
        ? [`${counted(rivals, 'request')} could not be read, and may be meant for what nothing here asks for.`]
        : []),
      ...likelyHosts.slice(0, HOSTS_NAMED).map(hostNote),
      ...(alone ? ['No plane is attached, so other repositories were not read (edgeplane attach).'] : []),
      ...unreadNotes(group),
      ...graphNotes(asked.snapshot),
    ],
  };
}

function serviceNamed({ matcher, group }: Matched, name: string | undefined): string | undefined {
  const known = [...new Set(pluck(matcher.network.services, 'name'))];
  const found = known.includes(name ?? '') ? name : known.find((each) => each.toLowerCase() === name?.toLowerCase());
  // A service may be missing only because its plane is.
  if (name === undefined || found !== undefined || group.unread.length) return found ?? name;
  const choices = known.length ? `one of ${firstFew(known, SERVICES_NAMED)}` : 'a service, and these planes have none';
  throw new EdgeplaneError('usage', oneLine(`wire: service must be ${choices}, not ${JSON.stringify(name)}`));
}

async function run(input: Input, asked: Asked): Promise<Finding> {
  const { name } = input;
  const matched = await matchPlanes(asked, input.across);
  const query = name === undefined ? undefined : parsePathQuery(name);
  const method = input.method?.toUpperCase() ?? (query?.method === '*' ? undefined : query?.method);
  const narrowing = { method, protocol: input.protocol, service: serviceNamed(matched, input.service) };
  const answer = (filter: Filter): Finding =>
    findingOf(asked, matched, selected(matched.all, filter, narrowing), input);
  if (name === undefined) return answer(() => true);
  if (query) return answer(byPath(matched.matcher, query, method));
  const [spelled, named] = [byEndpoint(name), byName(name)];
  if (matched.all.some(spelled)) return answer((entry) => spelled(entry) || named(entry));
  // A key that a row of an attached plane gave.
  const elsewhere = matched.all.find(({ site }) => site.plane !== asked.snapshot.plane && site.symbol === name)?.site;
  return about(asked, name, async ({ key }) => answer(bySymbol(asked.snapshot.plane, key)), {
    otherwise: async () => {
      if (input.across && (matched.all.some(named) || isEverywhere(asked.snapshot))) return answer(named);
      return elsewhere && answer(bySymbol(elsewhere.plane, name));
    },
  });
}

export const wire = defineVerb({
  name: 'wire',
  description:
    'HTTP, gRPC, GraphQL and queue handlers, and the requests that reach them, across repositories, with what did not match.',
  input: {
    name: z.string().trim().min(1).max(2_000).optional().describe('Path, URL, rpc, topic or symbol'),
    method: z
      .string()
      .refine((text) => METHOD.test(text), 'must be GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, TRACE or CONNECT')
      .optional(),
    protocol: z.enum(PROTOCOL_NAMES).optional(),
    service: z.string().trim().min(1).max(1_000).optional(),
    across: acrossAll,
    cursor: cursorParameter,
  },
  positional: ['name'],
  everywhere: 'by itself',
  run,
});
