// A developer's clone holds work that nobody else was meant to see: scratch branches, commits not yet pushed, the
// branches of a private fork, and tags on any of them. A commit counts as shared if a branch of the main remote holds
// it, as this clone last saw that remote, or if it is in the history of the commit that is being digested.

import type { NamedCommit } from './refs.ts';
import { askRemote, type Remote } from './remote.ts';
import type { Repository } from './repository.ts';

/** The reflog's words for moving to a commit that was made elsewhere. */
const ONLY_MOVED = /^(?:checkout|clone|branch|reset|fetch)\b|: fast-forward$|^$/i;

const linesOf = (text = ''): string[] => text.split('\n').filter(Boolean);

/** Of the commits that `tips` contain and `shared` do not, each with its committer's address. */
export async function commitsBeyond(
  repository: Repository,
  tips: readonly NamedCommit[],
  shared: readonly string[],
): Promise<Map<string, string>> {
  if (tips.length === 0) return new Map();
  const input = `${[...tips.map(({ sha }) => sha), ...shared.map((sha) => `^${sha}`)].join('\n')}\n`;
  const listed = await repository.text(['rev-list', '--ignore-missing', '--format=%H %ce', '--stdin'], input);
  return new Map(Array.from(listed.matchAll(/^([0-9a-f]{40,}) (.*)$/gm), ([, sha = '', email = '']) => [sha, email]));
}

/** Whether any of these commits shows a sign of being this clone's own work. */
async function anyMadeHere(repository: Repository, commits: Map<string, string>, local: string[]): Promise<boolean> {
  const reflog = ['log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', 'HEAD', '--branches', '--'];
  const [entries, identity] = await Promise.all([
    repository.tryText(reflog),
    repository.tryText(['var', 'GIT_COMMITTER_IDENT']),
  ]);
  const made = linesOf(entries).flatMap((line) => {
    const [sha = '', ...words] = line.split(' ');
    return ONLY_MOVED.test(words.join(' ')) ? [] : [sha];
  });
  const email = /<(.+)>/.exec(identity ?? '')?.[1];
  return [...made, ...local].some((sha) => commits.has(sha)) || (!!email && [...commits.values()].includes(email));
}

/**
 * Git keeps no record of which tags were pushed, and a release's tag often outlives its branch. So tags off the shared
 * history are taken as fetched, unless they hold local work: then only the remote can tell, and its silence means no.
 */
async function unpushedTags(
  repository: Repository,
  remote: Remote,
  stray: NamedCommit[],
  { shared, local }: { shared: string[]; local: NamedCommit[] },
): Promise<NamedCommit[]> {
  if (stray.length === 0) return [];
  const tagged = await commitsBeyond(repository, stray, shared);
  const onLocalBranch = [...(await commitsBeyond(repository, local, shared)).keys()];
  if (!(await anyMadeHere(repository, tagged, onLocalBranch))) return [];
  const pushed = await askRemote(repository, remote, ['refs/tags/*']);
  return stray.filter(({ name, sha }) => pushed?.tips.get(`refs/tags/${name}`) !== sha);
}

/** The refs that a snapshot of `commit` must leave out. */
export async function findUnpushed(
  repository: Repository,
  remote: Remote,
  refs: readonly NamedCommit[],
  commit: string,
): Promise<Set<NamedCommit>> {
  const isTracked = ({ kind, name }: NamedCommit): boolean => kind === 'remote' && name.startsWith(`${remote.name}/`);
  const tracked = new Map(refs.filter(isTracked).map(({ name, sha }) => [name, sha]));
  const shared = [commit, ...tracked.values()];
  const others = refs.filter((ref) => !isTracked(ref));
  const known = new Set(shared);
  const unknown = others.filter(({ sha }) => !known.has(sha));
  const beyond = await commitsBeyond(repository, unknown, shared);
  const current = await repository.tryText(['symbolic-ref', '--quiet', 'HEAD']);
  // Even a branch's name is private until it is pushed, unless that branch is the one being digested.
  const isShared = ({ kind, name, sha }: NamedCommit): boolean =>
    kind === 'branch' &&
    !beyond.has(sha) &&
    (tracked.has(`${remote.name}/${name}`) || (sha === commit && current === `refs/heads/${name}`));
  const branches = others.filter((ref) => ref.kind !== 'tag' && !isShared(ref));
  const stray = others.filter(({ kind, sha }) => kind === 'tag' && beyond.has(sha));
  return new Set([...branches, ...(await unpushedTags(repository, remote, stray, { shared, local: branches }))]);
}
