// Finds out, without cloning it, whether a repository has moved since it was published.
import { existsSync } from 'node:fs';
import { compareText } from '../../src/common/collections.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { merged } from '../../src/format/changes/record.ts';
import { defaultRefOf, findRef, fullNames, type Ref } from '../../src/format/changes/ref-names.ts';
import { withWriter } from '../../src/format/changes/writers.ts';
import { FORMAT_VERSION } from '../../src/format/snapshot.ts';
import type { Catalog } from '../../src/format/store.ts';
import { readRefs, tagsAmong } from '../git/refs.ts';
import { refsAt } from './fetch.ts';
import { type Member, repositoryAt } from './members.ts';

/** Where a repository stands now. */
export interface Standing {
  /** The commit to publish: a remote's default branch's, or that of a folder's `HEAD`. A plain folder has none. */
  commit?: string;
  branch?: string;
  tags: Catalog['tags'];
  /** The full names of all its branches and tags. Only a remote is believed about those. */
  names?: ReadonlySet<string>;
}

async function atRemote({ source }: Member, credentials: NodeJS.ProcessEnv): Promise<Standing | undefined> {
  const { tips, defaultBranch } = await refsAt(source, credentials);
  if (tips.size === 0) return undefined;
  const commit = tips.get('HEAD');
  if (!commit)
    throw new EdgeplaneError('failure', 'its HEAD names a branch that does not exist. Set its default branch');
  const tags = [...tips].flatMap(([name, sha]) =>
    name.startsWith('refs/tags/') ? { name: name.slice('refs/tags/'.length), commit: sha } : [],
  );
  return { commit, branch: defaultBranch, tags, names: new Set(tips.keys()) };
}

async function inFolder({ source }: Member): Promise<Standing | undefined> {
  if (!existsSync(source)) throw new EdgeplaneError('failure', `${source} does not exist`);
  const repository = await repositoryAt(source);
  if (!repository) return { tags: [] };
  const commit = await repository.resolve('HEAD');
  if (!commit) return undefined;
  const branch = (await repository.tryText(['symbolic-ref', '--quiet', 'HEAD']))?.replace('refs/heads/', '');
  return { commit, branch, tags: tagsAmong((await readRefs(repository, commit)).all) };
}

/** Undefined for a repository with no commit. */
export const standingOf = (member: Member, credentials: NodeJS.ProcessEnv): Promise<Standing | undefined> =>
  member.isUrl ? atRemote(member, credentials) : inFolder(member);

/** A snapshot of an older format counts as behind, since it lacks what newer verbs read. */
export function isPublished(catalog: Catalog, { commit, branch }: Standing): boolean {
  const ref: Ref | undefined = branch === undefined ? undefined : { name: branch, kind: 'branch' };
  const heads = ref ? [findRef(catalog, ref)] : catalog.refs;
  return catalog.snapshots.some(
    (each) =>
      each.commit === commit && each.format >= FORMAT_VERSION && heads.some((head) => head?.snapshot === each.key),
  );
}

/**
 * What changes in a catalog with no new snapshot: the repository's id and address, its tags, its default branch, and the
 * refs that it has deleted. `seen` was read before the remote was asked, so a ref that came or moved since then stays.
 */
export function caughtUp(
  present: Catalog,
  seen: Catalog,
  { owner }: Member,
  { branch, tags, names }: Standing,
): Catalog {
  const known = { ...present, tags: merged(present.tags, tags).sort((a, b) => compareText(a.name, b.name)) };
  if (!names) return known;
  const isSame = owner.id !== undefined || present.owner?.remotes[0] === owner.remotes[0];
  const catalog = { ...withWriter(known, owner, isSame), defaultBranch: branch ?? present.defaultBranch };
  const defaultRef = defaultRefOf(catalog);
  const isDeleted = (ref: Catalog['refs'][number]): boolean =>
    (ref.kind === 'branch' || ref.kind === 'tag') &&
    ref.name !== defaultRef &&
    !ref.remote &&
    !fullNames(ref).some((name) => names.has(name)) &&
    seen.refs.some(({ name, snapshot }) => name === ref.name && snapshot === ref.snapshot);
  return { ...catalog, defaultRef, refs: catalog.refs.filter((ref) => !(isSame && isDeleted(ref))) };
}
