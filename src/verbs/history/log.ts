// The answer of `history` that lists commits: all of them, or those that changed a file, a folder or a symbol.

import type { Finding } from '../../answer/answer.ts';
import { pluck, present } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { beyondText } from '../../format/git/limits.ts';
import { ancestorsOf } from '../../query/history/ancestry.ts';
import { type PathEvent, pathLog } from '../../query/history/paths.ts';
import { type FileSymbol, type SymbolEvent, type SymbolLog, symbolLog } from '../../query/history/symbol-log.ts';
import { candidatesFinding, commitData, commitRow, exactName, nonAnswer } from '../../query/past/findings.ts';
import type { Page } from '../../query/past/page.ts';
import { commitsById } from '../../snapshot/git/commits.ts';
import type { History } from '../../snapshot/git/history.ts';
import { changesOf, pathsEverUnder } from '../../snapshot/git/trees.ts';
import { type Filter, filtered, isSet } from './filter.ts';

interface Entry {
  commit: number;
  /** What the commit did, in words and as data. */
  did?: string;
  data?: Finding['data'];
}

const MAX_FOLDER_PATHS = 5_000;
/** A name with more past homes than this gets its candidates before any of them is followed. */
const MAX_LOGS = 12;

/** Which commits a log lists. */
export interface Listing {
  /** The id of the commit whose ancestors are listed. */
  tip: number;
  filter: Filter;
  page: Page;
}

/** `name` is what the commits changed. With none, they are all those of the tip. */
async function logFinding(
  history: History,
  name: string | undefined,
  all: readonly Entry[],
  { filter, page }: Listing,
): Promise<Finding> {
  const { kept, quotes, notes } = await filtered(history, all, filter);
  const shown = page.of(kept);
  const commits = await commitsById(history, pluck(shown, 'commit'));
  const rows = commits.map((commit, i) => {
    const [did, quote] = [shown[i]?.did, quotes.get(commit.id)];
    return present(commitRow(commit), did && `[${did}]`, quote && `… ${quote}`).join('  ');
  });
  const data = commits.map((commit, i) => ({
    ...commitData(commit),
    ...shown[i]?.data,
    matched: quotes.get(commit.id),
  }));
  const count = isSet(filter) ? `${kept.length} of ${all.length} match` : kept.length;
  return {
    status: 'ok',
    data: { name, commits: data, total: kept.length, cursor: page.next(kept.length) },
    sections: [page.section(`commits${name ? ` that changed ${name}` : ''} (${count})`, rows, kept.length)],
    notes,
  };
}

/** The log of the whole repository. */
export async function logOfAll(history: History, listing: Listing): Promise<Finding> {
  const reached = await ancestorsOf(history, listing.tip);
  return logFinding(
    history,
    undefined,
    [...reached.keys()].flatMap((commit) => (reached[commit] ? { commit } : [])),
    listing,
  );
}

function fileEntry(asked: string, { commit, change, path, from, to }: PathEvent): Entry {
  const did =
    change === 'renamed' ? `renamed ${from ?? path} → ${to ?? path}` : path === asked ? change : `${change} ${path}`;
  return { commit, did, data: { change, path, from, to } };
}

async function folderLog(history: History, folder: string, listing: Listing): Promise<Finding | undefined> {
  const paths = await pathsEverUnder(history, folder, MAX_FOLDER_PATHS);
  if (paths.length === 0) return undefined;
  const [changes, reached] = await Promise.all([changesOf(history, paths), ancestorsOf(history, listing.tip)]);
  const counts = new Map<number, number>();
  for (const [commit] of changes.flat()) if (reached[commit]) counts.set(commit, (counts.get(commit) ?? 0) + 1);
  const entries = [...counts]
    .sort(([a], [b]) => a - b)
    .map(([commit, files]) => ({ commit, did: counted(files, 'file'), data: { changedFiles: files } }));
  const cut = `Only the first ${MAX_FOLDER_PATHS} paths below ${folder} were read, so commits may be missing: ask for a folder within it.`;
  const finding = await logFinding(history, `${folder}/`, entries, listing);
  return { ...finding, notes: [...present(paths.length === MAX_FOLDER_PATHS && cut), ...finding.notes] };
}

/** The log of a file or folder, or undefined for a name that was never a path. */
export async function logOfPath(history: History, path: string, listing: Listing): Promise<Finding | undefined> {
  const [changes = []] = await changesOf(history, [path]);
  if (changes.length === 0) return folderLog(history, path, listing);
  const events = await pathLog(history, path, listing.tip);
  if (events.length === 0) {
    const [elsewhere] = await commitsById(history, [changes[0]?.[0] ?? 0]);
    const where = elsewhere ? `; on another branch, ${commitRow(elsewhere)} changed it` : '';
    return nonAnswer(
      'absent',
      `No commit that ${listing.tip === history.meta.head ? 'HEAD' : 'this revision'} contains has had ${path}${where}.`,
    );
  }
  const entries = events.map((event) => fileEntry(path, event));
  return logFinding(history, path, entries, listing);
}

function symbolEntry({ commit, change, file, from, declaration }: SymbolEvent): Entry {
  const { line, endLine } = declaration;
  const did = `${change} ${from ? `${from} → ` : ''}${file}:${line}-${endLine}`;
  return { commit, did, data: { change, file, from, line, endLine } };
}

function undecidedNotes({ meta }: History, { undecided: { unstored, unparsed, unread } }: SymbolLog): string[] {
  const unknown = (count: number, why: string): string[] =>
    count ? [`${counted(count, 'other commit')} changed its file and may have changed it: ${why}.`] : [];
  return [
    ...unknown(unstored, `a version is ${beyondText(meta)}`),
    ...unknown(unparsed, 'a version could not be parsed whole'),
    ...unknown(unread, 'they are older than the changes that one answer reads'),
  ];
}

/**
 * Undefined where no commit within the tip declared any of them. Targets that are one symbol in its successive files
 * count once.
 */
export async function logOfSymbol(
  history: History,
  name: string,
  targets: readonly FileSymbol[],
  listing: Listing,
): Promise<Finding | undefined> {
  const read = targets
    .slice(0, MAX_LOGS)
    .map(async (target) => ({ target, ...(await symbolLog(history, target, listing.tip)) }));
  const logs = (await Promise.all(read)).filter(({ target, events }) => target.key || events.length);
  logs.sort((a, b) => b.homes.size - a.homes.size);
  const own = logs.filter(
    ({ target }, i) => !logs.slice(0, i).some((log) => log.target.local === target.local && log.homes.has(target.file)),
  );
  const [log] = own;
  if (!log) return undefined;
  if (own.length > 1 || targets.length > MAX_LOGS) {
    const candidates = own.flatMap(({ target, events: [last] }) => (last ? [{ ...last.declaration, ...target }] : []));
    const cut = `Only ${MAX_LOGS} of the ${targets.length} past declarations that fit were read: write the name as file#name.`;
    return { ...candidatesFinding(name, candidates), notes: targets.length > MAX_LOGS ? [cut] : [] };
  }
  const finding = await logFinding(history, exactName(log.target), log.events.map(symbolEntry), listing);
  return { ...finding, notes: [...undecidedNotes(history, log), ...finding.notes] };
}
