// Arranges containers into the matrix of services and environments, and words each cell's state.
import { groupBy } from '../../common/collections.ts';
import type { Container, State } from '../common/types.ts';
import { includes, number } from '../common/words.ts';
import type { Tone } from '../parts/text.tsx';

/** Why an image leads to no commit: in brief, and in full. */
const REASONS: Record<string, [brief: string, full: string]> = {
  floating: ['Floating tag', 'This tag moves from build to build, so it names no one commit.'],
  digest: ['Pinned by digest', 'A digest names bytes, and says nothing of their source.'],
  version: [
    'Version only',
    'Nothing ties this version to a commit. A git tag does once its repository shows that it builds the image.',
  ],
  unrendered: ['Image not stated', 'A variable or a tool fills the image in when it is deployed.'],
  ambiguous: ['Several commits fit', 'More than one commit fits this tag.'],
  'unknown-revision': [
    'Unknown commit',
    'The tag looks like a sha, and no plane holds that commit. It may have been rebased away, or its repository is not published.',
  ],
};

export const reasonOf = ({ provenance }: Container): [brief: string, full: string] =>
  REASONS[provenance] ?? [provenance, provenance];

export const STATES: Record<State, [label: string, tone: Tone]> = {
  runs: ['Runs it', 'good'],
  contains: ['Has it', 'good'],
  lacks: ['Not yet', 'warn'],
  unknown: ['Cannot tell', 'muted'],
};

export type Standing = 'current' | 'behind' | 'unmeasured' | 'unknown';

/** Commits that change only other services leave a container up to date. */
const lagOf = ({ unshipped, behind }: Container): number | null => unshipped ?? behind;

export const standingOf = (row: Container): Standing =>
  !row.commit ? 'unknown' : row.behind === null ? 'unmeasured' : lagOf(row) ? 'behind' : 'current';

export function badgeOf(row: Container): [label: string, tone: Tone] {
  if (row.state) return STATES[row.state];
  if (!row.commit)
    return [reasonOf(row)[0], ['unknown-revision', 'ambiguous'].includes(row.provenance) ? 'bad' : 'muted'];
  if (row.behind === null) return ['Distance unknown', 'muted'];
  const lag = lagOf(row);
  if (lag) return [`${number(lag)} ${lag === row.behind ? 'behind' : 'unshipped'}`, 'warn'];
  if (row.ahead === null) return ['Ahead', 'accent'];
  return row.ahead ? [`${number(row.ahead)} ahead`, 'accent'] : ['Up to date', 'good'];
}

export const tagOf = ({ image }: Container): string =>
  /(?:@|:(?!.*\/))(.*)$/s.exec(image)?.[1] ?? (image || 'no image');

/** One container of a cell. Its manifests, a rendering and a cluster's listing may each state it. */
export interface Running {
  /** The statement that is shown for it. */
  lead: Container;
  statements: Container[];
}

const TRUST = ['cluster', 'rendering', 'manifest'];

/** The most pressing of a cell's containers comes first. One that has no commit, as a sidecar has, comes last. */
const URGENCY: Standing[] = ['behind', 'unmeasured', 'current', 'unknown'];

function byUrgency(a: Container, b: Container): number {
  const rank = (row: Container): number =>
    row.state === 'lacks' ? -2 : row.state === 'unknown' && row.commit ? -1 : URGENCY.indexOf(standingOf(row));
  const isMain = (row: Container): number => Number(row.container === row.workload);
  return rank(a) - rank(b) || (lagOf(b) ?? 0) - (lagOf(a) ?? 0) || isMain(b) - isMain(a);
}

/** A listing outranks the manifests. Once a manifest has overtaken it, either may be running. */
function runningOf(statements: Container[]): Running {
  const trust = ({ origin, outdated }: Container): number => (outdated ? TRUST.length : TRUST.indexOf(origin));
  const [lead] = statements.toSorted((a, b) => trust(a) - trust(b) || byUrgency(a, b)) as [Container];
  const has = ({ state }: Container): boolean => state === 'runs' || state === 'contains';
  const isDisputed = statements.some((row) => row.outdated && has(row) !== has(lead));
  return { lead: isDisputed ? { ...lead, state: 'unknown' } : lead, statements };
}

const cellOf = (rows: readonly Container[]): Running[] =>
  [...groupBy(rows, ({ container }) => container).values()].map(runningOf).sort((a, b) => byUrgency(a.lead, b.lead));

/** The names of environments, in the order that a release passes through them. Other names stand before production. */
const STAGES = [/local|dev/i, /test|qa/i, /stag|pre-?prod|uat/i, /canary/i];

export function environmentsOf(rows: readonly Pick<Container, 'environment'>[]): string[] {
  const stageOf = (name: string): number => {
    const early = STAGES.findIndex((stage) => stage.test(name));
    return early >= 0 ? early : STAGES.length + Number(/prod|prd|live/i.test(name));
  };
  return [...new Set(rows.map(({ environment }) => environment))].sort(
    (a, b) => stageOf(a) - stageOf(b) || a.localeCompare(b),
  );
}

export interface Service {
  name: string;
  /** The plane or namespace that sets it apart from another of its name. */
  owner: string | undefined;
  /** The service's containers, indexed by environment. No list is empty. */
  cells: Map<string, Running[]>;
}

/** Workloads of one name are one service, unless an environment has several: two repositories may each run a `web`. */
function byOwner(rows: readonly Container[]): Map<string | undefined, Container[]> {
  const places = [...groupBy(rows, ({ environment, origin }) => `${origin} ${environment}`).values()];
  // A manifest that names no namespace goes to whichever it is applied to, so it sets nothing apart.
  const fields = (['plane', 'namespace'] as const).filter((field) =>
    places.some((own) => new Set(own.flatMap((row) => row[field] ?? [])).size > 1),
  );
  return groupBy(rows, (row) => fields.flatMap((field) => row[field] ?? []).join('/') || undefined);
}

/** The services: first those that are built from a known commit, and then by name. */
export function servicesOf(rows: readonly Container[]): Service[] {
  const ordered = [...groupBy(rows, ({ workload }) => workload)].sort(
    ([a, ours], [b, theirs]) =>
      Number(theirs.some(({ commit }) => commit)) - Number(ours.some(({ commit }) => commit)) ||
      a.localeCompare(b, 'en', { numeric: true }),
  );
  return ordered.flatMap(([name, all]) =>
    [...byOwner(all)].map(([owner, own]) => ({
      name,
      owner,
      cells: new Map([...groupBy(own, ({ environment }) => environment)].map(([place, rows]) => [place, cellOf(rows)])),
    })),
  );
}

export const runningIn = (services: readonly Service[]): Running[] =>
  services.flatMap(({ cells }) => [...cells.values()].flat());

/** The cells in which each word of a filter is found, in anything that a cell shows or opens. */
export function filtered(services: readonly Service[], filter = ''): Service[] {
  const words = filter.split(/\s+/).filter(Boolean);
  const textsOf = (row: Container): (string | null)[] => {
    const { workload, environment, container, image, commit, commitPlane, release, service, namespace } = row;
    return [workload, environment, container, image, commit, commitPlane, release, service, namespace];
  };
  const fits = ([, cell]: [string, Running[]]): boolean =>
    words.every((word) =>
      includes(
        cell.flatMap(({ statements }) => statements.flatMap(textsOf)),
        word,
      ),
    );
  return services
    .map((each) => ({ ...each, cells: new Map([...each.cells].filter(fits)) }))
    .filter(({ cells }) => cells.size);
}
