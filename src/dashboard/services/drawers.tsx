import type { JSX } from 'preact';
import { EVERYWHERE, inPlace, linkTo, linkWith } from '../common/address.ts';
import type { Api } from '../common/api.ts';
import { useLoad, useMayAsk, useSession } from '../common/session.ts';
import type { Wire, WireRow } from '../common/types.ts';
import { counted, placeOf } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { Drawer } from '../parts/drawer.tsx';
import { Loaded, NoSource } from '../parts/states.tsx';
import { Facts, Named } from '../parts/text.tsx';
import { routeName } from '../routes/lines.ts';
import { Site } from '../routes/table.tsx';
import { aroundLink, CLOSED, pairLink } from './links.ts';
import { type Running, Runs } from './runs.tsx';
import { type Member, type Pair, protocolsOf } from './system.ts';

const FIRST_REQUESTS = 30;

function Pairs({ title, pairs, end }: { title: string; pairs: Pair[]; end: 'from' | 'to' }): JSX.Element {
  return (
    <>
      <h3>{pairs.length ? title : `${title} nothing that was read`}</h3>
      <ul class="rows">
        {pairs.map((pair) => (
          <li key={pair[end].id}>
            <a href={pairLink(pair)} onClick={inPlace}>
              <Named name={pair[end].title} detail={protocolsOf(pair)} />
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

export function ServiceDrawer({ member, running }: { member: Member; running: Running }): JSX.Element {
  const { plane, title, row, calls, calledBy } = member;
  const { unmatched = 0, unknown = 0 } = row?.unlinked ?? {};
  const folder = row?.folder || '.';
  return (
    <Drawer title={title} about={`In ${plane}`} closeTo={linkWith(CLOSED)}>
      <Facts
        facts={[
          [
            'Folder',
            row && (
              <a key="folder" href={linkTo('code', { plane, folder })}>
                {row.folder || 'The whole repository'}
              </a>
            ),
          ],
          ['Images', row?.images.join(', ')],
          ['Runs in', row && <Runs key="runs" member={member} running={running} />],
          ['Serves', !!row?.serves && counted(row.serves, 'endpoint')],
          ['In no link', unmatched + unknown > 0 && `${counted(unmatched + unknown, 'request')}, unmatched or unread`],
        ]}
      />
      <Pairs title="Calls" pairs={calls} end="to" />
      <Pairs title="Called by" pairs={calledBy} end="from" />
      {calls.length + calledBy.length > 0 && (
        <p>
          <a href={aroundLink(member)} onClick={inPlace}>
            Draw it with its neighbours
          </a>
        </p>
      )}
    </Drawer>
  );
}

/** The requests of a pair. That of a shared client lies outside the service that uses it, which `isShared` then says. */
async function loadRequests(api: Api, { from, to, links }: Pair): Promise<{ requests: WireRow[]; isShared: boolean }> {
  const pages = await api.askWhole<Wire>(EVERYWHERE, 'wire', { service: to.name ?? from.name ?? undefined });
  const isIn = (member: Member, { plane, service }: Pick<WireRow, 'plane' | 'service'>): boolean =>
    plane === member.plane && service === member.name;
  const reaching = pages
    .flatMap(({ rows }) => rows)
    .filter((row) => !row.test && links.some(({ protocol }) => protocol === row.protocol))
    .map((row) => ({ ...row, targets: row.targets?.filter((target) => isIn(to, target)) }))
    .filter(({ targets }) => targets?.length);
  const requests = reaching.filter((row) => isIn(from, row));
  const isShared = requests.length < links.reduce((sum, { count }) => sum + count, 0);
  const shared = reaching.filter((row) => row.plane === from.plane && (row.service === null || isIn(to, row)));
  return { requests: [...new Set([...requests, ...(isShared ? shared : [])])], isShared };
}

/** A gRPC client often does not state its package, so its call goes by the name of the method that it reaches. */
function nameOf(row: WireRow): string {
  const [route, ...others] = row.protocol === 'grpc' ? (row.reaches ?? []) : [];
  return route && others.length === 0 ? route.slice(route.lastIndexOf('RPC ')) : routeName(row);
}

function Requests({ requests }: { requests: WireRow[] }): JSX.Element {
  const [shown, more] = useFirst(requests, FIRST_REQUESTS);
  return (
    <>
      {shown.map((row, i) => (
        <section key={i} class="request">
          <code>{nameOf(row)}</code>
          <Facts
            facts={[
              ['Called at', <Site key="site" site={row} withPlace />],
              [
                'Handled at',
                row.targets?.map((target) => (
                  <a
                    key={placeOf(target)}
                    class="site"
                    href={linkTo('code', {
                      plane: target.plane,
                      file: target.file ?? undefined,
                      line: target.line ?? undefined,
                    })}
                  >
                    <code>{placeOf(target)}</code>
                  </a>
                )),
              ],
              ['Matched', row.decidedBy === 'path' && 'By its path alone, since its host is not known'],
            ]}
          />
        </section>
      ))}
      {more}
    </>
  );
}

function PairSites({ pair }: { pair: Pair }): JSX.Element {
  const { api } = useSession();
  const load = useLoad(() => loadRequests(api, pair), [pair.from.id, pair.to.id]);
  return (
    <Loaded load={load}>
      {({ requests, isShared }) => (
        <>
          {isShared && (
            <p class="aside">
              {pair.from.title} calls through a client in shared code. All of that code's requests to {pair.to.title}{' '}
              are listed, and it may not make each.
            </p>
          )}
          <Requests requests={requests} />
        </>
      )}
    </Loaded>
  );
}

export function PairDrawer({ pair }: { pair: Pair }): JSX.Element {
  return (
    <Drawer title={`${pair.from.title} → ${pair.to.title}`} about={protocolsOf(pair)} closeTo={linkWith(CLOSED)}>
      {useMayAsk('wire') ? <PairSites pair={pair} /> : <NoSource what="Listing a link's call sites" />}
    </Drawer>
  );
}
