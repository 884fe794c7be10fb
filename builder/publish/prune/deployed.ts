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
  /** The catalogs and the branches' snapshots that are damaged. Their manifests may deploy a commit of any plane. */
  damaged: { plane: string; message: string }[];
}

export const nothingRunning = (): Running => ({
  images: new Set(),
  words: new Set(),
  lastRead: new Set(),
  unknown: new Map(),
  damaged: [],
});

async function addRef(
  running: Running,
  store: Store,
  catalog: Catalog,
  ref: string,
  all: readonly Catalog[],
): Promise<void> {
  const head = await openSnapshot(store, catalog, ref);
  const { containers, problems } = await readCurrentOps(store, catalog, head);
  for (const { image } of containers) running.images.add(image);
  const [lost] = await salvage(running, store, catalog, head, problems);
  if (!lost) return;
  const attaches = (a: Catalog, b: Catalog): boolean => a.attachments.some((each) => each.name === b.plane);
  for (const other of all.filter((each) => each === catalog || attaches(each, catalog) || attaches(catalog, each))) {
    running.unknown.set(other.plane, `${lost.path} of ${catalog.plane} could not be read: ${lost.reason}`);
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
  const running = nothingRunning();
  // Damage lasts, so prune goes on without what it hides. Storage that fails may fail in the next step too.
  const failed =
    (plane: string, what: string) =>
    (cause: unknown): undefined => {
      const message = `what ${what} deploys is unknown. ${messageOf(cause)}`;
      if (!(cause instanceof EdgeplaneError && cause.kind === 'damaged'))
        throw new EdgeplaneError('failure', `Nothing was pruned, since ${message}`, { cause });
      running.damaged.push({ plane, message });
    };
  const planes = await store.planes();
  const catalogs: Catalog[] = [];
  for (const plane of [...planes, ...(await planesWithoutCatalog(objects, planes))]) {
    const reading = readCatalog(objects, plane).then((stored) => stored ?? rebuildCatalog(location, plane));
    const catalog = await reading.catch(failed(plane, plane));
    if (catalog) catalogs.push(catalog);
  }
  for (const catalog of catalogs) {
    const { plane, refs, defaultRef } = catalog;
    for (const { name } of refs.filter(({ name, kind }) => kind === 'branch' || name === defaultRef))
      await addRef(running, store, catalog, name, catalogs).catch(failed(plane, `${name} of ${plane}`));
    await addFarPlanes(running, { store, remote }, catalog);
  }
  const [first] = running.damaged;
  for (const { plane } of first ? catalogs : []) running.unknown.set(plane, `a part of ${first?.plane} is damaged`);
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
