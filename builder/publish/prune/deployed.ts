import { EdgeplaneError, messageOf } from '../../../src/errors.ts';
import { readCurrentOps } from '../../../src/snapshot/ops/containers.ts';
import { splitImage } from '../../../src/snapshot/ops/image.ts';
import { openSnapshot } from '../../../src/store/open.ts';
import type { Catalog, Store } from '../../../src/store/store.ts';

async function imagesOf(store: Store, plane: string): Promise<string[]> {
  const catalog = await store.catalog(plane);
  if (!catalog) return [];
  const images: string[] = [];
  for (const { name, kind } of catalog.refs) {
    if (kind !== 'branch' && name !== catalog.defaultRef) continue;
    const { containers } = await readCurrentOps(store, catalog, await openSnapshot(store, catalog, name));
    images.push(...containers.map(({ image }) => image));
  }
  return images;
}

/** The tag of each image that any branch of any plane runs, since manifests often live in another repository. */
export async function runningTags(store: Store): Promise<Set<string>> {
  const tags = new Set<string>();
  for (const plane of await store.planes()) {
    const images = await imagesOf(store, plane).catch((cause) => {
      const message = `Nothing was pruned, since what ${plane} deploys is unknown. ${messageOf(cause)}`;
      throw new EdgeplaneError('failure', message, { cause });
    });
    for (const image of images) tags.add(splitImage(image).tag ?? '');
  }
  return tags;
}

/** Whether a commit may be running. It asks for less proof than `deployed` does, since keeping too much is harmless. */
export function mayRun(catalog: Catalog, imageTags: ReadonlySet<string>): (commit: string) => boolean {
  const bare = (tag: string): string => tag.replace(/^v/i, '');
  const versions = new Set([...imageTags].map(bare));
  const released = new Set(catalog.tags.filter(({ name }) => versions.has(bare(name))).map(({ commit }) => commit));
  const prefixes = [...imageTags].flatMap((tag) => tag.toLowerCase().match(/[0-9a-f]{7,}/g) ?? []);
  return (commit) => released.has(commit) || prefixes.some((prefix) => commit.startsWith(prefix));
}
