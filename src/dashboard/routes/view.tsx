import type { JSX } from 'preact';
import { sum } from '../../common/collections.ts';
import { EVERYWHERE, linkTo, linkWith, type Params } from '../common/address.ts';
import type { Api } from '../common/api.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Wire } from '../common/types.ts';
import { counted, fewOf, includes } from '../common/words.ts';
import { Choices, Field, PlanePicker, usePinned } from '../parts/controls.tsx';
import { Picture } from '../parts/graph.tsx';
import { Icon } from '../parts/icon.tsx';
import { Empty, Loaded, Notes } from '../parts/states.tsx';
import { Heading } from '../parts/text.tsx';
import { Grid } from './grid.tsx';
import { asSpelled, type Line, linesOf, partyOf, routeName, STATUSES, serverOf } from './lines.ts';
import { isInGroup, mapOf } from './map.ts';
import { RouteTable } from './table.tsx';

/** The statuses whose totals are shown even at zero. */
const ALWAYS = ['unmatched', 'unrequested', 'requested'];

const FILTERS = { caller: 'Called by', server: 'Served by', group: 'Under', protocol: 'Protocol', of: 'Served in' };

async function loadLines(api: Api, plane: string): Promise<Pick<Wire, 'notes' | 'likelyHosts'> & { lines: Line[] }> {
  const pages = await api.askWhole<Wire>(plane, 'wire');
  return { ...(pages[0] as Wire), lines: linesOf(pages.flatMap(({ rows }) => rows)) };
}

/** Says which setting would match the requests that go to a public host and fit routes here. */
function HostHint({ hosts }: { hosts: Wire['likelyHosts'] }): JSX.Element {
  const names = [...new Set(hosts.map(({ host }) => host))];
  return (
    <section class="card verdict" aria-label="Hosts that may be yours">
      <p>
        {counted(sum(hosts.map(({ requests }) => requests)), 'request')} to {fewOf(names)} would fit routes that show as
        dead. A public host counts as a third party's. If it is yours, add this to <code>edgeplane.toml</code> in{' '}
        {fewOf([...new Set(hosts.map(({ plane }) => plane))])}:
      </p>
      <pre class="signature">{`[wire]\nhosts = ${JSON.stringify(names)}`}</pre>
    </section>
  );
}

function Board({ lines, params }: { lines: readonly Line[]; params: Params }): JSX.Element {
  const { q, show, caller, server, group, protocol, of, plane } = params;
  const named = lines
    .map((line) => (caller ? { ...line, callers: line.callers.filter((site) => partyOf(site) === caller) } : line))
    .filter((line) => {
      const { servers, callers } = line;
      const between = (!caller || callers.length > 0) && (!server || serverOf(line) === server);
      const isOwn = (!protocol || line.protocol === protocol) && (!of || servers[0]?.plane === of);
      const names = [...servers, ...callers].flatMap((site) => [site.symbol, partyOf(site)]);
      const fits = includes([routeName(line)], asSpelled(q)) || includes(names, q);
      return between && isOwn && fits && (!group || isInGroup(line, group));
    });
  const having = (id: string | undefined): Line[] => named.filter(({ status }) => !id || status === id);
  const choices = Object.entries(STATUSES)
    .map(([id, [label, tone]]) => ({ id, label, tone, count: having(id).length }))
    .filter(({ id, count }) => count || id === show || ALWAYS.includes(id));
  const shown = having(show);
  const map = mapOf(shown);
  return (
    <>
      <div class="toolbar">
        <Choices chosen={show} choices={[{ id: undefined, label: 'All', count: named.length }, ...choices]} />
        {Object.entries(FILTERS).map(
          ([param, words]) =>
            params[param] && (
              <a key={param} class="button" href={linkWith({ [param]: undefined })} title="Remove this filter">
                {words} {param === 'group' ? group?.replace(/^\d+ /, '') : params[param]} <Icon name="close" />
              </a>
            ),
        )}
        <Field param="q" value={q} label="Filter by path or name" main />
      </div>
      {shown.length === 0 ? (
        <Empty title="No route fits">
          <a href={linkTo('routes', { plane })}>Clear the filters</a>
        </Empty>
      ) : (
        <>
          <figure class="card">
            {map ? (
              <>
                <Picture drawing={map} label="Callers, routes and servers" gap={150} />
                <figcaption>Callers on the left, servers on the right. The table below lists each route.</figcaption>
              </>
            ) : (
              <Grid lines={shown} />
            )}
          </figure>
          <RouteTable lines={shown} />
        </>
      )}
    </>
  );
}

export function Routes({ params }: { params: Params }): JSX.Element {
  const { api, planes } = useSession();
  const [widest] = planes.toSorted((a, b) => b.attachments.length - a.attachments.length);
  const plane = usePinned(params.plane, widest?.name ?? '');
  const load = useLoad(() => loadLines(api, plane), [plane]);
  const attached = planes.find(({ name }) => name === plane)?.attachments.length ?? 0;
  return (
    <>
      <Heading
        title="Routes"
        about={`Who serves and who calls, in ${plane === EVERYWHERE ? 'all planes' : plane}${attached ? ` and the ${counted(attached, 'plane')} attached to it` : ''}.`}
      >
        <PlanePicker view="routes" plane={plane} label="Seen from" />
      </Heading>
      <Loaded load={load}>
        {({ lines, notes, likelyHosts }) => (
          <>
            {likelyHosts.length > 0 && <HostHint hosts={likelyHosts} />}
            {lines.length ? (
              <Board lines={lines} params={params} />
            ) : (
              <Empty title="No routes or requests here" icon="layers">
                Choose another plane, or join this one to the repositories that it talks to with{' '}
                <code>edgeplane attach</code>.
              </Empty>
            )}
            <Notes notes={notes} />
          </>
        )}
      </Loaded>
    </>
  );
}
