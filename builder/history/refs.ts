import type { RefKind } from '../../src/snapshot/git/schema.ts';
import type { Repository } from '../git/repository.ts';
import { readTags } from '../git/revision.ts';

export interface NamedCommit {
  name: string;
  kind: RefKind;
  sha: string;
}

export interface Refs {
  all: NamedCommit[];
  defaultBranch: { name: string; sha: string } | undefined;
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk'];

/** What `origin/HEAD` names; else a usual name; else the only branch. A CI checkout has no `origin/HEAD`. */
function findDefault(branches: readonly NamedCommit[], stated: string | undefined): Refs['defaultBranch'] {
  const plainName = ({ name, kind }: NamedCommit): string => (kind === 'remote' ? name.replace(/^origin\//, '') : name);
  const names = new Set(branches.map(plainName));
  const name = [stated, ...USUAL_DEFAULTS, ...(names.size === 1 ? names : [])].find((one) => one && names.has(one));
  // Local branches sort first, so this is the commit that the name resolves to.
  const branch = branches.find((one) => plainName(one) === name);
  return name && branch ? { name, sha: branch.sha } : undefined;
}

export async function readRefs(repository: Repository): Promise<Refs> {
  const format = '--format=%(objectname) %(refname) %(symref)';
  const [listed = '', tags] = await Promise.all([
    repository.tryText(['for-each-ref', format, 'refs/heads', 'refs/remotes']),
    readTags(repository),
  ]);
  const branches: NamedCommit[] = [];
  let stated: string | undefined;
  for (const line of listed.split('\n')) {
    const [, sha = '', folder, name, target] = /^(\w+) refs\/(heads|remotes)\/([^ ]+) (.*)$/.exec(line) ?? [];
    if (name === 'origin/HEAD') stated = target?.replace('refs/remotes/origin/', '');
    if (name && !target) branches.push({ name, kind: folder === 'heads' ? 'branch' : 'remote', sha });
  }
  return {
    all: [...branches, ...tags.map(({ name, commit }): NamedCommit => ({ name, kind: 'tag', sha: commit }))],
    defaultBranch: findDefault(branches, stated),
  };
}
