// Chooses the other planes that an answer reads, asks them, and keeps track of those that fail.
import { oneLine } from '../../answer/rows.ts';
import { groupBy, inTurns } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import type { Attachment, Catalog, StoreIndex } from '../../format/store.ts';
import { indexOf } from '../../store/read-index.ts';
import { isEverywhere } from '../scope/planes.ts';
import type { Asked, Scope } from '../scope/verb.ts';
import { IndexedPeers } from './indexed.ts';
import type { Question, ReplyTo } from './lookup.ts';
import { farPeer, nearPeer, ownPeer, type Peer } from './peer.ts';

/** Workers queue a seventh connection, and each plane that is being read holds blocks in memory. */
export const PEERS_AT_ONCE = 6;
/** A matched endpoint takes about a kilobyte, of an isolate's 128 MB. */
const MAX_ENDPOINTS = 50_000;
const TOO_MANY_ENDPOINTS = `the planes before it have the ${MAX_ENDPOINTS} endpoints that one answer may hold`;
const PLANES_NOTED = 5;

export type Reach = 'attached' | 'all';

export type Unread = { plane: string; reason: string };

/** The planes that one answer reads. A peer that fails a lookup moves from `peers` to `unread`. */
export interface Peers {
  peers: Peer[];
  unread: Unread[];
  /** Attachments outside the token's scope. Not even their names may show. */
  hidden: number;
}

export interface Replied<Q extends Question> {
  peer: Peer;
  reply: ReplyTo<Q>;
}

/** Anything but a message for the user is a bug, which must not pass for an outage. */
export function unreadOf(plane: string, error: unknown): Unread {
  if (error instanceof EdgeplaneError) return { plane, reason: error.message.replace(/\.$/, '') };
  throw error;
}

const addressOf = ({ name, remote }: Attachment): string => JSON.stringify(remote ? [remote.url, remote.plane] : name);

/**
 * Peers for these planes, in their order. Each is read once, however many names it has, and a name is the first one's.
 * With `index`, the planes of this store answer from it where they can.
 */
export async function peersNamed(scope: Scope, planes: readonly Attachment[], index?: StoreIndex): Promise<Peers> {
  const distinct = [...groupBy(planes, addressOf).values()].flatMap((same) => same.slice(0, 1));
  const named = groupBy(distinct, ({ name }) => name);
  const indexed = index && new IndexedPeers(scope, index);
  const found = await inTurns(distinct, PEERS_AT_ONCE, async (plane): Promise<Peer | Unread> => {
    const { name, remote } = plane;
    if (named.get(name)?.[0] !== plane) {
      const where = remote ? `at ${remote.url}` : 'in this store';
      return {
        plane: name,
        reason: `another plane has the name of the one ${where}; attach the far one under a new name`,
      };
    }
    if (remote) return farPeer(scope, name, remote);
    if (indexed) return indexed.peerOf(name);
    try {
      const catalog = await scope.store.catalog(name);
      return catalog ? nearPeer(scope, catalog) : { plane: name, reason: 'this store has no such plane' };
    } catch (error) {
      return unreadOf(name, error);
    }
  });
  return {
    peers: found.filter((each) => 'lookup' in each),
    unread: found.filter((each) => 'reason' in each),
    hidden: 0,
  };
}

/**
 * The other planes: a catalog's attachments, and with `all` every plane of the store that the token may read.
 * The attachments of those are not followed, so cycles end.
 */
export async function peersOf(asked: Scope & { catalog: Catalog }, reach: Reach): Promise<Peers> {
  const { plane, attachments, hiddenAttachments = 0 } = asked.catalog;
  const index = reach === 'all' ? await indexOf(asked.store) : undefined;
  const rest = [...(index?.versions.keys() ?? [])].map((name) => ({ name }));
  const others = [...attachments, ...rest].filter(({ name }) => name !== plane);
  return { ...(await peersNamed(asked, others, index)), hidden: hiddenAttachments };
}

/** The asked plane, if one was, and then the others. */
export async function withOwn(asked: Asked, reach: Reach = 'attached'): Promise<Peers> {
  if (isEverywhere(asked.snapshot)) return peersOf(asked, 'all');
  const group = await peersOf(asked, reach);
  return { ...group, peers: [ownPeer(asked), ...group.peers] };
}

/** Puts one question to every peer, a few at a time, and gives the replies of those that could be read. */
export async function askPeers<const Q extends Question>(group: Peers, question: Q): Promise<Replied<Q>[]> {
  const likely = await Promise.all(group.peers.map((peer) => peer.own || peer.isLikely?.(question)));
  const inTurn = [...group.peers.filter((_, i) => likely[i]), ...group.peers.filter((_, i) => !likely[i])];
  const outcomes = new Map<Peer, Replied<Q> | Unread>();
  let room = MAX_ENDPOINTS;
  await inTurns(inTurn, PEERS_AT_ONCE, async (peer) => {
    try {
      if (room < 0) throw new EdgeplaneError('unavailable', TOO_MANY_ENDPOINTS);
      const reply = await peer.lookup(question);
      room -= reply.routes?.sites.length ?? 0;
      outcomes.set(peer, { peer, reply });
    } catch (error) {
      if (peer.own) throw error;
      outcomes.set(peer, unreadOf(peer.name, error));
    }
  });
  const inOrder = group.peers.flatMap((peer) => outcomes.get(peer) ?? []);
  const replies = inOrder.filter((each) => 'reply' in each);
  group.peers = replies.map(({ peer }) => peer);
  group.unread.push(...inOrder.filter((each) => 'reason' in each));
  return replies;
}

/** Notes are never cut to fit a budget, so only a few planes get one each. `rest` sums up the others. */
export function notesOnFew<T>(items: readonly T[], note: (item: T) => string, rest: (others: T[]) => string): string[] {
  const others = items.slice(PLANES_NOTED);
  return [...items.slice(0, PLANES_NOTED).map(note), ...(others.length ? [rest(others)] : [])].map(oneLine);
}

/** The blind spots of an answer that read these planes. Call it after the last `askPeers`. */
export const unreadNotes = ({ unread, hidden }: Pick<Peers, 'unread' | 'hidden'>): string[] => [
  ...notesOnFew(
    unread,
    ({ plane, reason }) => `The plane ${plane} could not be read and is left out: ${reason}.`,
    ({ length }) => `${counted(length, 'more plane')} could not be read either. In JSON, unread gives each reason.`,
  ),
  ...(hidden ? [`This token may not read ${counted(hidden, 'attached plane')}, left out here.`] : []),
];
