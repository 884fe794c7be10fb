// People paste a commit as they find it: in a link, a line of `git log`, an image's tag or a release's title.
import { present } from '../common/collections.ts';
import { splitImage } from '../format/ops/image.ts';
import { readTag } from '../query/releases/tags.ts';

/** The page of a commit or a tag on GitHub, GitLab, Bitbucket or Gitea. */
const LINK = /^https?:\/\/\S+?\/(?:commits?|releases\/tag|tags)\/([^/?#\s]+)/i;
/** The start of an entry of `git log`, with `--oneline` or `--graph` or neither. */
const LOG_LINE = /^[*|/\\ ]*(?:commit )?([\da-f]{7,64})(?:\s|$)/i;

/** The revisions that a text may mean, the likeliest first. */
export function spellingsOf(pasted: string): string[] {
  const text = pasted.trim();
  const linked = LINK.exec(text)?.[1];
  const found = linked ?? LOG_LINE.exec(text)?.[1];
  if (found) return [found];
  const tag = splitImage(text).tag ?? text;
  const version = /^v?(\d+\.\d\S*)$/.exec(tag)?.[1];
  return [...new Set(present(text, ...readTag(tag).runs, version, version && `v${version}`))];
}
