import { formatSize } from '../../builder/common/size.ts';
import type { PruneReport } from '../../builder/publish/prune/index.ts';
import type { PublishReport } from '../../builder/publish/publish.ts';
import type { VerifyReport } from '../../builder/publish/verify.ts';
import { oneLine } from '../../src/answer/rows.ts';
import { sum } from '../../src/common/collections.ts';
import { counted } from '../../src/common/counted.ts';

const row = (label: string, text: string): string => `${label.padEnd(9)}${text}`;
const short = (commit: string): string => commit.slice(0, 12);

const printed = (lines: readonly (string | false | 0 | undefined)[]): string =>
  lines.map((line) => (line ? `${oneLine(line)}\n` : '')).join('');

export function formatPublish(report: PublishReport): string {
  const { commit, plane, store, size, uploaded, base, ref, stayed, defaultRef } = report;
  const sent = (bytes: number, isNew: boolean): string =>
    `${formatSize(bytes)}, ${isNew ? 'uploaded' : 'there already'}`;
  return printed([
    `published commit ${short(commit)} of ${plane} to ${store}`,
    row('snapshot', `${base ? 'a patch of ' : ''}${sent(size, uploaded)}`),
    base && row('base', sent(base.size, base.uploaded)),
    stayed
      ? row('ref', `${ref} stays at ${short(stayed.commit)}: ${stayed.reason}. --force moves it`)
      : row('ref', `${ref} is at ${short(commit)}`),
    row('default', defaultRef || 'none until a branch is published'),
  ]);
}

export function formatPrune(report: PruneReport, dryRun = false): string {
  const { deleted, abortedUploads, waitingBytes } = report;
  const freed = formatSize(sum(deleted.map(({ size }) => size)));
  return printed([
    dryRun ? `a dry run on ${report.plane}, which changed nothing` : `pruned ${report.plane}`,
    ...report.kept.map(({ commit, size, reason }) => row('keep', `${short(commit)}  ${formatSize(size)}  ${reason}`)),
    ...report.bases.map(({ commit, size, patches }) =>
      row('base', `${short(commit)}  ${formatSize(size)}  under ${patches} of those kept`),
    ),
    ...report.droppedRefs.map(({ name, reason }) => row('drop', `the ref ${name}: ${reason}`)),
    ...report.dropped.map(({ commit, size, reason }) =>
      row('drop', `${short(commit)}  ${formatSize(size)}${reason ? `  ${reason}` : ''}`),
    ),
    deleted.length && row('delete', `${counted(deleted.length, 'object')}, ${freed}`),
    abortedUploads && row('abort', counted(abortedUploads, 'unfinished upload')),
    waitingBytes && row('wait', `${formatSize(waitingBytes)}, which the first prune after the grace period deletes`),
    ...report.notes.map((note) => row('note', note)),
  ]);
}

/** Why a prune did only a part of its work, with the cure. */
export const damageMessage = (damaged: readonly string[]): string =>
  [
    'Every commit was kept that --drop did not name, since it may be deployed:',
    ...damaged.map((message) => `  ${oneLine(message)}`),
    'Mend that, or drop its ref with --plane and --drop, and prune again.',
  ].join('\n');

export function formatVerify({ plane, snapshots, bytes, faults, unlisted, rebuilt }: VerifyReport): string {
  const read = bytes ? `, ${formatSize(bytes)} read` : '';
  return printed([
    `${plane}: ${faults.length ? counted(faults.length, 'fault') : 'ok'} (${counted(snapshots, 'snapshot')}${read})`,
    rebuilt && row('repair', 'the catalog was rebuilt from what the store holds'),
    ...faults.map((fault) => row('fault', fault)),
    unlisted && row('note', `the catalog does not list ${counted(unlisted, 'upload')}, which prune will remove`),
  ]);
}
