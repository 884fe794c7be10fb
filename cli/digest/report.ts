import { formatSize } from '../../builder/common/size.ts';
import type { DigestReport } from '../../builder/digest/index.ts';
import type { Problem } from '../../builder/source/tree.ts';
import { append } from '../../src/common/collections.ts';
import { historyNotes } from '../../src/format/git/limits.ts';
import type { GitMeta } from '../../src/format/git/schema.ts';
import { unreadFiles } from '../../src/query/scope/blind-spots.ts';

const PATHS_PER_REASON = 10;

const count = (n: number): string => n.toLocaleString('en-US');
const counted = (n: number, noun: string): string => `${count(n)} ${noun}${n === 1 ? '' : 's'}`;
const row = (label: string, text: string): string => `${label.padEnd(9)}${text}`;

/** A path may hold a newline or a terminal's escape codes. */
const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`);

function callsRows(languages: DigestReport['languages']): string[] {
  return languages
    .filter(({ callSites }) => callSites)
    .map(({ language, callSites, bound, external, unresolved }, i) => {
      const share = (Math.floor((1000 * (callSites - unresolved)) / callSites) / 10).toFixed(1);
      const parts = `${count(bound)} here, ${count(external)} external, ${count(unresolved)} unresolved`;
      return row(i ? '' : 'calls', `${language}: ${share}% of ${count(callSites)} resolved (${parts})`);
    });
}

function describeHistory({ commits, storedVersions, unstoredVersions, textBytes }: GitMeta): string {
  const beyond = unstoredVersions ? `, ${count(unstoredVersions)} more beyond --history-text` : '';
  return `${counted(commits, 'commit')}, ${counted(storedVersions, 'past version')} (${formatSize(textBytes)})${beyond}`;
}

function describeReuse({ reuse: { base = '', cold, whole }, snapshot }: DigestReport): string {
  if (cold) return `none, so the digest ran cold: ${cold}`;
  const start = `incremental, from commit ${base.slice(0, 12)}`;
  if (whole) return `${start}; stored as a new base: ${whole}`;
  return snapshot.base ? `${start} (${formatSize(snapshot.base.size)})` : `${start}, and nothing has changed`;
}

/** A cold digest says so in its `base` line, and has none of these. */
function linkedRows({ relinked, reuse }: DigestReport): string[] {
  if (!relinked.length || reuse.cold) return [];
  const changed = relinked.filter(({ linked }) => linked);
  if (changed.length === 0) return [row('linked', 'no file again')];
  return changed.map(({ family, files, linked, why }, i) =>
    row(i ? '' : 'linked', `${family}: ${count(linked)} of ${counted(files, 'file')} again${why ? ` (${why})` : ''}`),
  );
}

/** Reasons that differ only in their line stand together, with the line beside the path. */
function skippedRows(skipped: readonly Problem[]): string[] {
  const groups = new Map<string, string[]>();
  for (const { path, reason } of skipped) {
    const [, kind = reason, line] = /^(.*) at line (\d+)$/.exec(reason) ?? [];
    append(groups, kind, line ? `${path}:${line}` : path);
  }
  return [...groups].map(([reason, paths], i) => {
    const more = paths.length > PATHS_PER_REASON ? ` and ${count(paths.length - PATHS_PER_REASON)} more` : '';
    return row(i ? '' : 'skipped', `${paths.slice(0, PATHS_PER_REASON).join(', ')}${more}  (${reason})`);
  });
}

export function formatReport(report: DigestReport): string {
  const { files, history, snapshot } = report;
  const cached = files.fromCache ? ` (${count(files.fromCache)} from the cache)` : '';
  const lines = [
    `digested commit ${report.commit.slice(0, 12)} of ${report.plane} (${report.ref}) in ${report.seconds.toFixed(1)} s`,
    row('files', `${count(files.total)}: ${count(files.stored)} stored, ${count(files.parsed)} parsed${cached}`),
    row('graph', `${counted(report.declarations, 'declaration')}, ${counted(report.edges, 'edge')}`),
    ...callsRows(report.languages),
    ...(report.unread.length
      ? [row('no graph', `${unreadFiles(report.unread)}  (no front end reads them; stored as text)`)]
      : []),
    ...(history ? [row('history', describeHistory(history))] : []),
    row('snapshot', `${snapshot.base ? 'a patch of ' : ''}${formatSize(snapshot.size)} in ${report.store}`),
    row('base', describeReuse(report)),
    ...linkedRows(report),
    ...skippedRows(report.skipped),
    ...[...report.notes, ...(history ? historyNotes(history) : []), ...report.warnings].map((note) =>
      row('note', note),
    ),
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
