import type { PeerCommit } from '../../across/lookup.ts';
import { askPeers, type Peers } from '../../across/peers.ts';
import type { DeployedRow, Deployments } from '../../deployed/rows.ts';
import { runningCommit } from '../../deployed/running.ts';
import { EdgeplaneError } from '../../errors.ts';
import { parseRevision } from '../../history/revision-syntax.ts';
import { isUnresolved } from '../../history/revisions.ts';
import type { Asked } from '../verb.ts';

export type Named = { plane: string; commit: PeerCommit };

/** How a container stands to a commit. `unknown`: its image is tied to no commit. */
export type State = 'runs' | 'contains' | 'lacks' | 'unknown';

/** Nothing for text that is no revision. */
function baseOf(target: string): string | undefined {
  try {
    return parseRevision(target).base;
  } catch {
    return undefined;
  }
}

/** Each commit that a revision names in any of these planes, with every plane that knows it so. */
export async function namedIn(group: Peers, revision: string): Promise<Named[]> {
  const replies = baseOf(revision) === undefined ? [] : await askPeers(group, { revisions: [revision] });
  return replies.flatMap(({ peer, reply }) =>
    reply.revisions.flatMap(({ commits }) => commits.map((commit) => ({ plane: peer.name, commit }))),
  );
}

/** The same, with `deployed:` put in the spelling that another plane understands. */
export async function commitsNamed(asked: Asked, group: Peers, target: string): Promise<Named[]> {
  const base = baseOf(target);
  if (!base?.startsWith('deployed:')) return namedIn(group, target);
  const sha = await runningCommit(asked, asked.catalog, base.slice('deployed:'.length));
  if (isUnresolved(sha)) throw new EdgeplaneError('not-found', sha.message);
  return namedIn(group, target.replace(base, sha));
}

/** Nothing for a container that runs another repository's commit. `planes` are those that hold `sha`. */
export function stateOf(row: DeployedRow, sha: string, planes: readonly string[], all: Deployments): State | undefined {
  const holder = all.holders.get(row.commit ?? '');
  if (!holder) return 'unknown';
  if (row.commit === sha) return 'runs';
  if (holder.contains) return 'contains';
  return holder.planes.some((plane) => planes.includes(plane)) ? 'lacks' : undefined;
}
