import { USUAL_DEFAULTS } from '../../src/format/changes/ref-names.ts';
import type { RefKind } from '../../src/format/git/schema.ts';
import type { Catalog } from '../../src/format/store.ts';
import { mainRemote } from './remote.ts';
import type { Repository } from './repository.ts';
import { readTags } from './revision.ts';
import { findUnpushed } from './unpushed.ts';

export interface NamedCommit {
  name: string;
  kind: RefKind;
  sha: string;
}

export interface Refs {
  /** The branches and tags that a snapshot records. */
  all: NamedCommit[];
  /** The refs that a snapshot leaves out, since the clone's main remote does not have them. */
  unpushed: NamedCommit[];
  /** Whether this is a clone, whose local work is private until it is pushed. */
  isClone: boolean;
  defaultBranch: { name: string; sha: string } | undefined;
}

/** What `origin/HEAD` names; else a usual name; else the only branch. A CI checkout has no `origin/HEAD`. */
function findDefault(branches: readonly NamedCommit[], prefix: string, stated?: string): Refs['defaultBranch'] {
  const plainName = ({ name, kind }: NamedCommit): string =>
    kind === 'remote' && name.startsWith(prefix) ? name.slice(prefix.length) : name;
  const names = new Set(branches.map(plainName));
  const name = [stated, ...USUAL_DEFAULTS, ...(names.size === 1 ? names : [])].find((one) => one && names.has(one));
  // Local branches sort first, so this is the commit that the name resolves to.
  const branch = branches.find((one) => plainName(one) === name);
  return name && branch ? { name, sha: branch.sha } : undefined;
}

/** The refs that a snapshot of `commit` may record. Any snapshot may be published, so none holds unpushed work. */
export async function readRefs(repository: Repository, commit: string): Promise<Refs> {
  const format = '--format=%(objectname) %(refname) %(symref)';
  const [listed = '', tags, remote] = await Promise.all([
    repository.tryText(['for-each-ref', format, 'refs/heads', 'refs/remotes']),
    readTags(repository),
    mainRemote(repository),
  ]);
  const prefix = `${remote?.name ?? 'origin'}/`;
  const found: NamedCommit[] = [];
  let stated: string | undefined;
  for (const line of listed.split('\n')) {
    const [, sha = '', folder, name, target] = /^(\w+) refs\/(heads|remotes)\/([^ ]+) (.*)$/.exec(line) ?? [];
    if (name === `${prefix}HEAD`) stated = target?.replace(`refs/remotes/${prefix}`, '');
    if (name && !target) found.push({ name, kind: folder === 'heads' ? 'branch' : 'remote', sha });
  }
  for (const tag of tags) found.push({ name: tag.name, kind: 'tag', sha: tag.commit });
  // A mirror keeps its remote's branches as its own.
  const isMirror = repository.bare && !found.some(({ kind }) => kind === 'remote');
  const isClone = remote !== undefined && !isMirror;
  const unpushed = isClone ? await findUnpushed(repository, remote, found, commit) : new Set<NamedCommit>();
  const all = found.filter((ref) => !unpushed.has(ref));
  const branches = all.filter(({ kind }) => kind !== 'tag');
  return { all, unpushed: [...unpushed], isClone, defaultBranch: findDefault(branches, prefix, stated) };
}

export const tagsAmong = (refs: readonly NamedCommit[]): Catalog['tags'] =>
  refs.filter(({ kind }) => kind === 'tag').map(({ name, sha }) => ({ name, commit: sha }));
