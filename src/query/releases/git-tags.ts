// Which git tags an image's tag may have been made from. `deployed` and `prune` both ask here, so that prune never
// drops a commit that `deployed` would name.
import { append } from '../../common/collections.ts';
import { repositoryOf, splitImage } from '../../format/ops/image.ts';
import type { Catalog } from '../../format/store.ts';

type Tag = Catalog['tags'][number];

/** A base image or an architecture. Any other suffix, such as `-rc.1`, makes another version. */
const FLAVOUR =
  /(?:-(?:alpine[\d.]*|slim|distroless|debian\d*|ubuntu|bookworm|bullseye|ubi\d*|fips|rootless|linux|amd64|arm64|armv\d))+$/;

/** An image's tag cannot hold `/`, `+` or `@`, and pipelines put `-` or `_` in their place. */
const plain = (name: string): string =>
  name
    .replace(/^@[^/]+\//, '')
    .replace(/[^A-Za-z0-9.]/g, '-')
    .replace(/(?<=^|-)v(?=\d)/g, '');

/** A repository's git tags, found by how an image's tag would spell them. */
export class GitTags {
  private readonly byName = new Map<string, Tag[]>();
  private byEnding: Map<string, Tag[]> | undefined;

  constructor(tags: readonly Tag[]) {
    for (const tag of tags) append(this.byName, plain(tag.name), tag);
  }

  /** The tags of the release that an image names: for `api:2.3.0`, `v2.3.0`, and in a monorepo `api/v2.3.0`. */
  ofImage(image: string): Tag[] {
    const { tag } = splitImage(image);
    if (tag === undefined) return [];
    const component = repositoryOf(image).split('/').at(-1);
    const fitting = (version: string): Tag[] =>
      [version, `${component}-${version}`].flatMap((name) => this.byName.get(plain(name)) ?? []);
    const whole = fitting(tag);
    return whole.length ? whole : fitting(tag.replace(FLAVOUR, ''));
  }

  /** The tags that `ofImage` could give for any image with this tag, whatever its name. */
  ofVersion(version: string): Tag[] {
    this.byEnding ??= this.endings();
    return [version, version.replace(FLAVOUR, '')].flatMap((each) => this.byEnding?.get(plain(each)) ?? []);
  }

  private endings(): Map<string, Tag[]> {
    const endings = new Map<string, Tag[]>();
    for (const [name, tags] of this.byName) {
      const words = name.split('-');
      for (const start of words.keys()) for (const tag of tags) append(endings, words.slice(start).join('-'), tag);
    }
    return endings;
  }
}
