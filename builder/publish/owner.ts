// Whether a writer is the repository that a plane belongs to. No one sign is enough: a rename changes the address, a
// rewrite changes every commit, a shallow clone shows almost none, and two projects may grow from one template.
import { EdgeplaneError } from '../../src/common/errors.ts';
import type { Snapshot } from '../../src/format/snapshot.ts';
import { query } from '../../src/format/sql.ts';
import type { Catalog, Owner, Store } from '../../src/format/store.ts';
import { commitsById } from '../../src/snapshot/git/commits.ts';
import { historyOf } from '../../src/snapshot/git/history.ts';
import { findEntry } from '../../src/store/open.ts';
import { askRemote, mainRemote } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';
import { describeOwner, diskAddress, identityOf } from './identity.ts';
import { openEntry, recorded, unlessDamaged } from './lineage.ts';

/** How many commits, tips or files are compared. */
const SAMPLE = 200;

type Hashed = { path: string; oid: string };

/** A clone, a folder or a snapshot that asks to write to a plane. */
export interface Claimant {
  identity?: Owner;
  /** The address of its own folder, which the plane knows if it wrote from there before it had a remote. */
  folder?: string;
  /** How much git history the claimant has: `none` for a plain folder. */
  history: 'whole' | 'shallow' | 'none';
  /** Which of these git objects the claimant has. */
  has(shas: readonly string[]): Promise<string[]>;
  /** Commits that are its own, even if it has not fetched them. */
  tips(): Promise<string[]>;
  /** Its files, for when it has no commits to be known by. */
  files(): Promise<readonly Hashed[]>;
}

/** `kin` shares some history with the plane and is still another repository, as a fork is. */
export type Relation = 'owner' | 'kin' | 'stranger';

export function cloneClaimant(repository: Repository, commit: string, identity: Owner): Claimant {
  return {
    identity,
    folder: diskAddress(repository.commonDir),
    history: repository.shallow ? 'shallow' : 'whole',
    has: async (shas) => [...(await repository.sizes(shas)).keys()],
    async files() {
      const listed = (await repository.tryText(['ls-tree', '-r', '-z', '--full-tree', commit])) ?? '';
      return Array.from(listed.matchAll(/ (\w+)\t([^\0]+)/g), ([, oid = '', path = '']) => ({ path, oid }));
    },
    async tips() {
      if (!repository.shallow) return [commit];
      // A commit's header names its parents even where they were not fetched.
      const header = (await repository.tryText(['cat-file', 'commit', commit]))?.split('\n\n')[0] ?? '';
      const remote = await mainRemote(repository);
      const listed = remote && (await askRemote(repository, remote, ['HEAD', 'refs/heads/*', 'refs/tags/*']));
      const parents = header.match(/(?<=^parent )\w+/gm) ?? [];
      return [commit, ...parents, ...(listed?.tips.values() ?? [])].slice(0, SAMPLE);
    },
  };
}

export function snapshotClaimant(snapshot: Snapshot, identity: Owner | undefined): Claimant {
  const meta = historyOf(snapshot)?.meta;
  return {
    identity,
    history: !meta ? 'none' : meta.shallow ? 'shallow' : 'whole',
    has: (shas) => recorded(snapshot, shas),
    tips: async () => [snapshot.commit],
    files: () => filesOf(snapshot),
  };
}

export function folderClaimant(root: string, files: readonly Hashed[]): Claimant {
  return {
    identity: { remotes: [], folders: [diskAddress(root)] },
    history: 'none',
    has: async (shas) => shas.filter((sha) => files.some(({ oid }) => oid === sha)),
    tips: async () => [],
    files: async () => files,
  };
}

const filesOf = (snapshot: Snapshot): Promise<Hashed[]> => query<Hashed>(snapshot.sql, 'SELECT path, oid FROM files');

/** Whether two folders look like versions of one project: most of the smaller one's files are in both, by path or content. */
function areAlike(a: readonly Hashed[], b: readonly Hashed[]): boolean {
  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  const known = new Set(more.flatMap(({ path, oid }) => [path, oid]));
  const shared = fewer.filter(({ path, oid }) => known.has(path) || known.has(oid));
  return fewer.length === 0 || shared.length > fewer.length / 2;
}

const column = async (snapshot: Snapshot, text: string): Promise<string[]> =>
  (await query<{ sha: string }>(snapshot.sql, `${text} LIMIT ${SAMPLE}`)).map(({ sha }) => sha);

/** What ids and addresses say. `differs` leaves it to the commits, since a repository can be renamed or moved. */
function byIdentity(
  owner: Owner | undefined,
  { identity, folder }: Claimant,
): 'same' | 'other' | 'differs' | 'unknown' {
  if (!owner || !identity) return 'unknown';
  if (owner.id && owner.id === identity.id) return 'same';
  const known = [...owner.remotes, ...owner.folders];
  const atKnownAddress = [...identity.remotes, ...identity.folders, folder ?? ''].some((each) => known.includes(each));
  const hostOf = (id: string): string => id.slice(0, id.lastIndexOf('#'));
  // A new id at a known address is a repository that was made again, or another that took a name that was given up.
  if (owner.id && identity.id && hostOf(owner.id) === hostOf(identity.id)) return atKnownAddress ? 'differs' : 'other';
  if (atKnownAddress) return 'same';
  return owner.remotes.length && identity.remotes.length ? 'differs' : 'unknown';
}

export async function relationTo(store: Store, catalog: Catalog | undefined, claimant: Claimant): Promise<Relation> {
  const entry = catalog && (findEntry(catalog) ?? catalog.snapshots.at(-1));
  if (!catalog || !entry) return 'owner';
  const identity = byIdentity(catalog.owner, claimant);
  if (identity === 'same') return 'owner';
  const related = identity === 'other' ? 'kin' : 'owner';
  if ((await claimant.has(catalog.snapshots.map(({ commit }) => commit))).length) return related;
  const head = await openEntry(store, catalog.plane, entry).catch(unlessDamaged);
  const history = head && historyOf(head);
  const meta = history?.meta;
  // A plain folder is unpacked anywhere, so its address says nothing.
  if (head && !meta && (claimant.history === 'none' || !catalog.owner))
    return areAlike(await filesOf(head), await claimant.files()) ? 'owner' : 'stranger';
  if (!head || !history || !meta) return catalog.owner ? 'stranger' : 'owner';
  if ((await recorded(head, await claimant.tips())).length) return related;
  const lastIds = Array.from({ length: Math.min(SAMPLE, meta.commits) }, (_, i) => meta.commits - 1 - i);
  const oldest = (await commitsById(history, lastIds)).map(({ sha }) => sha);
  if ((await claimant.has(oldest)).length) return identity === 'unknown' ? 'owner' : 'kin';
  if (catalog.owner) return 'stranger';
  // A plane that has not recorded its owner yet knows a rewritten history by its files.
  const files = await column(head, 'SELECT oid AS sha FROM files');
  if ((await claimant.has(files)).length > files.length / 2) return 'owner';
  // Where a history is cut, the commits that the two share may lie behind the cut.
  const isCut = meta.shallow || meta.truncated || claimant.history === 'shallow';
  return isCut && areAlike(await filesOf(head), await claimant.files()) ? 'owner' : 'stranger';
}

/** Whether a clone is of the repository that a plane belongs to. */
export async function ownsPlane(repository: Repository, store: Store, catalog: Catalog): Promise<boolean> {
  const head = (await repository.resolve('HEAD')) ?? '';
  const claimant = cloneClaimant(repository, head, await identityOf(repository));
  return (await relationTo(store, catalog, claimant)) === 'owner';
}

export function refusal({ plane, owner }: Catalog, { identity, history }: Claimant): EdgeplaneError {
  const [theirs, mine] = [owner, identity].map((each) => each && describeOwner(each));
  const whose = theirs && theirs !== mine ? `another repository, ${theirs}` : 'another repository';
  const shallow =
    history === 'shallow' ? ' If it is the same one, `git fetch --unshallow` lets its commits show that.' : '';
  return new EdgeplaneError(
    'failure',
    `The plane ${plane} belongs to ${whose}, so nothing was changed. Give this one a name of its own with --plane, or take the plane over with --force.${shallow}`,
  );
}

/** The catalog that a writer with `--force` starts from. A stranger's refs and tags would give wrong answers. */
export function takenOver(catalog: Catalog, relation: Relation): Catalog {
  if (relation === 'owner') return catalog;
  const emptied = { refs: [], tags: [], listings: [], defaultRef: '', defaultBranch: undefined };
  return { ...catalog, ...(relation === 'stranger' && emptied), owner: undefined };
}
