import { summariesOf } from '../query/across/summaries.ts';
import type { DeployedRow } from '../query/deployed/rows.ts';
import type { Scope } from '../query/scope/verb.ts';
import { recentlyDeployed } from './recent.ts';

type Labels = Record<string, string | null>;
/** A sample with no value is left out: an unknown distance is not zero. */
type Sample = [labels: Labels, value: number | null];

const escaped = (value: string): string => value.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n');

/** Prometheus refuses a series that stands twice, as one workload in two files would. The greater value stands. */
function gauge(name: string, help: string, samples: readonly Sample[]): string {
  const series = new Map<string, number>();
  for (const [labels, value] of samples) {
    if (value === null || !Number.isFinite(value)) continue;
    const pairs = Object.entries(labels).flatMap(([label, text]) => (text ? `${label}="${escaped(text)}"` : []));
    series.set(pairs.join(), Math.max(value, series.get(pairs.join()) ?? 0));
  }
  const lines = [...series].map(([labels, value]) => `edgeplane_${name}{${labels}} ${value}\n`);
  return `# HELP edgeplane_${name} ${help}\n# TYPE edgeplane_${name} gauge\n${lines.join('')}`;
}

/** What stays the same from one release to the next, so that a series outlives it. */
function identityOf({ plane, environment, namespace, workload, container, origin }: DeployedRow): Labels {
  return { plane, environment, namespace, workload, container, origin };
}

const infoOf = (row: DeployedRow): Labels => {
  const { image, service, provenance, commit, commitPlane, release, dirty } = row;
  return {
    ...identityOf(row),
    image,
    service,
    provenance,
    commit,
    commit_plane: commitPlane,
    release,
    dirty: String(dirty),
  };
};

/** The planes that the token may read, in Prometheus's text format. */
export async function renderMetrics(scope: Scope): Promise<string> {
  const { rows, planes, unread } = await recentlyDeployed(scope);
  const snapshots = (await summariesOf(scope.store)).filter(({ commit }) => commit);
  const now = Date.now();
  const ageOf = (time: string | null): number | null => (time ? Math.floor((now - Date.parse(time)) / 1000) : null);
  const up = [
    ...[...planes.keys()].map((plane): Sample => [{ plane }, 1]),
    ...unread.map(({ plane }): Sample => [{ plane }, 0]),
  ];
  const info = rows.map((row): Sample => [infoOf(row), 1]);
  const perRow = (measure: (row: DeployedRow) => number | null): Sample[] =>
    rows.map((row) => [identityOf(row), measure(row)]);
  const behind = perRow((row) => row.behind);
  const unshipped = perRow((row) => row.unshipped);
  const ages = perRow((row) => ageOf(row.committedAt));
  const outdated = perRow((row) => (row.origin === 'manifest' ? null : Number(row.outdated)));
  const stored = snapshots.map(({ name: plane, defaultRef: ref, commit }): Sample => [{ plane, ref, commit }, 1]);
  const storedAges = snapshots.map(({ name: plane, storedAt }): Sample => [{ plane }, ageOf(storedAt)]);
  return [
    gauge('workload_info', 'A container of a workload, with its image and the commit that it was built from.', info),
    gauge('workload_commits_behind', 'Commits of the default branch that the container lacks.', behind),
    gauge(
      'workload_commits_unshipped',
      'Those of the commits behind that change what its service is built from.',
      unshipped,
    ),
    gauge('workload_commit_age_seconds', 'Time since the commit that the container runs was made.', ages),
    gauge(
      'workload_listing_outdated',
      'Whether a manifest has changed the image since this container was listed.',
      outdated,
    ),
    gauge('snapshot_info', "The snapshot of the plane's default ref.", stored),
    gauge('snapshot_age_seconds', "Time since the snapshot of the plane's default ref was stored.", storedAges),
    gauge('plane_up', 'Whether the plane could be read. At 0, its workloads and commits are missing above.', up),
  ].join('');
}
