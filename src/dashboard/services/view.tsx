import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../common/collections.ts';
import { EVERYWHERE, linkTo, type Params } from '../common/address.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Deployed, ServiceList } from '../common/types.ts';
import { counted, includes, number } from '../common/words.ts';
import { Field, useFirst } from '../parts/controls.tsx';
import { Empty, Gone, Loaded, Notes } from '../parts/states.tsx';
import { Heading, Table } from '../parts/text.tsx';
import { PairDrawer, ServiceDrawer } from './drawers.tsx';
import { type Group, groupsOf } from './groups.ts';
import { memberLink, nameIn, pairLink } from './links.ts';
import { ServiceMap } from './map.tsx';
import { Overview, titleOf } from './overview.tsx';
import { type Running, Runs, runKey } from './runs.tsx';
import { fitsOnePicture, type Member, memberId, membersOf, type Pair, pairsAround, protocolsOf } from './system.ts';

const FIRST = { services: 50, pairs: 4 };
/** A filter applies to the whole system, whichever part was open. */
const WHOLE = { around: undefined, group: undefined, sheet: undefined };

interface Part {
  /** The members that the table lists. */
  listed: Member[];
  /** The pairs to draw. Where they are too many, the members are shown in their groups instead. */
  pairs?: Pair[];
  stressed: Member[];
  title?: string;
}

function Ends({ pairs, end }: { pairs: Pair[]; end: 'from' | 'to' }): JSX.Element {
  const [shown, more] = useFirst(pairs, FIRST.pairs);
  return (
    <>
      {pairs.length === 0 && <span class="faint">—</span>}
      {shown.map((pair) => (
        <a key={pair[end].id} class="site" href={pairLink(pair)}>
          <code>{pair[end].title}</code> <span class="faint">{protocolsOf(pair)}</span>
        </a>
      ))}
      {more}
    </>
  );
}

/** The part of the system that the address asks for: one service with its neighbours, a group, or what the filter leaves. */
function partOf(members: Member[], groups: Group[], { q, around, group }: Params): Part | undefined {
  if (around) {
    const centre = members.filter(({ title }) => title === around);
    const pairs = pairsAround(centre);
    const listed = [...new Set([...centre, ...pairs.flatMap(({ from, to }) => [from, to])])];
    return centre[0] && { listed, pairs, stressed: centre, title: `${around} and its neighbours` };
  }
  if (group) {
    // A link still opens a group after another of its members has become the busiest.
    const found = groups.find(({ id, members }) => id === group || members.some(({ title }) => title === group));
    return found && { listed: found.members, pairs: found.pairs, stressed: [], title: titleOf(found) };
  }
  const named = members.filter(({ title }) => title === q);
  const others = members.filter((each) => each.title !== q && includes([each.title, each.plane, each.row?.folder], q));
  const centre = named.length ? named : others;
  const pairs = pairsAround(centre);
  const isDrawn = centre.length === 1 || fitsOnePicture(pairs);
  return { listed: [...named, ...others], pairs: isDrawn ? pairs : undefined, stressed: q ? centre : [] };
}

function Board({ members, running, params }: { members: Member[]; running: Running; params: Params }): JSX.Element {
  const groups = useMemo(() => groupsOf(members), [members]);
  const part = partOf(members, groups, params);
  const [shown, more] = useFirst(part?.listed ?? [], FIRST.services);
  if (!part?.listed.length)
    return (
      <Empty title={part ? 'No service fits' : 'No such service'}>
        <a href={linkTo('services')}>{part ? 'Clear the filter' : 'All services'}</a>
      </Empty>
    );
  const { listed, pairs, stressed, title } = part;
  return (
    <>
      {!pairs && <Overview groups={groups} fitting={new Set(listed)} />}
      {pairs && (title || pairs.length > 0) && (
        <ServiceMap pairs={pairs} stressed={new Set(stressed)} part={title} sheet={params.sheet} />
      )}
      <Table kind="services" columns={['Service', 'Runs in', 'Calls', 'Called by', 'Endpoints']}>
        {shown.map((member) => (
          <tr key={member.id}>
            <th scope="row">
              <a href={memberLink(member)}>{member.title}</a>
              <small>{[member.plane, member.row?.folder].filter(Boolean).join(' · ')}</small>
            </th>
            <td data-label="Runs in">{member.row ? <Runs member={member} running={running} /> : '—'}</td>
            <td data-label="Calls">
              <Ends pairs={member.calls} end="to" />
            </td>
            <td data-label="Called by">
              <Ends pairs={member.calledBy} end="from" />
            </td>
            <td data-label="Endpoints">{member.row ? number(member.row.serves) : '—'}</td>
          </tr>
        ))}
      </Table>
      {more}
    </>
  );
}

function System({ pages, params }: { pages: ServiceList[]; params: Params }): JSX.Element {
  const { api } = useSession();
  const { service, of = '', to, toOf = '' } = params;
  const feed = useLoad(() => api.get<Deployed>('v1/deployed'), []);
  const running = useMemo(() => groupBy(feed.value?.rows ?? [], runKey), [feed.value]);
  const members = useMemo(
    () =>
      membersOf(
        pages.flatMap(({ rows }) => rows),
        pages.flatMap(({ links }) => links),
      ),
    [pages],
  );
  const open = service && members.find(({ id }) => id === memberId(of, nameIn(service)));
  const pair = open && to && open.calls.find((each) => each.to.id === memberId(toOf, nameIn(to)));
  return (
    <>
      {service && (!open || (to && !pair)) && <Gone what={open ? 'link' : 'service'} />}
      {members.length ? (
        <Board members={members} running={running} params={params} />
      ) : (
        <Empty title="No services" icon="layers">
          No Dockerfile, build file or server shows that a folder is built and run.
        </Empty>
      )}
      <Notes
        notes={[...(pages[0]?.notes ?? []), ...(feed.error ? [`Commits are not shown: ${feed.error.message}`] : [])]}
      />
      {pair ? <PairDrawer pair={pair} /> : open && !to && <ServiceDrawer member={open} running={running} />}
    </>
  );
}

export function Services({ params }: { params: Params }): JSX.Element {
  const { api } = useSession();
  const load = useLoad(() => api.askWhole<ServiceList>(EVERYWHERE, 'services'), []);
  const totals = load.value?.[0]?.totals;
  const size = totals ? ` ${counted(totals.services, 'service')} and ${counted(totals.links, 'link')}.` : '';
  return (
    <>
      <Heading title="Services" about={`What is built and run, and what calls what.${size}`}>
        <Field param="q" value={params.q} label="Filter services" also={WHOLE} main />
      </Heading>
      <Loaded load={load}>{(pages) => <System pages={pages} params={params} />}</Loaded>
    </>
  );
}
