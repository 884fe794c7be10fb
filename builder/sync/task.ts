// Clones, digests and publishes one repository. It runs in the process of `process.ts`.
import { join } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { addressesOf, claimPlane } from '../../src/format/changes/claim.ts';
import type { Catalog } from '../../src/format/store.ts';
import { sha256Of } from '../common/checksums.ts';
import { digest } from '../digest/index.ts';
import { Repository } from '../git/repository.ts';
import type { Pool } from '../parse/pool.ts';
import { describeOwner } from '../publish/identity.ts';
import { ownsPlane } from '../publish/owner.ts';
import { type PublishReport, publish } from '../publish/publish.ts';
import { objectsAt, openStore } from '../store/location.ts';
import { cloneBare } from './fetch.ts';
import { type Member, repositoryAt } from './members.ts';

export interface Task {
  member: Member;
  store: string;
  /** Its plane, if a catalog has its id or its address. */
  known?: string;
  /** The addresses of all the repositories of this sync, in every shard. */
  addresses: ReadonlySet<string>;
  /** An empty folder, which the caller removes. */
  scratch: string;
  cache?: string;
  rebuild?: boolean;
  historyText?: number;
  timeoutMs: number;
}

export type Done = PublishReport & { warnings: string[] };

/**
 * Whether a plane of this repository's name is its own, although its address is not on record. Commits cannot tell a fork
 * from its parent, so they decide only for a plane that names no host and no other repository of this sync.
 */
async function isOwn({ store, addresses }: Task, clone: Repository | undefined, catalog: Catalog): Promise<boolean> {
  const { owner, snapshots } = catalog;
  if (owner && (owner.id || describeOwner(owner))) return false;
  if (snapshots.length === 0 || addressesOf(owner).some((address) => addresses.has(address))) return false;
  // A plain folder is compared by its files when it is published.
  return !clone || ownsPlane(clone, openStore(store), catalog);
}

export async function runTask(task: Task, pool: Pool): Promise<Done> {
  const { member, store: to, known, scratch, rebuild, historyText } = task;
  const { source, isUrl, owner, path } = member;
  const dir = isUrl ? join(scratch, 'clone.git') : source;
  if (isUrl) await cloneBare(source, dir, task.timeoutMs);
  const clone = await repositoryAt(dir);
  const around = clone ? undefined : await Repository.open(dir);
  if (around && (await around.tryText(['-C', dir, 'ls-tree', 'HEAD'])))
    throw new EdgeplaneError('usage', `it is a folder of the repository at ${around.root}. List that one`);
  const decide = (catalog: Catalog): Promise<boolean> => isOwn(task, clone, catalog);
  const plane = await claimPlane(objectsAt(to), { owner, path, known, decide });
  const from = join(scratch, 'store');
  const cache = task.cache && join(task.cache, sha256Of(plane).slice(0, 16));
  const { warnings } = await digest({ dir, plane, store: from, cache, rebuild, historyText, pool });
  const catalog = (await openStore(from).catalog(plane)) as Catalog;
  // The variables of a CI job describe the repository that runs the sync, and not this one.
  return { ...(await publish({ from, to, catalog, dir, env: {}, repositoryId: owner.id })), warnings };
}
