import { contain } from '../../src/history/ancestry.ts';
import { commitsByPrefix } from '../../src/snapshot/git/commits.ts';
import { historyOf } from '../../src/snapshot/git/history.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import type { Repository } from '../git/repository.ts';
import { fullNames, type Ref } from './refs.ts';
import { askOrigin } from './remote.ts';

/** One of two snapshots that a ref might point at. */
export interface Contender {
  commit: string;
  order?: number;
  open(): Promise<Snapshot>;
}

async function descendsFrom(snapshot: Snapshot, ancestor: string): Promise<boolean> {
  const history = historyOf(snapshot);
  if (!history) return false;
  const [own, other] = (await commitsByPrefix(history, [snapshot.commit, ancestor])).map(([commit]) => commit);
  return Boolean(own && other && (await contain(history, [own], other))[0]);
}

/** Whether this clone has seen `commit` on the remote's ref. One that it has not is new work, not a dropped push. */
async function wasPushed(repository: Repository | undefined, ref: Ref, commit: string): Promise<boolean> {
  if (ref.kind !== 'branch') return true;
  const args = ['merge-base', '--is-ancestor', commit, `refs/remotes/origin/${ref.name}`];
  return (await repository?.tryText(args)) !== undefined;
}

/**
 * Why `ref` must stay at `present`, if it must. Ancestry cannot tell a slow job from a force-push, so it speaks only
 * where the runs' numbers and the remote's tip do not.
 */
export async function reasonToStay(
  ref: Ref,
  present: Contender,
  offered: Contender,
  repository: Repository | undefined,
): Promise<string | undefined> {
  const lead = (offered.order ?? Number.NaN) - (present.order ?? Number.NaN);
  if (present.commit === offered.commit || lead > 0) return undefined;
  const names = fullNames(ref);
  const remote = repository && names.length ? await askOrigin(repository, names) : undefined;
  const tip = names.map((name) => remote?.tips.get(name)).find(Boolean);
  if (tip === offered.commit) return undefined;
  if (lead < 0) return `a later run (${present.order}) put it there`;
  if (tip === present.commit && (await wasPushed(repository, ref, offered.commit))) return 'origin has it there';
  const mine = await offered.open();
  if (await descendsFrom(mine, present.commit)) return undefined;
  // A head that cannot be read answers nobody, so anything is better.
  const theirs = await present.open().catch((error) => (error.kind === 'damaged' ? undefined : Promise.reject(error)));
  if (!theirs) return undefined;
  if (await descendsFrom(theirs, offered.commit)) return 'that commit comes after this one';
  return (theirs.meta.committedAt ?? '') > (mine.meta.committedAt ?? '') ? 'that commit was made later' : undefined;
}
