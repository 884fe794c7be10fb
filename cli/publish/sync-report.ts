import type { IndexReport } from '../../builder/publish/index/refresh.ts';
import type { Synced } from '../../builder/sync/index.ts';
import { oneLine } from '../../src/answer/rows.ts';
import { groupBy, present } from '../../src/common/collections.ts';
import { counted } from '../../src/common/counted.ts';

/** Failures come last, where the end of a CI log shows them. A repository that did not move is only counted. */
const STATUSES = ['published', 'moved', 'unchanged', 'skipped', 'failed'] as const;

function linesOf({ status, repository, plane, ref, commit, reason, warnings = [] }: Synced): string[] {
  const place = commit && present(plane && `as ${plane},`, ref && `${ref} at`, commit.slice(0, 12)).join(' ');
  const line = `${status.padEnd(10)}${present(repository, place, reason?.replaceAll('\n', ' ')).join('  ')}`;
  return status === 'unchanged' ? [] : [line, ...warnings.map((warning) => `  warning  ${warning}`)];
}

export function formatSync(store: string, rows: readonly Synced[], index: IndexReport | undefined): string {
  const byStatus = groupBy(rows, ({ status }) => status);
  const counts = STATUSES.flatMap((status) =>
    byStatus.has(status) ? `${byStatus.get(status)?.length} ${status}` : [],
  );
  const lines = [
    ...STATUSES.flatMap((status) => byStatus.get(status)?.flatMap(linesOf) ?? []),
    `${store}: ${counts.join(', ') || 'no repository to sync'}`,
    ...present(index && `the index covers ${counted(index.planes, 'plane')}`),
    ...(index?.skipped ?? []).map(({ plane, reason }) => `the index leaves out ${plane}: ${reason}`),
  ];
  return lines.map((line) => `${oneLine(line)}\n`).join('');
}
