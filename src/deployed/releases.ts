import { groupBy } from '../collections.ts';
import { type Commit, commitsByPrefix } from '../snapshot/git/commits.ts';
import type { History } from '../snapshot/git/history.ts';
import { readBuilds } from '../snapshot/ops/containers.ts';
import { builds, repositoryOf, splitImage } from '../snapshot/ops/image.ts';
import type { Catalog } from '../store/store.ts';
import { readTag } from './tags.ts';

type Tag = Catalog['tags'][number];

export interface Release {
  image: string;
  tag: string;
  commit: Commit;
}

/** A base image or an architecture. Any other suffix, such as `-rc.1`, makes another version. */
const FLAVOUR =
  /(?:-(?:alpine[\d.]*|slim|distroless|debian\d*|ubuntu|bookworm|bullseye|ubi\d*|fips|rootless|linux|amd64|arm64|armv\d))+$/;

/** An image's tag cannot hold `/`, `+` or `@`, and pipelines put `-` or `_` in their place. */
const plain = (name: string): string =>
  name
    .replace(/^@[^/]+\//, '')
    .replace(/[^A-Za-z0-9.]/g, '-')
    .replace(/(?<=^|-)v(?=\d)/g, '');

/** The git tags that an image's tag may have been made from: `v2.3.0`, and in a monorepo `api/v2.3.0`. */
function tagsFor(image: string, byName: ReadonlyMap<string, Tag[]>): Tag[] {
  const { tag } = splitImage(image);
  if (tag === undefined || readTag(tag).floating) return [];
  const component = repositoryOf(image).split('/').at(-1);
  const fitting = (version: string): Tag[] =>
    [version, `${component}-${version}`].flatMap((name) => byName.get(plain(name)) ?? []);
  const whole = fitting(tag);
  return whole.length ? whole : fitting(tag.replace(FLAVOUR, ''));
}

/** The releases among these images. A tag joins only an image that this repository shows it builds. */
export async function releasesOf(
  history: History,
  tags: readonly Tag[],
  images: readonly string[],
): Promise<Release[]> {
  if (images.length === 0 || tags.length === 0) return [];
  const built = await readBuilds(history.snapshot);
  const own = images.filter((image) => built.some((build) => builds(build, image)));
  const byName = groupBy(own.length ? tags : [], ({ name }) => plain(name));
  const pairs = own.flatMap((image) => tagsFor(image, byName).map((tag) => ({ image, tag })));
  const commits = await commitsByPrefix(
    history,
    pairs.map(({ tag }) => tag.commit),
  );
  return pairs.flatMap(({ image, tag }, i) => (commits[i] ?? []).map((commit) => ({ image, tag: tag.name, commit })));
}
