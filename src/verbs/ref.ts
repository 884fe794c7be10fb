import type { Snapshot } from '../snapshot/snapshot.ts';
import { openSnapshot } from '../store/open.ts';
import type { Catalog } from '../store/store.ts';
import type { Scope } from './verb.ts';

/** Opens the snapshot that a verb's `ref` names. */
export function openRef({ store }: Scope, catalog: Catalog, ref?: string): Promise<Snapshot> {
  return openSnapshot(store, catalog, ref);
}
