// Arranges containers into the matrix of services and environments, and words each cell's state.
import { groupBy } from '../../common/collections.ts';
import type { Container, State } from '../common/types.ts';
import { number } from '../common/words.ts';
import type { Tone } from '../parts/text.tsx';

/** Why an image leads to no commit: in brief, and in full. */
const REASONS: Record<string, [brief: string, full: string]> = {
  floating: ['Floating tag', 'This tag moves from build to build, so it names no one commit.'],
  digest: ['Pinned by digest', 'A digest names bytes, and says nothing of their source.'],
  version: [
    'Version only',
    'Nothing ties this version to a commit. A git tag does once its repository shows that it builds the image.',
  ],
  unrendered: ['Unset variable', 'The image holds a variable that has no value in the repository.'],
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

/**
 * The container that speaks for a cell comes first: what a cluster listed unless it is outdated, with a commit, no
 * sidecar, and the furthest behind.
 */
const leadFirst = (rows: readonly Container[]): Container[] => {
  const stale = new Set(rows.filter(({ outdated }) => outdated).map(({ environment }) => environment));
  return rows.toSorted((a, b) => {
    const rank = (row: Container): number =>
      Number(row.origin === 'cluster' && !stale.has(row.environment)) * 8 +
      Number(row.container === row.workload) * 4 +
      Number(!row.outdated) * 2 +
      Number(!!row.commit);
    return rank(b) - rank(a) || (lagOf(b) ?? 0) - (lagOf(a) ?? 0);
  });
};

/** The names of environments, in the order that a release passes through them. Other names stand before production. */
const STAGES = [/local|dev/i, /test|qa/i, /stag|pre-?prod|uat/i, /canary/i];

export function environmentsOf(rows: readonly Container[]): string[] {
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
  cells: Map<string, Container[]>;
}

/** Workloads of one name are one service, unless an environment has several: two repositories may each run a `web`. */
function byOwner(rows: readonly Container[]): Map<string | undefined, Container[]> {
  const places = [...groupBy(rows, ({ environment, origin }) => `${origin} ${environment}`).values()];
  const fields = (['plane', 'namespace'] as const).filter((field) =>
    places.some((own) => own.some((row) => row[field] !== own[0]?.[field])),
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
      cells: groupBy(leadFirst(own), ({ environment }) => environment),
    })),
  );
}
