import { oneLine, placeOf } from '../../answer/rows.ts';
import type { DeployedRow, Deployments } from '../../query/deployed/rows.ts';
import { workloadPathOf } from '../../query/deployed/select.ts';
import { shortSha } from '../../query/history/revisions.ts';

function distanceOf({ behind, ahead, commitPlane, service, unshipped }: DeployedRow, { planes }: Deployments): string {
  const branch = planes.get(commitPlane ?? '')?.history?.defaultBranch ?? 'HEAD';
  if (behind === 0 && ahead === 0) return `at the tip of ${branch}`;
  if (behind === null && ahead === null) return `distance from ${branch} unknown`;
  const own = ahead === 0 ? '' : `, and ${ahead ?? 'an unknown number'} not on it`;
  const changing = behind && unshipped !== null && unshipped < behind ? ` (${unshipped} unshipped in ${service})` : '';
  return `${behind ?? 'an unknown number'} behind ${branch}${changing}${own}`;
}

function sourceOf(row: DeployedRow, deployments: Deployments, home: string): string[] {
  const { provenance, commit, commitPlane, committedAt, release, candidates } = row;
  const named = (sha: string, plane: string | null): string => shortSha(sha) + (plane === home ? '' : ` of ${plane}`);
  if (candidates.length) return [`ambiguous: ${candidates.map((one) => named(one.commit, one.plane)).join(', ')}`];
  if (!commit) return [provenance];
  const what = `${release ? `release ${release} =` : 'commit'} ${named(commit, commitPlane)}`;
  return [what, committedAt?.slice(0, 10) ?? '', distanceOf(row, deployments)];
}

const ORIGINS = { manifest: '', rendering: 'rendered by a pipeline', cluster: 'listed by a cluster' };

/** A container as one line of text. The asked plane, `home`, is not named in it. */
export function deployedRow(row: DeployedRow, deployments: Deployments, home: string): string {
  const marks = [
    row.service !== null && row.service !== row.workload && `service ${row.service}`,
    row.dirty && 'dirty: plus uncommitted edits',
    ORIGINS[row.origin] + (row.listedAt ? `, stored ${row.listedAt.slice(0, 10)}` : ''),
    row.outdated && 'outdated: a manifest has changed the image since',
    row.changedAt && `changed ${row.changedAt.slice(0, 10)}, after the listing`,
    row.note,
  ];
  const parts = [
    workloadPathOf(row) + (row.container === row.workload ? '' : `/${row.container}`),
    row.image,
    ...sourceOf(row, deployments, home),
    placeOf(row) + (row.plane === home ? '' : ` in ${row.plane}`),
    ...marks.map((mark) => mark && `[${mark}]`),
  ];
  return oneLine(parts.filter(Boolean).join('  '));
}
