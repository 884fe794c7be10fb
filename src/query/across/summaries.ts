// What the lists of planes say of each: from the index where that is fresh, and else from the plane's catalog.
import { inTurns } from '../../common/collections.ts';
import { messageOf, unlessForUser } from '../../common/errors.ts';
import { decodePiece } from '../../format/index/pieces.ts';
import type { Attachment, Catalog, Store } from '../../format/store.ts';
import { findEntry } from '../../store/open.ts';
import { indexOf } from '../../store/read-index.ts';
import { isSpent, OUT_OF_READS } from './peer.ts';
import { PEERS_AT_ONCE } from './peers.ts';

export type Summary = {
  name: string;
  defaultRef: string | null;
  commit: string | null;
  storedAt: string | null;
  refs: { name: string; kind: string; commit: string | null }[];
  attachments: Attachment[];
  /** Why its catalog was not read. */
  error?: string;
};

/** For this many planes or fewer, their catalogs are quicker to read than the index. */
const FEW_PLANES = 6;

export function refsOf({ snapshots, refs }: Catalog): Summary['refs'] {
  const commits = new Map(snapshots.map(({ key, commit }) => [key, commit]));
  return refs.map(({ name, kind, snapshot }) => ({ name, kind, commit: commits.get(snapshot) ?? null }));
}

/** A catalog that cannot be read is named, and hides no other plane. */
async function fromCatalog(store: Store, name: string): Promise<Summary[]> {
  const unread = { name, defaultRef: null, commit: null, storedAt: null, refs: [], attachments: [] };
  if (isSpent(store)) return [{ ...unread, error: `Not read: ${OUT_OF_READS}.` }];
  try {
    const catalog = await store.catalog(name);
    if (!catalog) return [];
    const { defaultRef, attachments } = catalog;
    const { commit = null, storedAt = null } = findEntry(catalog) ?? {};
    return [{ name, defaultRef, commit, storedAt, refs: refsOf(catalog), attachments }];
  } catch (error) {
    unlessForUser(error);
    return [{ ...unread, error: messageOf(error) }];
  }
}

/** `names` are by default all the planes. A plane's `refs` may be left empty unless they are asked for. */
export async function summariesOf(store: Store, wanted: { names?: string[]; refs?: boolean } = {}): Promise<Summary[]> {
  const index = (wanted.names?.length ?? Infinity) > FEW_PLANES ? await indexOf(store) : undefined;
  const found = await inTurns(wanted.names ?? [...(index?.versions.keys() ?? [])], PEERS_AT_ONCE, async (name) => {
    const plane = index?.fresh.get(name);
    const refs = plane && wanted.refs ? await index?.piece('refs', name) : undefined;
    if (!plane || (wanted.refs && !refs)) return fromCatalog(store, name);
    const { defaultRef, commit, storedAt, attachments } = plane;
    return [{ name, defaultRef, commit, storedAt, refs: refs ? decodePiece<Summary['refs']>(refs) : [], attachments }];
  });
  return found.flat();
}
