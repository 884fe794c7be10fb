// What may be running, by the manifests of every plane. Images are joined to commits by the code that `deployed` uses,
// but with less proof, since keeping too much is harmless.

import { EdgeplaneError, messageOf } from '../../../src/common/errors.ts';
import { readCatalog } from '../../../src/format/catalog.ts';
import { planesWithoutCatalog } from '../../../src/format/changes/backup.ts';
import { splitImage } from '../../../src/format/ops/image.ts';
import type { Catalog, Store } from '../../../src/format/store.ts';
import { askPeers, peersNamed } from '../../../src/query/across/peers.ts';
import { GitTags } from '../../../src/query/releases/git-tags.ts';
import { readTag } from '../../../src/query/releases/tags.ts';
import { readCurrentOps } from '../../../src/snapshot/ops/containers.ts';
import { openSnapshot } from '../../../src/store/open.ts';
import { objectsAt, openStore } from '../../store/location.ts';
import { rebuildCatalog } from '../rebuild.ts';
import { salvage } from './salvage.ts';

type Scope = Parameters<typeof peersNamed>[0];

/** How the planes of other services are asked. Without it, none can be. */
export type FarPlanes = Scope['remote'];

export interface Running {
  images: Set<string>;
  /** The words of manifests that could not be read. Any of them may be an image's tag. */
  words: Set<string>;
  /** The keys of the snapshots that last had such manifests whole. */
  lastRead: Set<string>;
  /** For each plane that may be deployed by manifests that are unknown, why. */
  unknown: Map<string, string>;
}

export const nothingRunning = (): Running => ({
  images: new Set(),
  words: new Set(),
  lastRead: new Set(),
  unknown: new Map(),
});

async function addPlane(running: Running, store: Store, catalog: Catalog, all: readonly Catalog[]): Promise<void> {
  for (const { name, kind } of catalog.refs) {
    if (kind !== 'branch' && name !== catalog.defaultRef) continue;
    const head = await openSnapshot(store, catalog, name);
    const { containers, problems } = await readCurrentOps(store, catalog, head);
    for (const { image } of containers) running.images.add(image);
    const [lost] = await salvage(running, store, catalog, head, problems);
    if (!lost) continue;
    const attaches = (a: Catalog, b: Catalog): boolean => a.attachments.some((each) => each.name === b.plane);
    for (const other of all.filter((each) => each === catalog || attaches(each, catalog) || attaches(catalog, each))) {
      running.unknown.set(other.plane, `${lost.path} of ${catalog.plane} could not be read: ${lost.reason}`);
    }
  }
}

/** Asks the planes of other services that this one has attached. */
async function addFarPlanes(running: Running, scope: Scope, { plane, attachments }: Catalog): Promise<void> {
  const distant = attachments.filter(({ remote }) => remote);
  const group = await peersNamed(scope, distant);
  for (const { peer, reply } of await askPeers(group, { containers: true })) {
    for (const { image } of reply.containers.containers) running.images.add(image);
    const [problem] = reply.containers.problems;
    if (problem) running.unknown.set(plane, `${problem.path} of ${peer.name} could not be read: ${problem.reason}`);
  }
  for (const far of group.unread) running.unknown.set(plane, `${far.plane} could not be read: ${far.reason}`);
}

/** What any branch of any plane runs, since manifests often live in another repository. */
export async function readRunning(location: string, remote?: FarPlanes): Promise<Running> {
  const [objects, store] = [objectsAt(location), openStore(location)];
  const unknown =
    (plane: string) =>
    (cause: unknown): never => {
      const message = `Nothing was pruned, since what ${plane} deploys is unknown. ${messageOf(cause)}`;
      throw new EdgeplaneError('failure', message, { cause });
    };
  const planes = await store.planes();
  const catalogs: Catalog[] = [];
  for (const plane of [...planes, ...(await planesWithoutCatalog(objects, planes))]) {
    catalogs.push((await readCatalog(objects, plane).catch(unknown(plane))) ?? (await rebuildCatalog(location, plane)));
  }
  const running = nothingRunning();
  for (const catalog of catalogs) {
    await addPlane(running, store, catalog, catalogs).catch(unknown(catalog.plane));
    await addFarPlanes(running, { store, remote }, catalog);
  }
  return running;
}

/** The shas, whole or begun, of the commits of this plane that may be running. */
export function runningPrefixes(catalog: Catalog, { images, words }: Running): string[] {
  const gitTags = new GitTags(catalog.tags);
  const spelled = [...[...images].map((image) => splitImage(image).tag ?? ''), ...words];
  const tags = spelled.flatMap((version) => gitTags.ofVersion(version));
  const prefixes = spelled.flatMap((tag) => [
    ...readTag(tag).runs,
    ...(tag.toLowerCase().match(/[0-9a-f]{7,}/g) ?? []),
  ]);
  return [...new Set([...tags.map(({ commit }) => commit), ...prefixes])];
}
