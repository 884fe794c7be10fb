// What a job may change in its plane's catalog. A job never sends a catalog: it asks for a change, which is made here.

import type { Entering } from '../format/changes/publisher.ts';
import { type Published, record } from '../format/changes/record.ts';
import { findRef, nameIn, type Ref } from '../format/changes/ref-names.ts';
import type { Catalog, SnapshotEntry, StoredSnapshot } from '../format/store.ts';
import type { Job } from './job.ts';
import { Refusal } from './refusal.ts';

const described = ({ kind, name }: Ref): string => (kind === 'pull' ? name : `the ${kind} ${name}`);

/** On GitLab, a merge request's ref belongs to the branch that first published it. */
function isOwnRef(job: Job, catalog: Catalog, ref: Ref): boolean {
  if (job.ref?.kind === ref.kind && job.ref.name === ref.name) return true;
  if (ref.kind !== 'pull' || !job.sourceBranch || !/^pull\/\d+$/.test(ref.name)) return false;
  return (findRef(catalog, ref)?.sourceBranch ?? job.sourceBranch) === job.sourceBranch;
}

export function checkRef(job: Job, catalog: Catalog, ref: Ref): void {
  if (isOwnRef(job, catalog, ref)) return;
  const own = job.ref ? described(job.ref) : job.sourceBranch && `a merge request from ${job.sourceBranch}`;
  throw new Refusal(403, `This job may publish ${own ? `only ${own}` : 'no ref'}, and not ${described(ref)}.`);
}

/**
 * A token does not say which branch is the default, so that is the job's word. Once a plane has a default, another branch
 * is believed only if it is protected, or if the default's own last job has shown that the default is not.
 */
function defaultBranchAfter(job: Job, catalog: Catalog, { ref, defaultBranch }: Entering): string | undefined {
  const isOpen = catalog.protectedDefault === undefined ? !catalog.defaultBranch : !catalog.protectedDefault;
  const isBelieved = ref.kind === 'branch' && (job.isProtected || nameIn(catalog, ref) === catalog.defaultRef);
  return (isOpen || isBelieved ? defaultBranch : undefined) ?? catalog.defaultBranch;
}

/**
 * A guide says how its snapshot reads, and refs that have the same snapshot share its entry. So where a listed snapshot has
 * the same hash, it stands as it is listed, unless this job outranks all that use it.
 */
function asListed(catalog: Catalog, entry: SnapshotEntry, ref: Ref, leads: boolean): SnapshotEntry {
  const own = findRef(catalog, ref);
  const outranks = ({ key }: SnapshotEntry): boolean => {
    const users = catalog.refs.filter((each) => each.snapshot === key && each !== own);
    return leads || (ref.kind !== 'pull' && users.length > 0 && users.every(({ kind }) => kind === 'pull'));
  };
  const standing = catalog.snapshots.filter((each) => !outranks(each));
  const find = ({ sha256 }: StoredSnapshot): SnapshotEntry | undefined =>
    standing.find((each) => each.sha256 === sha256) ?? standing.find(({ base }) => base?.sha256 === sha256)?.base;
  return find(entry) ?? { ...entry, base: entry.base && (find(entry.base) ?? entry.base) };
}

/**
 * A commit's digits and its tags lead to its newest snapshot. Which commit a snapshot is of is the job's word, so only
 * the default branch and tags put theirs after one that the commit has already.
 */
function behindOthers(before: Catalog, after: Catalog, entry: SnapshotEntry): Catalog {
  const first = before.snapshots.findIndex(({ commit }) => commit === entry.commit);
  if (first < 0) return after;
  const isListed = before.snapshots.some(({ key }) => key === entry.key);
  const inPlace = before.snapshots.map((each) => (each.key === entry.key ? entry : each));
  return { ...after, snapshots: isListed ? inPlace : inPlace.toSpliced(first, 0, entry) };
}

/** The catalog after a job's publish. */
export function withEntry(job: Job, before: Catalog, entering: Entering): Catalog {
  const { ref, move } = entering;
  const { commit } = entering.entry;
  const tag = before.tags.find((each) => each.commit === commit);
  if (ref.kind === 'pull' && tag && !before.snapshots.some((each) => each.commit === commit))
    throw new Refusal(403, `This commit has the tag ${tag.name}, whose first snapshot a pull request may not give.`);
  const defaultBranch = defaultBranchAfter(job, before, entering);
  // Where nobody has named the default branch, the branch that stands in for it leads.
  const standIn = (): string =>
    record(before, entering.entry, { ref, tags: [], attachments: [], environments: [] }, true).defaultRef;
  const leads = ref.kind === 'branch' && ref.name === (defaultBranch ?? standIn());
  const entry = asListed(before, entering.entry, ref, leads);
  const published: Published = {
    ref,
    defaultBranch,
    order: job.order,
    owner: job.owner,
    tags: entering.tags,
    environments: entering.environments,
    attachments: leads ? entering.attachments.map((name) => ({ name })) : [],
  };
  const after = record(before, entry, published, move);
  const moved = move ? findRef(after, ref) : undefined;
  if (moved && ref.kind === 'pull') moved.sourceBranch = job.sourceBranch;
  if (moved && leads) after.protectedDefault = job.isProtected;
  return leads || ref.kind === 'tag' ? after : behindOthers(before, after, entry);
}

/** The catalog without a ref that has ended. Its snapshot stays until the next `prune`, and the default ref always. */
export function withoutRef(job: Job, catalog: Catalog, ref: Ref): Catalog {
  if (!job.drops.includes(ref.kind) && !isOwnRef(job, catalog, ref))
    throw new Refusal(403, `This job may not drop ${described(ref)}.`);
  const ended = findRef(catalog, ref);
  return { ...catalog, refs: catalog.refs.filter((each) => each !== ended || each.name === catalog.defaultRef) };
}
