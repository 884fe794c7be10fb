import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../common/collections.ts';
import { EVERYWHERE, linkTo, type Params } from '../common/address.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Deployed, ServiceList } from '../common/types.ts';
import { counted, fewOf, includes, number } from '../common/words.ts';
import { environmentsOf } from '../deployments/cells.ts';
import { Field, useFirst } from '../parts/controls.tsx';
import { type Drawing, Picture } from '../parts/graph.tsx';
import { Empty, Gone, Loaded, Notes } from '../parts/states.tsx';
import { Heading, Table } from '../parts/text.tsx';
import { PairDrawer, ServiceDrawer } from './drawers.tsx';
import { memberLink, nameIn, pairLink } from './links.ts';
import { type Running, Runs, runKey } from './runs.tsx';
import { type Member, memberId, membersOf, type Pair, pairsAround, protocolsOf } from './system.ts';

const FIRST = { services: 50, pairs: 4 };

function drawingOf(pairs: readonly Pair[], stressed: ReadonlySet<Member>): Drawing {
  const nodes = [...new Set(pairs.flatMap(({ from, to }) => [from, to]))].map((member) => ({
    id: member.id,
    title: member.title,
    detail: fewOf(environmentsOf(member.row?.runs ?? [])) || `in ${member.plane}`,
    tone: stressed.has(member) ? ('accent' as const) : member.row ? undefined : ('muted' as const),
    href: memberLink(member),
  }));
  const edges = pairs.map((pair) => ({
    from: pair.from.id,
    to: pair.to.id,
    tone: pair.links.every(({ protocol }) => protocol === 'queue') ? ('muted' as const) : undefined,
    label: { text: protocolsOf(pair), about: `${pair.from.title} to ${pair.to.title}`, href: pairLink(pair) },
  }));
  return { nodes, edges };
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

function Board({ members, running, q }: { members: Member[]; running: Running; q?: string }): JSX.Element {
  const named = members.filter(({ title }) => title === q);
  const others = members.filter((each) => each.title !== q && includes([each.title, each.plane, each.row?.folder], q));
  const fitting = [...named, ...others];
  const centre = named.length ? named : others;
  const { all, drawn } = pairsAround(centre);
  const [shown, more] = useFirst(fitting, FIRST.services);
  if (fitting.length === 0)
    return (
      <Empty title="No service fits">
        <a href={linkTo('services')}>Clear the filter</a>
      </Empty>
    );
  return (
    <>
      {drawn.length > 0 && (
        <figure class="card">
          <Picture
            drawing={drawingOf(drawn, new Set(q ? centre : []))}
            label="Services and their links"
            gap={110}
            start={0}
          />
          <figcaption>
            An arrow goes from a caller to what it calls, and a dashed one is a queue. Choose its label for the call
            sites and handlers.
            {drawn.length < all.length &&
              ` The busiest services' links are drawn, ${number(drawn.length)} of ${number(all.length)}. Filter to see others.`}
          </figcaption>
        </figure>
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
  const { q, service, of = '', to, toOf = '' } = params;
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
        <Board members={members} running={running} q={q} />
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
        <Field param="q" value={params.q} label="Filter services" main />
      </Heading>
      <Loaded load={load}>{(pages) => <System pages={pages} params={params} />}</Loaded>
    </>
  );
}
