import { openStore } from '../../builder/publish/location.ts';
import { runningTags } from '../../builder/publish/prune/deployed.ts';
import { prune } from '../../builder/publish/prune.ts';
import { publish } from '../../builder/publish/publish.ts';
import { findEntry } from '../../src/store/open.ts';
import { scratch } from '../support/repository.ts';

const nowhere = scratch();

export const catalogAt = (store, plane = 'app') => openStore(store).catalog(plane);

export const commitAt = async (store, ref = undefined) => findEntry(await catalogAt(store), ref)?.commit;

/** Publishes a digest's snapshot, by default outside any clone and any CI job. */
export async function publishTo(to, { store, plane = 'app' }, options = {}) {
  return publish({ from: store, to, catalog: await catalogAt(store, plane), dir: nowhere, env: {}, ...options });
}

export async function pruneAt(store, options = {}) {
  return prune({ store, catalog: await catalogAt(store), imageTags: await runningTags(openStore(store)), ...options });
}
