// Commits that must no longer be served: those that no ref contains any more, as after a force-push, and those that
// `--drop` names. People force-push to take a secret back, so being among the newest does not keep them.
import { append } from '../../../src/common/collections.ts';
import { EdgeplaneError } from '../../../src/common/errors.ts';
import { CUT } from '../../../src/format/git/schema.ts';
import type { Snapshot } from '../../../src/format/snapshot.ts';
import type { Catalog, SnapshotEntry, Store } from '../../../src/format/store.ts';
import { ancestorsOf } from '../../../src/query/history/ancestry.ts';
import { commitsByPrefix } from '../../../src/snapshot/git/commits.ts';
import { historyOf } from '../../../src/snapshot/git/history.ts';
import { findEntry } from '../../../src/store/open.ts';
import { holds, isAncestor } from '../../git/remote.ts';
import type { Repository } from '../../git/repository.ts';
import { openEntry, recorded, unlessDamaged } from '../lineage.ts';

export interface Removed {
  /** The commits that `--drop` named. Their snapshots go even if they are deployed. */
  named: Set<string>;
  /** Snapshots that only being a head, a listing or deployed can keep, by key, each with why it should go. */
  unwanted: Map<string, string>;
  /** The keys of those among them whose history holds a commit that `--drop` named. */
  tainted: Set<string>;
  notes: string[];
}

/** A commit, and when it was made, in seconds. */
type Dated = { commit: string; time: number };

const shaOf = ({ commit }: { commit: string }): string => commit;

/** Those of `commits` that neither `head` nor a tag in its history can contain. */
async function outside(head: Snapshot, catalog: Catalog, commits: Dated[], clone?: Repository): Promise<Dated[]> {
  const history = historyOf(head);
  if (!history) return [];
  const { graph, meta } = history;
  const tagged = await commitsByPrefix(history, catalog.tags.map(shaOf));
  const marks = new Uint8Array(graph.size);
  for (const { id } of [...tagged.flat(), { id: meta.head }]) marks[id] = 1;
  await graph.load();
  // Where a shallow history ends, anything that is no newer may lie behind.
  let cutAt = -Infinity;
  for (const [id, marked] of marks.entries()) {
    for (const parent of marked ? graph.parents(id) : []) {
      if (parent === CUT) cutAt = Math.max(cutAt, graph.time(id));
      else marks[parent] = 1;
    }
  }
  const found = await commitsByPrefix(history, commits.map(shaOf));
  const whole = clone && !clone.shallow && cutAt > -Infinity && (await holds(clone, head.commit)) ? clone : undefined;
  const left: Dated[] = [];
  for (const [i, each] of commits.entries()) {
    if (found[i]?.some(({ id }) => marks[id])) continue;
    if (each.time > cutAt || (whole && !(await isAncestor(whole, each.commit, head.commit)))) left.push(each);
  }
  return left;
}

type Open = (entry: SnapshotEntry) => Promise<Snapshot | undefined>;

/** The commit that `prefix` begins, which may have no snapshot of its own, and the snapshots whose history holds it. */
async function lookUp(
  prefix: string,
  { snapshots }: Catalog,
  open: Open,
): Promise<[string, SnapshotEntry[]] | undefined> {
  const holders = new Map<string, SnapshotEntry[]>();
  for (const entry of snapshots) {
    const snapshot = await open(entry);
    const own = entry.commit.startsWith(prefix) ? [entry.commit] : [];
    const others = snapshot ? await recorded(snapshot, [prefix]) : [];
    for (const commit of new Set([...own, ...others])) append(holders, commit, entry);
  }
  if (holders.size < 2) return [...holders][0];
  throw new EdgeplaneError('usage', `--drop ${prefix} is ambiguous: it begins ${[...holders.keys()].join(' and ')}.`);
}

/** Of the snapshots' commits and the `named` ones, those that no ref or tag contains. Where that is unknown, one does. */
async function unreachable(
  catalog: Catalog,
  named: ReadonlySet<string>,
  open: Open,
  clone?: Repository,
): Promise<Set<string>> {
  const main = findEntry(catalog);
  const isHead = ({ key }: SnapshotEntry): boolean => catalog.refs.some(({ snapshot }) => snapshot === key);
  const others = catalog.snapshots.filter((entry) => entry !== main && isHead(entry) && !named.has(entry.commit));
  // The default ref contains most commits, so the other heads are seldom opened.
  const heads = [...(main ? [main] : []), ...others.reverse()];
  const pinned = new Set([...heads, ...catalog.tags].map(shaOf));
  let suspects: Dated[] = [...named]
    .filter((commit) => !pinned.has(commit))
    .map((commit) => ({ commit, time: Infinity }));
  for (const entry of catalog.snapshots.filter(({ commit }) => !pinned.has(commit))) {
    const { committedAt } = (await open(entry))?.meta ?? {};
    if (committedAt) suspects.push({ commit: entry.commit, time: Date.parse(committedAt) / 1000 });
  }
  for (const head of heads) {
    const snapshot = suspects.length ? await open(head) : undefined;
    suspects = snapshot ? await outside(snapshot, catalog, suspects, clone) : [];
  }
  return new Set(heads.length ? suspects.map(shaOf) : []);
}

/** Of these commits, one that was on the default branch when a snapshot was made, so that its history has the text. */
async function onDefaultBranch(snapshot: Snapshot, commits: string[]): Promise<string | undefined> {
  const history = historyOf(snapshot);
  if (!history?.meta.defaultBranch) return undefined;
  const marks = await ancestorsOf(history, history.meta.defaultTip);
  return (await commitsByPrefix(history, commits)).flat().find(({ id }) => marks[id])?.sha;
}

/** `catalog` is without the refs and tags that this prune drops. `prefixes` are the shas that `--drop` was given. */
export async function findRemoved(
  store: Store,
  catalog: Catalog,
  prefixes: readonly string[],
  clone?: Repository,
): Promise<Removed> {
  const open: Open = (entry) => openEntry(store, catalog.plane, entry).catch(unlessDamaged);
  const notes: string[] = [];
  const holders = new Map<string, SnapshotEntry[]>();
  for (const prefix of prefixes) {
    const found = await lookUp(prefix, catalog, open);
    if (found) holders.set(...found);
    else notes.push(`there is no ref or commit ${prefix}`);
  }
  const named = new Set(holders.keys());
  const gone = await unreachable(catalog, named, open, clone);
  const unwanted = new Map<string, string>();
  for (const [commit, entries] of holders) {
    const short = commit.slice(0, 12);
    if (gone.has(commit)) for (const { key } of entries) unwanted.set(key, `its history holds ${short}`);
    else notes.push(`a branch or a tag still contains ${short}, so \`recall\` can read it`);
  }
  const tainted = new Set(unwanted.keys());
  // A closed branch's commits are in no ref either, but only a force-push takes one off the default branch.
  for (const entry of gone.size ? catalog.snapshots : []) {
    const snapshot = unwanted.has(entry.key) || gone.has(entry.commit) ? undefined : await open(entry);
    const held = snapshot && (await onDefaultBranch(snapshot, [...gone]));
    if (held) unwanted.set(entry.key, `its history holds ${held.slice(0, 12)}`);
  }
  for (const { key, commit } of catalog.snapshots) if (gone.has(commit)) unwanted.set(key, 'no ref contains it');
  return { named, unwanted, tainted, notes };
}
