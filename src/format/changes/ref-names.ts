// The kinds of ref that a plane can have, and how each is named in a catalog and in git.
import { EdgeplaneError } from '../../common/errors.ts';
import type { Catalog, RefEntry } from '../store.ts';

export interface Ref {
  name: string;
  kind: RefEntry['kind'];
}

export const USUAL_DEFAULTS = ['main', 'master', 'trunk'];
const PULL = /^(?:refs\/)?(?:pull|merge-requests)\/(\d+)(?:\/(?:head|merge))?$/;

export const pullRef = (number: number | string): Ref => ({ name: `pull/${number}`, kind: 'pull' });

export const bareRef = (commit: string): Ref => ({ name: commit.slice(0, 12), kind: 'detached' });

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

/** A ref as git names it, though a catalog may list it under its full name. */
export const plainRef = ({ name, kind }: Ref): Ref => ({ name: name.replace(/^refs\/(?:heads|tags)\//, ''), kind });

export const findRef = ({ refs }: Catalog, ref: Ref): Catalog['refs'][number] | undefined =>
  refs.find(({ name, kind }) => kind === ref.kind && (name === ref.name || name === fullNames(ref)[0]));

/** A ref's name in a catalog: its full one where another kind of ref has the short one, so that no tag moves a branch. */
export function nameIn(catalog: Catalog, ref: Ref): string {
  const taken = catalog.refs.some(({ name }) => name === ref.name);
  return findRef(catalog, ref)?.name ?? (taken ? fullNames(ref)[0] : undefined) ?? ref.name;
}

/** Gives a tag its full name when a branch of the same one arrives, since the short name means the branch. */
export function withRoomFor(catalog: Catalog, ref: Ref): Catalog {
  const tag = ref.kind === 'branch' && catalog.refs.find(({ name, kind }) => name === ref.name && kind === 'tag');
  if (!tag) return catalog;
  const renamed = (name: string): string =>
    name === ref.name ? `refs/tags/${name}` : name === `refs/heads/${ref.name}` ? ref.name : name;
  const refs = catalog.refs.map((each) => ({ ...each, name: renamed(each.name) }));
  return { ...catalog, refs, defaultRef: renamed(catalog.defaultRef) };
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
