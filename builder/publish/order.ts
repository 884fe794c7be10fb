// Decides whether a publish may move a ref, since CI jobs can finish in any order.

import { fullNames, type Ref } from '../../src/format/changes/ref-names.ts';
import type { Snapshot } from '../../src/format/snapshot.ts';
import { askRemote, isAncestor, mainRemote } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';
import { descendsFrom, unlessDamaged } from './lineage.ts';

/** One of two snapshots that a ref might point at. */
export interface Contender {
  commit: string;
  order?: number;
  /** The address of the remote that it comes from, or of the folder if it has none. */
  from?: string;
  open(): Promise<Snapshot>;
}

/** What the clone's main remote says of a ref. */
interface Upstream {
  name: string;
  /** The commit at which the remote has the ref now. Undefined if it cannot be asked, or has no such ref. */
  tip?: string;
  /** Where this clone last saw the branch. */
  seen?: string;
  /** Whether the offered commit is this clone's own work, still to be pushed. */
  isNew: boolean;
}

async function upstreamOf(repository: Repository | undefined, ref: Ref, commit: string): Promise<Upstream | undefined> {
  const names = fullNames(ref);
  const remote = repository && names.length ? await mainRemote(repository) : undefined;
  if (!repository || !remote) return undefined;
  const { name } = remote;
  const now = await askRemote(repository, remote, names);
  const tip = names.map((each) => now?.tips.get(each)).find(Boolean);
  if (ref.kind !== 'branch') return { name, tip, isNew: false };
  const tracking = `refs/remotes/${name}/${ref.name}`;
  const seen = await repository.resolve(tracking);
  const isNew = !(await isAncestor(repository, commit, tracking)) && (await isLocalWork(repository, ref, commit));
  return { name, tip, seen, isNew };
}

/** A commit that was force-pushed away is not on the remote's branch either, but it is checked out bare. */
async function isLocalWork(repository: Repository, ref: Ref, commit: string): Promise<boolean> {
  if (await isAncestor(repository, commit, `refs/heads/${ref.name}`)) return true;
  const lastMove = ['log', '--walk-reflogs', '-1', '--no-show-signature', '--format=%H %gs', 'HEAD', '--'];
  return (await repository.tryText(lastMove))?.startsWith(`${commit} commit`) ?? false;
}

/** A repository with no remote is itself the authority on its refs. */
async function isLocalTip(repository: Repository | undefined, ref: Ref, commit: string): Promise<boolean> {
  const [name] = fullNames(ref);
  return !!name && (await repository?.resolve(`${name}^{commit}`)) === commit;
}

/**
 * Why `ref` must stay at `present`, if it must. The remote knows best. A run's number cannot tell a push from the
 * rebuild of an old commit, and ancestry cannot tell a slow job from a force-push, so each speaks only after it.
 */
export async function reasonToStay(
  ref: Ref,
  present: Contender,
  offered: Contender,
  repository: Repository | undefined,
): Promise<string | undefined> {
  if (present.commit === offered.commit) return undefined;
  const upstream = await upstreamOf(repository, ref, offered.commit);
  const isElsewhere = present.from !== undefined && present.from !== offered.from;
  const isTip = upstream?.tip === offered.commit;
  // A fork that has fallen behind has its branch at an old commit, so another remote's word takes no ref backwards.
  if (isTip && !isElsewhere) return undefined;
  const lead = (offered.order ?? Number.NaN) - (present.order ?? Number.NaN);
  if (lead < 0 && !isTip) return `a later run (${present.order}) put it there`;
  if (!upstream && present.from && !isElsewhere && (await isLocalTip(repository, ref, offered.commit)))
    return undefined;
  if (upstream?.tip === present.commit && !upstream.isNew) return `${upstream.name} has it there`;
  const lastKnown = upstream?.tip ?? upstream?.seen ?? offered.commit;
  if (lead > 0 && lastKnown === offered.commit) return undefined;
  const mine = await offered.open();
  if (await descendsFrom(mine, present.commit)) return undefined;
  // A head that cannot be read answers nobody, so anything is better.
  const theirs = await present.open().catch(unlessDamaged);
  if (!theirs) return undefined;
  if (await descendsFrom(theirs, offered.commit)) return 'that commit comes after this one';
  if (isTip) return undefined;
  return (theirs.meta.committedAt ?? '') > (mine.meta.committedAt ?? '') ? 'that commit was made later' : undefined;
}
