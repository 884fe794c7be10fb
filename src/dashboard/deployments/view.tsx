import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { linkWith, type Params } from '../common/address.ts';
import { type Api, Refusal } from '../common/api.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Container, Deployed } from '../common/types.ts';
import { includes } from '../common/words.ts';
import { type Choice, Choices, Field, useFirst } from '../parts/controls.tsx';
import { Drawer } from '../parts/drawer.tsx';
import { Icon } from '../parts/icon.tsx';
import { Empty, Loaded, Notes } from '../parts/states.tsx';
import { Heading } from '../parts/text.tsx';
import { environmentsOf, type Service, servicesOf, standingOf } from './cells.ts';
import { Detail } from './detail.tsx';
import { Matrix } from './matrix.tsx';
import { Whereabouts } from './whereabouts.tsx';

const FIRST_SERVICES = 300;

const STANDINGS: Omit<Choice, 'count'>[] = [
  { id: undefined, label: 'All services' },
  { id: 'behind', label: 'Behind', tone: 'warn' },
  { id: 'current', label: 'Up to date', tone: 'good' },
  { id: 'unknown', label: 'No commit', tone: 'muted' },
  { id: 'unmeasured', label: 'Distance unknown', tone: 'muted' },
];

/** A service is behind if it is anywhere, and up to date only if it is everywhere. */
function standingOfService({ cells }: Service): string {
  const all = [...cells.values()].map(([lead]) => standingOf(lead as Container));
  return ['behind', 'unmeasured', 'unknown'].find((standing) => all.some((each) => each === standing)) ?? 'current';
}

/** A revision that no plane has is an answer, not a failure. */
function loadFeed(api: Api, revision: string | undefined): Promise<Deployed> {
  return api.get<Deployed>('v1/deployed', { revision }).catch((error: Error) => {
    if (!(revision && error instanceof Refusal && [400, 404].includes(error.status))) throw error;
    return { status: 'not-found', message: error.message, rows: [], planes: [], problems: [], notes: [] };
  });
}

function Export(): JSX.Element {
  const { api } = useSession();
  const [failed, setFailed] = useState(false);
  const save = async (): Promise<void> => {
    const href = URL.createObjectURL(await (await api.send('v1/deployed', { format: 'csv' })).blob());
    Object.assign(document.createElement('a'), { href, download: 'deployed.csv' }).click();
    setFailed(false);
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <button type="button" onClick={() => save().catch(() => setFailed(true))}>
      <Icon name="download" /> {failed ? 'Failed: try again' : 'CSV'}
    </button>
  );
}

function Board({ feed, params }: { feed: Deployed; params: Params }): JSX.Element {
  const { q, show, commit } = params;
  const named = servicesOf(feed.rows).filter(({ name, cells }) =>
    includes([name, ...[...cells.values()].flat().flatMap((row) => [row.image, row.commitPlane])], commit ? '' : q),
  );
  const standing = (id: string | undefined): Service[] =>
    named.filter((service) => !id || standingOfService(service) === id);
  const [services, more] = useFirst(standing(commit ? undefined : show), FIRST_SERVICES);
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
          <Export />
        </div>
      )}
      {services.length ? (
        <Matrix services={services} environments={environmentsOf(feed.rows)} />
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
  const open = namesakes.find(({ owner }) => owner === params.of)?.cells.get(environment ?? '') ?? [];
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
            {commit && <Whereabouts feed={feed} />}
            {feed.rows.length > 0 && <Board feed={feed} params={params} />}
            {feed.rows.length === 0 && !commit && (
              <Empty title="No workloads yet" icon="layers">
                Publish a repository with Kubernetes, Helm, Compose, ECS or Terraform manifests, or give a cluster's own
                listing to <code>edgeplane digest --ops</code>.
              </Empty>
            )}
            <Notes
              notes={[
                ...feed.notes,
                ...feed.problems.slice(0, 10).map(({ plane, path, reason }) => `${path} of ${plane}: ${reason}`),
              ]}
            />
            {open.length > 0 && (
              <Drawer
                title={workload ?? ''}
                about={`${open[0]?.kind} in ${environment}`}
                closeTo={linkWith({ workload: undefined, environment: undefined, of: undefined })}
              >
                {open.map((row, i) => (
                  <Detail key={`${workload} ${environment} ${i}`} row={row} feed={feed} />
                ))}
              </Drawer>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
