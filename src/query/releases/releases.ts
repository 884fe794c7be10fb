import { builds, splitImage } from '../../format/ops/image.ts';
import type { Catalog } from '../../format/store.ts';
import { readBuilds } from '../../snapshot/ops/containers.ts';
import type { Located } from '../history/lineage.ts';
import type { PlaneHistories } from '../history/plane-histories.ts';
import { GitTags } from './git-tags.ts';
import { readTag } from './tags.ts';

export interface Release extends Located {
  image: string;
  tag: string;
}

/** The releases among these images. A tag joins only an image that this repository shows it builds. */
export async function releasesOf(
  published: PlaneHistories,
  tags: Catalog['tags'],
  images: readonly string[],
  search: number,
): Promise<Release[]> {
  if (images.length === 0 || tags.length === 0) return [];
  const built = await readBuilds(published.history.snapshot);
  const fixed = images.filter((image) => !readTag(splitImage(image).tag).floating);
  const own = fixed.filter((image) => built.some((build) => builds(build, image)));
  const gitTags = new GitTags(own.length ? tags : []);
  const pairs = own.flatMap((image) => gitTags.ofImage(image).map((tag) => ({ image, tag })));
  const commits = await published.find(
    pairs.map(({ tag }) => tag.commit),
    search,
  );
  return pairs.flatMap(({ image, tag }, i) =>
    (commits[i] ?? []).map((located) => ({ image, tag: tag.name, ...located })),
  );
}
