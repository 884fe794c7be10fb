// Finds the commit that a revision names in any plane, and tells whether a container has it.
import { EdgeplaneError } from '../../common/errors.ts';
import type { PeerCommit } from '../../query/across/lookup.ts';
import { askPeers, type Peers } from '../../query/across/peers.ts';
import { searchFurther, type Unsearched, unsearchedIn } from '../../query/across/search.ts';
import type { DeployedRow, Deployments } from '../../query/deployed/rows.ts';
import { runningCommit } from '../../query/deployed/running.ts';
import { parseRevision } from '../../query/history/revision-syntax.ts';
import { isUnresolved } from '../../query/history/revisions.ts';
import { isEverywhere } from '../../query/scope/planes.ts';
import type { Asked, Scope } from '../../query/scope/verb.ts';

export type NamedCommit = { plane: string; commit: PeerCommit };

type Naming = { named: NamedCommit[]; unsearched: Unsearched };

/** How a container stands to a commit. `unknown`: its image is tied to no commit, or the history is too shallow. */
export type State = 'runs' | 'contains' | 'lacks' | 'unknown';

/** The name that a revision starts from, or undefined for text that is no revision. */
function baseOf(target: string): string | undefined {
  try {
    return parseRevision(target).base;
  } catch {
    return undefined;
  }
}

/** Each commit that a revision names in any of these planes, with every plane that knows it so. */
export async function namedIn(scope: Scope, group: Peers, revision: string): Promise<Naming> {
  const question = { revisions: [revision] };
  const first = baseOf(revision) === undefined ? [] : await askPeers(group, question);
  const known = first.some(({ reply }) => reply.revisions.length);
  const unsearched = unsearchedIn(first);
  const replies = known ? first : await searchFurther(unsearched, question);
  // A commit's message tells of the source, and may quote it.
  const shown = (commit: PeerCommit): PeerCommit => (scope.withoutSource ? { ...commit, subject: '' } : commit);
  const named = replies.flatMap(({ peer, reply }) =>
    reply.revisions.flatMap(({ commits }) => commits.map((commit) => ({ plane: peer.name, commit: shown(commit) }))),
  );
  return { named, unsearched };
}

/** Like `namedIn`, with `deployed:` put in the spelling that another plane understands. */
export async function commitsNamed(asked: Asked, group: Peers, target: string): Promise<Naming> {
  const base = baseOf(target);
  if (!base?.startsWith('deployed:')) return namedIn(asked, group, target);
  if (isEverywhere(asked.snapshot)) throw new EdgeplaneError('usage', `deployed: ${base} needs a plane to be named`);
  const sha = await runningCommit(asked, asked.catalog, base.slice('deployed:'.length));
  if (isUnresolved(sha)) throw new EdgeplaneError('not-found', sha.message);
  return namedIn(asked, group, target.replace(base, sha));
}

/** Gives undefined for a container that is built from another repository. `planes` are those that hold `sha`. */
export function stateOf(
  row: DeployedRow,
  sha: string,
  planes: readonly string[],
  all: Pick<Deployments, 'holders' | 'builders'>,
): State | undefined {
  const holder = all.holders.get(row.commit ?? '');
  if (!holder) {
    const sources = all.builders.get(row) ?? [];
    const isOthers = sources.length > 0 && !row.candidates.length && !sources.some((plane) => planes.includes(plane));
    return isOthers ? undefined : 'unknown';
  }
  if (row.commit === sha) return 'runs';
  if (holder.contains) return 'contains';
  if (!holder.planes.some((plane) => planes.includes(plane))) return undefined;
  return holder.contains === null ? 'unknown' : 'lacks';
}

export type NamedJson = { commit: string; plane: string; committedAt: string; subject: string };

export function namedJson({ plane, commit: { sha, committedAt, subject } }: NamedCommit): NamedJson {
  return { commit: sha, plane, committedAt, subject };
}
