// A snapshot records the branches that its clone had. A hotfix that was published later is only in its own snapshot, so
// a commit that the asked history lacks is looked for in the plane's other snapshots, of which only so many are opened.
import { pluck, remembered, slices } from '../../common/collections.ts';
import { unlessForUser } from '../../common/errors.ts';
import type { Catalog, SnapshotEntry, Store } from '../../format/store.ts';
import { commitsByPrefix } from '../../snapshot/git/commits.ts';
import { type History, historyOf } from '../../snapshot/git/history.ts';
import { findEntry, refNamed } from '../../store/open.ts';
import type { Located } from './lineage.ts';
import { parseRevision } from './revision-syntax.ts';
import { isUnresolved, type RevisionSources, resolveRevision, type Unresolved } from './revisions.ts';

/** How many snapshots one question searches. Each costs about three reads. */
export const MAX_SEARCHED = 64;
/** How many snapshots it opens because the catalog shows that they are of a wanted commit. */
const MAX_NAMED = 16;
const AT_ONCE = 4;
const USUALLY_DEPLOYED = /fix|release|stable|prod|stag|deploy/i;

/**
 * The histories of one plane, for the length of one request. A snapshot that cannot be read counts as unsearched, so that
 * one damaged branch does not cost the whole answer.
 */
export class PlaneHistories {
  /** The most snapshots that any search had to leave unread while a commit was still missing. */
  unsearched = 0;
  private readonly opened = new Map<string, Promise<History | undefined>>();
  private others?: Promise<SnapshotEntry[]>;

  constructor(
    private readonly store: Store,
    private readonly catalog: Catalog,
    readonly history: History,
  ) {}

  /** For each prefix, the commits that begin with it. Up to `search` snapshots of other commits are searched. */
  async find(prefixes: readonly string[], search: number): Promise<Located[][]> {
    const found = new Map<string, Located[]>();
    const missing = (): string[] => [...new Set(prefixes)].filter((prefix) => !found.has(prefix));
    const lookIn = async (history: History): Promise<void> => {
      const wanted = missing();
      for (const [i, commits] of (await commitsByPrefix(history, wanted)).entries()) {
        const prefix = wanted[i] as string;
        const located = commits.map((commit) => ({ history, commit }));
        if (located.length) found.set(prefix, located);
      }
    };
    await lookIn(this.history);
    const wanted = missing().map((prefix) => prefix.toLowerCase());
    const { snapshots } = this.catalog;
    const named = snapshots.filter(({ commit }) => wanted.some((prefix) => commit.startsWith(prefix))).reverse();
    const read = new Set<SnapshotEntry>();
    const readAll = async (entries: readonly SnapshotEntry[]): Promise<void> => {
      for (const some of slices(entries, AT_ONCE)) {
        if (missing().length === 0) return;
        for (const [i, history] of (await Promise.all(some.map((entry) => this.open(entry)))).entries()) {
          if (history && (await lookIn(history).then(() => true, unlessForUser))) read.add(some[i] as SnapshotEntry);
        }
      }
    };
    await readAll(named.slice(0, MAX_NAMED));
    await readAll(snapshots.filter((entry) => this.opened.has(entry.key) && !read.has(entry)));
    if (missing().length) {
      this.others ??= this.otherEntries();
      const rest = [...new Set([...named, ...(await this.others)])].filter((entry) => !read.has(entry));
      await readAll(rest.slice(0, search));
      const left = missing().length ? rest.filter((entry) => !read.has(entry)).length : 0;
      this.unsearched = Math.max(this.unsearched, left);
    }
    return prefixes.map((prefix) => found.get(prefix) ?? []);
  }

  /** `resolveRevision`, in whichever history holds the commit that the revision starts from. */
  async resolve(
    revision: string,
    deployed?: RevisionSources['deployed'],
    search = MAX_SEARCHED,
  ): Promise<Located | Unresolved> {
    const { history, catalog } = this;
    const { base } = parseRevision(revision);
    const running = base.startsWith('deployed:') ? await deployed?.(base.slice('deployed:'.length)) : undefined;
    if (isUnresolved(running)) return running;
    const sources = { tags: catalog.tags, deployed: running === undefined ? undefined : async () => running };
    const moved = await this.movedSince(base);
    const within = moved ? moved + revision.trim().slice(base.length) : revision;
    const commit = await resolveRevision(history, within, sources);
    if (!isUnresolved(commit)) return { history, commit };
    if (commit.reason !== 'unknown-revision' && commit.reason !== 'beyond-shallow') return commit;
    const isHex = /^[\da-f]{4,64}$/i.test(base);
    const tag = catalog.tags.find(({ name }) => name === base.replace(/^(refs\/)?tags\//, ''));
    const prefix =
      running ?? moved ?? tag?.commit ?? (isHex ? base : findEntry(catalog, base.replace(/^origin\//, ''))?.commit);
    const [[start] = []] = prefix === undefined ? [] : await this.find([prefix], search);
    if (prefix === undefined || !start || start.history === history) {
      const left = ` ${this.unsearched} of the plane's other snapshots could not be searched: name one as ref.`;
      return this.unsearched ? { ...commit, message: commit.message + left } : commit;
    }
    const there = await resolveRevision(start.history, prefix + revision.trim().slice(base.length));
    return isUnresolved(there) ? there : { history: start.history, commit: there };
  }

  /** The tip of a branch that was published after the default ref's snapshot, which may record an older one. */
  private async movedSince(name: string): Promise<string | undefined> {
    const { catalog, history } = this;
    const [own, entry] = [findEntry(catalog), refNamed(catalog, name)?.kind === 'branch' && findEntry(catalog, name)];
    if (!entry || own?.commit !== history.snapshot.commit || entry.storedAt <= own.storedAt) return undefined;
    const [held = []] = await commitsByPrefix(history, [entry.commit]);
    return held.length || catalog.tags.some((tag) => tag.name === name) ? undefined : entry.commit;
  }

  /**
   * The history to measure distances in. A clone of one other branch never saw the default one, and took its own for
   * it.
   */
  async trunk(): Promise<History> {
    const { defaultBranch } = this.catalog;
    const entry =
      defaultBranch && defaultBranch !== this.history.meta.defaultBranch && findEntry(this.catalog, defaultBranch);
    return (entry && entry.commit !== this.history.snapshot.commit && (await this.open(entry))) || this.history;
  }

  private open(entry: SnapshotEntry): Promise<History | undefined> {
    return remembered(this.opened, entry.key, async () => {
      const opened = await this.store.open(entry).catch(unlessForUser);
      return opened && historyOf({ plane: this.catalog.plane, ref: entry.commit, commit: entry.commit, ...opened });
    });
  }

  /** The snapshots of commits that the asked history lacks, the likeliest to be deployed first, and then the newest. */
  async otherEntries(): Promise<SnapshotEntry[]> {
    const { snapshots, refs } = this.catalog;
    const ranks = new Map<string, number>();
    for (const { name, kind, snapshot } of refs) {
      const rank = kind === 'pull' ? 1 : kind === 'tag' || USUALLY_DEPLOYED.test(name) ? 3 : 2;
      ranks.set(snapshot, Math.max(rank, ranks.get(snapshot) ?? 0));
    }
    const others = snapshots.filter(({ commit }) => commit !== this.history.snapshot.commit).reverse();
    const held = await commitsByPrefix(this.history, pluck(others, 'commit'));
    return others.filter((_, i) => !held[i]?.length).sort((a, b) => (ranks.get(b.key) ?? 0) - (ranks.get(a.key) ?? 0));
  }
}
