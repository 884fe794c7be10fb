import { join } from 'node:path';
import { prune } from '../../builder/publish/prune/index.ts';
import { publish } from '../../builder/publish/publish.ts';
import { openStore } from '../../builder/store/location.ts';
import { findEntry } from '../../src/store/open.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';

const nowhere = scratch();

export const catalogAt = (store, plane = 'app') => openStore(store).catalog(plane);

export const commitAt = async (store, ref = undefined) => findEntry(await catalogAt(store), ref)?.commit;

/** Publishes a digest's snapshot, by default outside any clone and any CI job. */
export async function publishTo(to, { store, plane = 'app' }, options = {}) {
  return publish({ from: store, to, catalog: await catalogAt(store, plane), dir: nowhere, env: {}, ...options });
}

export async function pruneAt(store, options = {}) {
  return prune({ store, catalog: await catalogAt(store), ...options });
}

/** A repository with one commit, which it has pushed to a bare remote of this name. */
export function pushedRepository(files = { 'note.txt': 'one' }, remote = 'origin') {
  const repo = repository(files);
  const url = join(scratch(), 'app.git');
  repo.git('init', '-q', '--bare', '-b', 'main', url);
  repo.git('remote', 'add', remote, url);
  repo.git('push', '-q', remote, 'main');
  return { ...repo, url };
}

/** A new clone, in a folder called `app`. */
export function cloneOf(repo, url, ...flags) {
  const dir = join(scratch(), 'app');
  repo.git('clone', '-q', ...flags, `file://${url}`, dir);
  return { dir, git: (...args) => repo.git('-C', dir, ...args) };
}

/** Digests a clone's HEAD, and publishes it from that clone. */
export async function ship(to, { dir }, options = {}) {
  return publishTo(to, await digestDir(dir, { plane: options.plane ?? 'app' }), { dir, ...options });
}
