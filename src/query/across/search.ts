// Looks for a commit in the other snapshots of several planes, within one shared allowance.
import { MAX_SEARCHED } from '../history/plane-histories.ts';
import type { Question, Reply } from './lookup.ts';
import type { Peer } from './peer.ts';
import { askPeers, notesOnFew, type Replied } from './peers.ts';

/** The planes whose replies left snapshots unsearched, and how many each left. */
export type Unsearched = Map<Peer, number>;

export const unsearchedIn = (replies: readonly { peer: Peer; reply: Reply }[]): Unsearched =>
  new Map(replies.flatMap(({ peer, reply }) => (reply.unsearched ? [[peer, reply.unsearched]] : [])));

/**
 * Asks again about commits that no plane knew, with leave to search other snapshots. Most commits that one plane lacks
 * are another's, so the first question searches none. The planes share one allowance, and `left` is brought up to date.
 */
export async function searchFurther<const Q extends Question>(left: Unsearched, question: Q): Promise<Replied<Q>[]> {
  const shares = new Map<Peer, number>();
  let allowance = MAX_SEARCHED;
  for (const [i, [peer, count]] of [...left].sort(([, a], [, b]) => a - b).entries()) {
    const share = Math.min(count, Math.ceil(allowance / (left.size - i)));
    if (share) shares.set(peer, share);
    allowance -= share;
  }
  const replies: Replied<Q>[] = [];
  for (const peer of [...left.keys()].filter((each) => shares.has(each))) {
    const alone = { peers: [peer], unread: [], hidden: 0 };
    for (const replied of await askPeers<Q>(alone, { ...question, search: shares.get(peer) })) {
      replies.push(replied);
      if (replied.reply.unsearched) left.set(peer, replied.reply.unsearched);
      else left.delete(peer);
    }
  }
  return replies;
}

export const unsearchedNotes = (left: Unsearched): string[] =>
  notesOnFew(
    [...left],
    ([{ name }, count]) =>
      `${count} of the snapshots of ${name} could not be searched, and may hold an unknown commit.`,
    ({ length }) => `The same is true of ${length} more of the planes.`,
  );
