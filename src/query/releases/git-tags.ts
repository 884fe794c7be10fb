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

/** What is left of a tag that starts or ends with a name. */
function without(tag: string, name: string): string[] {
  if (tag.startsWith(`${name}-`)) return [tag.slice(name.length + 1)];
  return tag.endsWith(`-${name}`) ? [tag.slice(0, -name.length - 1)] : [];
}

/** A repository's git tags, found by how an image's tag would spell them. */
export class GitTags {
  private readonly byName = new Map<string, Tag[]>();
  private byEnding: Map<string, Tag[]> | undefined;

  constructor(tags: readonly Tag[]) {
    for (const tag of tags) append(this.byName, plain(tag.name), tag);
  }

  /**
   * The tags of the release that an image names: for `api:2.3.0`, `v2.3.0`, and in a monorepo `api/v2.3.0`.
   * `names` are those of its service, which may also stand in the image's tag, as in `shop:2.3.0-api`.
   */
  ofImage(image: string, names: readonly string[] = []): Tag[] {
    const { tag } = splitImage(image);
    if (tag === undefined) return [];
    const components = [repositoryOf(image).split('/').at(-1) ?? '', ...names];
    const fitting = (version: string): Tag[] => {
      const spellings = [version, ...components.map((component) => `${component}-${version}`)];
      return [...new Set(spellings.map(plain))].flatMap((name) => this.byName.get(name) ?? []);
    };
    const versions = [tag, tag.replace(FLAVOUR, '')];
    const unnamed = versions.flatMap((version) => names.flatMap((name) => without(plain(version), plain(name))));
    return [...versions, ...unnamed].map(fitting).find(({ length }) => length) ?? [];
  }

  /** The tags that `ofImage` could give for any image with this tag, whatever its name and its service. */
  ofVersion(version: string): Tag[] {
    this.byEnding ??= this.endings();
    const parts = [version, version.replace(FLAVOUR, '')].flatMap((each) => {
      const words = plain(each).split('-');
      const ends = words.flatMap((_, at) => [words.slice(0, at), words.slice(at)]).map((some) => some.join('-'));
      return [plain(each), ...ends.filter((end) => /\d/.test(end))];
    });
    return parts.flatMap((part) => this.byEnding?.get(part) ?? []);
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
