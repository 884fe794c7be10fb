// Reads what the index holds of one plane.

import { sum } from '../../../src/common/collections.ts';
import { EdgeplaneError } from '../../../src/common/errors.ts';
import { parseCatalog } from '../../../src/format/catalog.ts';
import { codeMeta } from '../../../src/format/code/schema.ts';
import { encodePiece } from '../../../src/format/index/pieces.ts';
import { catalogKey } from '../../../src/format/layout.ts';
import type { Objects } from '../../../src/format/objects.ts';
import type { Catalog, IndexedPlane, PartName, Store } from '../../../src/format/store.ts';
import { replyTo } from '../../../src/query/across/reply.ts';
import { refsOf } from '../../../src/query/across/summaries.ts';
import { entryOf, openSnapshot } from '../../../src/store/open.ts';
import { md5Of, sha256Of } from '../../common/checksums.ts';
import { codeKeys, commitKeys } from './keys.ts';

/** A plane as the index holds it: its row in the head, and its bytes in each part. */
export interface Entry {
  row: Omit<IndexedPlane, 'sizes'>;
  pieces: Record<PartName, Uint8Array>;
  /** Set for a plane that this refresh has read. */
  catalog?: Catalog;
}

export const NO_PIECE = new Uint8Array();

export interface PlaneReader {
  objects: Objects;
  store: Store;
  /** Gives some keys a new slot. */
  slotFor(keys: Float64Array): number;
}

/** `listed` is the catalog's version in the listing. A slot of `before` stays if what it was read from is unchanged. */
export async function readPlane(
  { objects, store, slotFor }: PlaneReader,
  name: string,
  listed: string,
  before: Entry['row'] | undefined,
): Promise<Entry> {
  const stored = await objects.get(catalogKey(name));
  if (!stored) throw new EdgeplaneError('not-found', 'Its catalog is gone.');
  const catalog = parseCatalog(stored.bytes, name);
  const { key, commit, storedAt } = entryOf(catalog);
  const snapshot = await openSnapshot(store, catalog);
  const reply = await replyTo({ store, catalog, snapshot }, { routes: true, containers: true });
  // A listing that could not be read may be readable later, so its absence must not be recorded.
  const unread = reply.containers.problems.find(({ path }) =>
    catalog.listings.some((each) => path === `--ops ${each.environment}`),
  );
  if (unread) throw new EdgeplaneError('unavailable', unread.reason);
  const known = sha256Of(JSON.stringify([key, catalog.snapshots.map((each) => each.key), catalog.refs, catalog.tags]));
  const sources: IndexedPlane['sources'] = [key, known.slice(0, 16)];
  const slots: IndexedPlane['slots'] = [
    before?.sources[0] === sources[0] ? before.slots[0] : slotFor(await codeKeys(snapshot)),
    before?.sources[1] === sources[1] ? before.slots[1] : slotFor(await commitKeys(store, catalog, snapshot)),
  ];
  const hidden = codeMeta(snapshot).counts.skipped.filter(({ kind }) => kind === 'withheld' || kind === 'redacted');
  const row = {
    name,
    // A catalog that changed after the listing has no version that a reader will meet.
    version: [stored.etag.replaceAll('"', ''), md5Of(stored.bytes)].includes(listed) ? listed : '',
    defaultRef: catalog.defaultRef,
    commit,
    storedAt,
    attachments: catalog.attachments,
    history: reply.history,
    slots,
    sources,
    withheld: sum(hidden.map(({ count }) => count)),
  };
  const [refs, routes, containers] = [
    encodePiece(refsOf(catalog)),
    encodePiece(reply.routes),
    encodePiece(reply.containers),
  ];
  return { row, catalog, pieces: { refs, routes, containers, releases: NO_PIECE } };
}
