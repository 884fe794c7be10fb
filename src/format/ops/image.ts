// Parses and compares the references of container images.
import { fitsPattern } from '../../common/wildcard.ts';
import type { BuildRow } from './schema.ts';

export interface ImageParts {
  name: string;
  tag: string | undefined;
  digest: string | undefined;
}

/** `[host[:port]/]path[:tag][@algo:hex]`: the tag's colon is the one after the last slash. */
export function splitImage(image: string): ImageParts {
  const at = image.indexOf('@');
  const tagged = at < 0 ? image : image.slice(0, at);
  const digest = at < 0 ? undefined : image.slice(at + 1);
  const colon = tagged.indexOf(':', tagged.lastIndexOf('/') + 1);
  if (colon < 0) return { name: tagged, tag: undefined, digest };
  return { name: tagged.slice(0, colon), tag: tagged.slice(colon + 1), digest };
}

export const joinImage = ({ name, tag, digest }: ImageParts): string =>
  `${name}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;

/** An image without its tag and digest, in one spelling: Docker Hub's host and `library/` are implied. */
export const repositoryOf = (image: string): string =>
  splitImage(image)
    .name.toLowerCase()
    .replace(/^(?:(?:index\.|registry-1\.)?docker\.io\/)?(?:library\/(?=[^/]+$))?/, '');

/** Whether a build is of this image. A `*` stands for any run of characters. */
export const builds = (build: Pick<BuildRow, 'image'>, image: string): boolean =>
  fitsPattern(build.image, repositoryOf(image));
