import type { JSX } from 'preact';
import { linkTo, linkWith, type Params } from '../common/address.ts';
import type { Api } from '../common/api.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Answer, WireRow } from '../common/types.ts';
import { counted, includes } from '../common/words.ts';
import { Choices, Field, PlanePicker } from '../parts/controls.tsx';
import { Picture } from '../parts/graph.tsx';
import { Icon } from '../parts/icon.tsx';
import { Empty, Loaded, Notes } from '../parts/states.tsx';
import { Heading } from '../parts/text.tsx';
import { Grid } from './grid.tsx';
import { type Line, linesOf, STATUSES } from './lines.ts';
import { mapOf } from './map.ts';
import { RouteTable } from './table.tsx';

/** The statuses whose totals are shown even at zero. */
const ALWAYS = ['unmatched', 'unrequested', 'requested'];

async function loadLines(api: Api, plane: string): Promise<{ lines: Line[]; notes: readonly string[] }> {
  const pages: (Answer & { rows: WireRow[] })[] = [];
  do pages.push(await api.ask(plane, 'wire', { cursor: pages.at(-1)?.cursor ?? undefined }));
  while (pages.at(-1)?.cursor);
  return { lines: linesOf(pages.flatMap(({ rows }) => rows)), notes: pages[0]?.notes ?? [] };
}

function Board({ lines, params }: { lines: readonly Line[]; params: Params }): JSX.Element {
  const { q, show, caller, server, plane } = params;
  const named = lines
    .map((line) => (caller ? { ...line, callers: line.callers.filter((site) => site.plane === caller) } : line))
    .filter(({ method, path, servers, callers }) => {
      const between = (!caller || callers.length > 0) && (!server || servers[0]?.plane === server);
      return between && includes([`${method} ${path}`, ...[...servers, ...callers].map(({ symbol }) => symbol)], q);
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
        {Object.entries({ caller, server }).map(
          ([param, name]) =>
            name && (
              <a key={param} class="button" href={linkWith({ [param]: undefined })} title="Remove this filter">
                {param === 'caller' ? 'Called' : 'Served'} by {name} <Icon name="close" />
              </a>
            ),
        )}
        <Field param="q" value={q} label="Filter by path or symbol" main />
      </div>
      {shown.length === 0 ? (
        <Empty title="No route fits">
          <a href={linkTo('routes', { plane })}>Clear the filters</a>
        </Empty>
      ) : (
        <>
          <figure class="card">
            {map ? <Picture drawing={map} label="Callers, routes and servers" gap={150} /> : <Grid lines={shown} />}
            <figcaption>
              {map
                ? 'Callers on the left, servers on the right. Choose a box to go further.'
                : 'Each number counts the routes of its column that its row calls. Choose one, or a name, to see them drawn.'}
            </figcaption>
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
  const plane = params.plane ?? widest?.name ?? '';
  const load = useLoad(() => loadLines(api, plane), [plane]);
  const attached = planes.find(({ name }) => name === plane)?.attachments.length ?? 0;
  return (
    <>
      <Heading
        title="Routes"
        about={`Who serves and who calls, in ${plane}${attached ? ` and the ${counted(attached, 'plane')} attached to it` : ''}.`}
      >
        <PlanePicker view="routes" plane={plane} label="Seen from" />
      </Heading>
      <Loaded load={load}>
        {({ lines, notes }) => (
          <>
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
