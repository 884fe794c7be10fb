import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine } from '../answer/rows.ts';
import { pluck, present } from '../common/collections.ts';
import { counted, firstFew } from '../common/counted.ts';
import { askPeers, type Reach, unreadNotes, withOwn } from '../query/across/peers.ts';
import { acrossParameter } from '../query/across/sections.ts';
import { readOwners } from '../query/owners/owners.ts';
import { graphNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { Matcher } from '../query/wire/match.ts';
import { noneUnlinked, type ServiceMap, serviceMap } from './services/map.ts';
import { withOwners } from './services/owners.ts';
import { detailLines, diagramOf, linkLine, namerFor, serviceLine, unlinkedText } from './services/text.ts';

const FIRST_ROWS = 300;

type Input = { name?: string; across?: Reach; cursor?: string };

/** The services that go by a name, a folder or `plane/name`, with the links to and from them. */
function narrowed(map: ServiceMap, wanted: string): ServiceMap {
  const name = wanted.toLowerCase().replace(/\/$/, '');
  const rows = map.rows.filter((row) =>
    [row.name, row.folder, `${row.plane}/${row.name}`].some((each) => each.toLowerCase() === name),
  );
  const has = (plane: string, service: string | null): boolean =>
    rows.some((row) => row.plane === plane && row.name === service);
  const unlinked = noneUnlinked();
  for (const row of rows)
    for (const why of ['unmatched', 'unknown', 'thirdParty'] as const) unlinked[why] += row.unlinked[why];
  return {
    rows,
    links: map.links.filter((link) => has(link.fromPlane, link.from) || has(link.toPlane, link.to)),
    unlinked,
  };
}

async function run({ name, across, cursor }: Input, asked: Asked): Promise<Finding> {
  const group = await withOwn(asked, across);
  const [replies, codeowners] = await Promise.all([askPeers(group, { routes: true }), readOwners(asked)]);
  const planes = replies.map(({ peer, reply }) => ({ plane: peer.name, commit: reply.commit }));
  const old = replies.filter(({ reply }) => !reply.routes.services).map(({ peer }) => peer.name);
  const whole = serviceMap(new Matcher(replies.map(({ peer, reply }) => ({ ...reply.routes, plane: peer.name }))));
  const { rows, links, unlinked } = name === undefined ? whole : narrowed(whole, name);

  const pager = new Pager(asked, cursor, (next) =>
    callAgain(asked, 'services', name ? [name] : [], { across, cursor: next }),
  );
  const [listed, linked] = [pager.list('rows', rows, FIRST_ROWS), pager.list('links', links, FIRST_ROWS)];
  const namer = namerFor(asked.snapshot.plane);
  const owned = await withOwners(asked, codeowners, listed.shown, name !== undefined);
  const isMissing = name !== undefined && rows.length === 0;
  const known = whole.rows.length ? `; there are ${firstFew(pluck(whole.rows, 'name'), 20)}` : '';
  const summary = isMissing
    ? `not found: no service is named ${name}${known}`
    : `${counted(rows.length, 'service')} and ${counted(links.length, 'link')}`;
  const read = planes.map(({ plane, commit }) => `${plane} at ${commit.slice(0, 12)}`);
  const missed = unlinkedText(unlinked);
  const totals = { services: rows.length, links: links.length, unlinked };
  return {
    status: isMissing ? 'not-found' : 'ok',
    data: { planes, rows: owned.rows, links: linked.shown, totals, unread: group.unread, cursor: pager.finish() },
    sections: [
      { items: [`read ${firstFew(read, 10)}`, summary].map(oneLine) },
      ...listed.section('services', (row, i) =>
        [
          serviceLine(row, namer) + owned.suffixes[i],
          ...(name ? detailLines(row) : []),
          ...(owned.details[i] ?? []),
        ].join('\n  '),
      ),
      ...linked.section('links, each with its first request', (link) => linkLine(link, namer)),
    ],
    diagram: pager.continued ? [] : diagramOf(rows, links, namer),
    notes: [
      ...present(
        old.length &&
          oneLine(
            `The snapshot of ${firstFew(old, 5)} is from before services were recorded, so its services are missing. Digest it again.`,
          ),
        !old.length &&
          !whole.rows.length &&
          'Nothing shows that a folder is built and run. Name a service under [services] in edgeplane.toml.',
        missed && `Requests that are in no link: ${missed}. wire lists them.`,
        'Links count the requests of production code that a known framework or client states, so two services with no link may still talk.',
        across !== 'all' &&
          planes.length + group.unread.length + group.hidden === 1 &&
          'No plane is attached, so other repositories were not read (edgeplane attach).',
      ),
      ...owned.notes,
      ...unreadNotes(group),
      ...graphNotes(asked.snapshot),
    ],
  };
}

export const services = defineVerb({
  name: 'services',
  description: 'Each service with its folder, images and workloads, and the links between services.',
  input: {
    name: z.string().trim().min(1).max(2_000).optional().describe('One service; none for all'),
    across: acrossParameter.describe('all: every plane, not only the attached'),
    cursor: cursorParameter,
  },
  positional: ['name'],
  everywhere: 'by itself',
  sourceFree: true,
  run,
});
