// Keeps a radius from reading every plane that merely has a key of the same name. In an organisation whose services come from
// one template, each has its own `app.main`: a few such copies are worth listing, and a thousand would take all the reads.
import type { Catalog } from '../../format/store.ts';
import type { Question } from './lookup.ts';
import type { Peer } from './peer.ts';
import type { Peers } from './peers.ts';

/** How many planes are listed only for declaring a key of the radius themselves. Attached ones do not count. */
export const MAX_COPIES = 5;

const isAttached = ({ attachments }: Catalog, plane: string): boolean => attachments.some(({ name }) => name === plane);

/** Has the peers past the first few that can only hold copies answer as if no key were asked about. Says whether there are any. */
export async function spareCopies(catalog: Catalog, group: Peers, question: Question): Promise<boolean> {
  const onlyDeclares = await Promise.all(group.peers.map((peer) => peer.mayOnlyDeclare?.(question)));
  const copies = group.peers.filter(({ name }, i) => onlyDeclares[i] && !isAttached(catalog, name));
  const spared = new Set(copies.slice(MAX_COPIES));
  const keyless = { ...question, keys: [] };
  const without = (peer: Peer): Peer => ({ ...peer, lookup: (() => peer.lookup(keyless)) as Peer['lookup'] });
  group.peers = group.peers.map((peer) => (spared.has(peer) ? without(peer) : peer));
  return spared.size > 0;
}

type Holder = { plane: string; holds: string[]; declares: unknown[]; uses: unknown[] };

/** The planes whose copies are left out. They are chosen from what was read, so the answer is the same with an index or without. */
export const surplusCopies = <T extends Holder>(catalog: Catalog, planes: readonly T[]): T[] =>
  planes
    .filter(
      ({ plane, holds, declares, uses }) =>
        holds.length && !declares.length && !uses.length && !isAttached(catalog, plane),
    )
    .slice(MAX_COPIES);
