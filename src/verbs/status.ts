import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine, titled } from '../answer/rows.ts';
import { pluck, sum } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import { type CodeCounts, codeMeta, type LanguageCounts } from '../format/code/schema.ts';
import type { GitMeta } from '../format/git/schema.ts';
import type { Snapshot } from '../format/snapshot.ts';
import type { Catalog } from '../format/store.ts';
import { type Summary, summariesOf } from '../query/across/summaries.ts';
import { unreadFiles } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager, within } from '../query/scope/cursor.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { readSkipped, type SkippedEntry } from '../snapshot/code/files.ts';
import { opsMeta } from '../snapshot/ops/containers.ts';
import { findEntry } from '../store/open.ts';

const FIRST_ROWS = 30;
const HOUR = 3_600_000;

/** An age in words. It is coarse, so that the same question gets the same answer for a while. */
function ageOf(time: string | null | undefined): string | null {
  if (!time) return null;
  const hours = Math.floor((Date.now() - Date.parse(time)) / HOUR);
  if (hours < 1) return 'under an hour';
  return hours < 48 ? counted(hours, 'hour') : counted(Math.floor(hours / 24), 'day');
}

const when = (time: string | null | undefined): string =>
  time ? `${time} (${ageOf(time)} ago)` : 'at an unknown time';

/** The share of call sites that were resolved. It is rounded down, so that 100% means all. */
const shareOf = ({ callSites, unresolved }: LanguageCounts): number | null =>
  callSites ? Math.floor((1_000 * (callSites - unresolved)) / callSites) / 1_000 : null;

function languageRow(counts: LanguageCounts, outlined: NonNullable<CodeCounts['outlined']>): string {
  const { language, files, callSites, bound, external, unresolved } = counts;
  if (outlined.some((each) => each.language === language))
    return `${language}  ${counted(files, 'file')}, declarations only: no call edges`;
  const share = shareOf(counts);
  const outcome =
    share === null
      ? ''
      : `, ${(share * 100).toFixed(1)}% resolved (${bound} bound, ${external} external, ${unresolved} unresolved)`;
  return `${oneLine(language)}  ${counted(files, 'file')}, ${counted(callSites, 'call site')}${outcome}`;
}

function planeRows(snapshot: Snapshot, counts: CodeCounts): string[] {
  const { plane } = snapshot;
  const [git, ops] = [snapshot.meta.git as GitMeta | undefined, opsMeta(snapshot)];
  const files = `${counted(counts.files, 'file')} (${counts.textFiles} stored as text)`;
  const history = git && [
    counted(git.commits, 'commit'),
    counted(git.branches, 'branch', 'branches'),
    counted(git.tags, 'tag'),
  ];
  const running = ops && [
    counted(ops.nodes, 'node'),
    counted(ops.containers, 'container'),
    `${ops.unrendered} unrendered`,
  ];
  return [
    `${plane}  ${files}, ${counted(counts.declarations, 'declaration')}, ${counted(counts.edges, 'edge')}`,
    `${plane}_git  ${history?.join(', ') ?? 'none: no history was read'}${git?.shallow ? '; a shallow clone' : ''}`,
    `${plane}_ops  ${running?.join(', ') ?? 'none'}`,
  ];
}

type RefJson = { name: string; kind: string; commit: string | null; storedAt: string | null; default: boolean };

function refsOf(catalog: Catalog): RefJson[] {
  const refs = catalog.refs.map(({ name, kind }) => {
    const { commit = null, storedAt = null } = findEntry(catalog, name) ?? {};
    return { name, kind, commit, storedAt, default: name === catalog.defaultRef };
  });
  return refs.sort((a, b) => Number(b.default) - Number(a.default));
}

type PlaneJson = { name: string; ref: string | null; commit: string | null; storedAt: string | null; error?: string };

const planeJson = ({ name, defaultRef: ref, commit, storedAt, error }: Summary): PlaneJson => ({
  name,
  ref,
  commit,
  storedAt,
  ...(error && { error }),
});

const storedRow = ({ commit, storedAt }: Pick<PlaneJson, 'commit' | 'storedAt'>): string =>
  commit ? `${commit.slice(0, 12)}  stored ${ageOf(storedAt)} ago` : 'no snapshot';

const refRow = (ref: RefJson): string =>
  `${oneLine(ref.name)}  ${ref.kind}  ${storedRow(ref)}${ref.default ? '  [default]' : ''}`;

const storedPlaneRow = (plane: PlaneJson): string =>
  `${plane.name}  ${plane.error ? `could not be read: ${plane.error}` : `${oneLine(plane.ref ?? '')}  ${storedRow(plane)}`}`;

export type StatusData = {
  committedAt: string | null;
  counts: Omit<CodeCounts, 'languages' | 'unread' | 'outlined' | 'skipped'>;
  languages: (LanguageCounts & { resolved: number | null })[];
  skipped: SkippedEntry[];
  totals: { refs: number; planes: number; skipped: CodeCounts['skipped'] };
};

type Input = { alone?: boolean; cursor?: string };

async function statusOf({ alone, cursor }: Input, asked: Asked): Promise<Finding<StatusData>> {
  const { snapshot, catalog, store } = asked;
  const { counts, notes } = codeMeta(snapshot);
  const { committedAt, format, git = null, ops = null } = snapshot.meta;
  const storedAt = catalog.snapshots.findLast(({ commit }) => commit === snapshot.commit)?.storedAt ?? null;
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'status', [], { alone, cursor: next }));
  const [names, allRefs] = [alone ? [snapshot.plane] : await store.planes(), refsOf(catalog)];
  const skippedCount = sum(pluck(counts.skipped, 'count'));
  const refs = pager.list('refs', allRefs, FIRST_ROWS);
  const planeWindow = pager.window('planes', names.length, FIRST_ROWS);
  const skippedWindow = pager.window('skipped', skippedCount, FIRST_ROWS);
  const planes = (await summariesOf(store, { names: within(names, planeWindow) })).map(planeJson);
  const skipped = await readSkipped(snapshot, skippedWindow.offset, skippedWindow.limit);
  const { languages, unread = [], outlined = [], skipped: skippedByKind, ...totals } = counts;
  const attachments = catalog.attachments.map(({ name }) => name);
  const committed = committedAt ? `committed ${when(committedAt)}` : 'a folder with no commit';
  const summary = [
    { items: [`${committed}; stored ${when(storedAt)}`] },
    { title: 'in this snapshot', items: planeRows(snapshot, counts) },
    ...titled(
      'languages',
      languages.map((each) => languageRow(each, outlined)),
    ),
    { items: unread.length ? [`no graph, since no front end reads them: ${unreadFiles(unread)}`] : [] },
    { items: attachments.length ? [`attached: ${oneLine(attachments.join(', '))}`] : [] },
    { items: skippedCount ? [] : ['skipped: nothing'] },
  ];
  return {
    status: 'ok',
    data: {
      committedAt,
      storedAt,
      age: ageOf(storedAt),
      format,
      counts: totals,
      languages: languages.map((each) => ({ ...each, resolved: shareOf(each) })),
      unread,
      outlined,
      git,
      ops,
      refs: refs.shown,
      planes,
      attachments,
      skipped,
      totals: { refs: allRefs.length, planes: names.length, skipped: skippedByKind },
      cursor: pager.finish(),
    },
    sections: [
      ...(pager.continued ? [] : summary),
      ...skippedWindow.section(
        `skipped (${skippedByKind.map(({ kind, count }) => `${count} ${kind}`).join(', ')})`,
        skipped.map(({ path, kind, reason }) => `${oneLine(path)}  [${kind}]  ${oneLine(reason)}`),
      ),
      ...refs.section(`refs (${allRefs.length})`, refRow),
      ...planeWindow.section(`planes (${names.length})`, planes.map(storedPlaneRow)),
    ],
    notes,
  };
}

export const status = defineVerb({
  name: 'status',
  description:
    'Which planes and refs there are, how fresh, the share of calls resolved per language, and what was skipped and why.',
  input: { alone: z.boolean().optional().describe('List no other plane'), cursor: cursorParameter },
  positional: [],
  anyPlane: true,
  run: statusOf,
});
