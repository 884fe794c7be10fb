import { EdgeplaneError } from '../../src/errors.ts';
import type { Catalog, RefEntry } from '../../src/store/store.ts';

export interface Ref {
  name: string;
  kind: RefEntry['kind'];
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk'];
const PULL = /^(?:refs\/)?(?:pull|merge-requests)\/(\d+)(?:\/(?:head|merge))?$/;

export const pullRef = (number: number | string): Ref => ({ name: `pull/${number}`, kind: 'pull' });

/** Reads `main`, `refs/heads/main`, `refs/tags/v1`, `pull/12` or `refs/pull/12/merge`. */
export function parseRef(text: string): Ref {
  const pull = PULL.exec(text)?.[1];
  if (pull) return pullRef(pull);
  const [, folder, name = ''] = /^(?:refs\/(heads|tags)\/)?(.*)$/s.exec(text) ?? [];
  if (name === '' || name === 'HEAD' || /[\p{Cc} ]/u.test(name)) {
    throw new EdgeplaneError(
      'usage',
      `${JSON.stringify(text)} cannot name a ref. Write BRANCH, refs/tags/TAG or pull/N.`,
    );
  }
  return { name, kind: folder === 'tags' ? 'tag' : 'branch' };
}

/** What a git server calls a ref. GitHub and GitLab differ over pull requests. */
export function fullNames({ name, kind }: Ref): string[] {
  if (name.startsWith('refs/')) return [name];
  if (kind === 'pull') return [`refs/${name}/head`, `refs/${name.replace('pull', 'merge-requests')}/head`];
  return kind === 'detached' ? [] : [`refs/${kind === 'tag' ? 'tags' : 'heads'}/${name}`];
}

/** A ref's name in a catalog: its full one where another kind of ref has the short one, so that no tag moves a branch. */
export function nameIn({ refs }: Catalog, ref: Ref): string {
  const [full = ref.name] = fullNames(ref);
  const taken = refs.some(({ name, kind }) => name === full || (name === ref.name && kind !== ref.kind));
  return taken ? full : ref.name;
}

/** The repository's default branch. Until that has a snapshot another ref stands in, but never a pull request. */
export function defaultRefOf(catalog: Catalog): string {
  const { refs, defaultRef, defaultBranch } = catalog;
  const stated = defaultBranch && nameIn(catalog, { name: defaultBranch, kind: 'branch' });
  const present = refs.filter(({ name }) => name === defaultRef);
  const candidates = [...present, ...refs].filter(({ kind }) => kind !== 'pull');
  const branches = candidates.filter(({ kind }) => kind === 'branch');
  const chosen =
    branches.find(({ name }) => name === stated) ??
    branches.find(({ name }) => USUAL_DEFAULTS.includes(name)) ??
    branches[0] ??
    candidates[0];
  return chosen?.name ?? '';
}
