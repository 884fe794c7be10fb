import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { COLUMNS } from '../../feeds/columns.ts';
import { renderCsv } from '../../feeds/csv.ts';
import { linkWith, type Params } from '../common/address.ts';
import { type Api, Refusal } from '../common/api.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Container, Deployed } from '../common/types.ts';
import { counted } from '../common/words.ts';
import { type Choice, Choices, Field, useFirst } from '../parts/controls.tsx';
import { Drawer } from '../parts/drawer.tsx';
import { Icon } from '../parts/icon.tsx';
import { Empty, Gone, Loaded, Notes } from '../parts/states.tsx';
import { Heading } from '../parts/text.tsx';
import { environmentsOf, filtered, type Running, runningIn, type Service, servicesOf, standingOf } from './cells.ts';
import { Details } from './detail.tsx';
import { NoWorkloads, Unread } from './gaps.tsx';
import { Matrix } from './matrix.tsx';
import { Whereabouts } from './whereabouts.tsx';

const FIRST_SERVICES = 100;
const FIRST_PROBLEMS = 10;

const STANDINGS: Omit<Choice, 'count'>[] = [
  { id: undefined, label: 'All services' },
  { id: 'behind', label: 'Behind', tone: 'warn' },
  { id: 'current', label: 'Up to date', tone: 'good' },
  { id: 'unknown', label: 'No commit', tone: 'muted' },
  { id: 'unmeasured', label: 'Distance unknown', tone: 'muted' },
];

/** A service is behind if any of its containers is, and up to date only if each cell is. */
function standingOfService({ cells }: Service): string {
  const all = [...cells.values()].map(([first]) => standingOf((first as Running).lead));
  return ['behind', 'unmeasured', 'unknown'].find((standing) => all.some((each) => each === standing)) ?? 'current';
}

/** A revision that no plane has is an answer, not a failure. */
function loadFeed(api: Api, revision: string | undefined): Promise<Deployed> {
  return api.get<Deployed>('v1/deployed', { revision }).catch((error: Error) => {
    if (!(revision && error instanceof Refusal && error.status === 404)) throw error;
    return { status: 'not-found', message: error.message, rows: [], planes: [], unread: [], problems: [], notes: [] };
  });
}

const statementsOf = (services: readonly Service[]): Container[] =>
  runningIn(services).flatMap(({ statements }) => statements);

function problemsOf({ problems }: Deployed): string[] {
  const first = problems.slice(0, FIRST_PROBLEMS).map(({ plane, path, reason }) => `${path} of ${plane}: ${reason}`);
  const rest = problems.length - first.length;
  return rest ? [...first, `And ${counted(rest, 'more problem')} with manifests, which /v1/deployed lists.`] : first;
}

function download(services: readonly Service[]): void {
  const href = URL.createObjectURL(new Blob([renderCsv(COLUMNS, statementsOf(services))], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: 'deployed.csv' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Board({ feed, params }: { feed: Deployed; params: Params }): JSX.Element {
  const { q, show, commit } = params;
  const all = useMemo(() => servicesOf(feed.rows), [feed]);
  const named = filtered(all, commit ? '' : q);
  const standing = (id: string | undefined): Service[] =>
    named.filter((service) => !id || standingOfService(service) === id);
  const chosen = standing(commit ? undefined : show);
  const [services, more] = useFirst(chosen, FIRST_SERVICES);
  return (
    <>
      {!commit && (
        <div class="toolbar">
          <Choices
            chosen={show}
            choices={STANDINGS.map((choice) => ({ ...choice, count: standing(choice.id).length })).filter(
              ({ id, count }) => count || id !== 'unmeasured',
            )}
          />
          <Field param="q" value={q} label="Filter services" />
          <button type="button" onClick={() => download(chosen)}>
            <Icon name="download" /> CSV
          </button>
        </div>
      )}
      {services.length ? (
        <Matrix services={services} environments={environmentsOf(statementsOf(chosen))} />
      ) : (
        <Empty title="No service fits">
          <a href={linkWith({ q: undefined, show: undefined })}>Clear the filters</a>
        </Empty>
      )}
      {more}
    </>
  );
}

export function Deployments({ params }: { params: Params }): JSX.Element {
  const { api } = useSession();
  const { commit, workload, environment } = params;
  const load = useLoad(() => loadFeed(api, commit), [commit]);
  const namesakes = servicesOf(load.value?.rows.filter((row) => row.workload === workload) ?? []);
  const cell = namesakes.find(({ owner }) => owner === params.of)?.cells.get(environment ?? '');
  return (
    <>
      <Heading
        title="Deployments"
        about="The commit that each service runs, and how far it is behind its default branch."
      >
        <Field param="commit" value={commit} label="Where is this commit?" icon="commit" submits main />
      </Heading>
      <Loaded load={load}>
        {(feed) => (
          <>
            <Unread feed={feed} />
            {workload && !cell && <Gone what="workload" />}
            {commit && <Whereabouts feed={feed} />}
            {feed.rows.length > 0 && <Board feed={feed} params={params} />}
            {feed.rows.length === 0 && !commit && <NoWorkloads feed={feed} />}
            <Notes notes={[...feed.notes, ...problemsOf(feed)]} />
            {cell && (
              <Drawer
                title={workload ?? ''}
                about={`${cell[0]?.lead.kind} in ${environment}`}
                closeTo={linkWith({ workload: undefined, environment: undefined, of: undefined })}
              >
                <Details key={`${workload} ${environment}`} cell={cell} feed={feed} />
              </Drawer>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
