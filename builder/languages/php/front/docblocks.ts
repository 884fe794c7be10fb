// Splits a docblock into its prose and its tags.
import { docOf } from '../../../facts/builder.ts';
import type { Syntax } from '../../../syntax/syntax.ts';

export interface Tag {
  /** Without `@`, and without the prefix of a tool, as in `@phpstan-return`. */
  name: string;
  /** What follows the name, with the stars that start its lines blanked, and the offset of that text in the file. */
  text: string;
  start: number;
}

export interface Docblock {
  prose: string | undefined;
  /** A tool's own tags come first, since they are the more exact. */
  tags: Tag[];
}

const NO_DOCBLOCK: Docblock = { prose: undefined, tags: [] };
const TAG = /(?:^|\n)[ \t]*@((?:phpstan|psalm)-)?([\w-]+)/g;

export function readDocblock(comment: Syntax | undefined): Docblock {
  if (comment?.type !== 'comment' || !/^\/\*(?:\*|\s*@var\b)/.test(comment.text)) return NO_DOCBLOCK;
  const blank = (stars: string): string => ' '.repeat(stars.length);
  const text = comment.text.replace(/^\/\*+|\*\/$/g, blank).replace(/^[ \t]*\*/gm, blank);
  const found = [...text.matchAll(TAG)];
  const tags = found.map(({ 0: whole, 1: tool, 2: name = '', index }, i) => ({
    name,
    text: text.slice(index + whole.length, found[i + 1]?.index),
    start: comment.start + index + whole.length,
    tool,
  }));
  return {
    prose: docOf(comment.text),
    tags: [...tags.filter(({ tool }) => tool), ...tags.filter(({ tool }) => !tool)],
  };
}

/** The docblock before a declaration, or after its attributes. Line comments may stand between the two. */
export function docblockOf(node: Syntax): Docblock {
  const inner = node.children[1];
  if (node.children[0]?.type === 'attribute_list' && inner?.text.startsWith('/**')) return readDocblock(inner);
  let comment = node.previous;
  while (comment?.type === 'comment' && !comment.text.startsWith('/**')) comment = comment.previous;
  return readDocblock(comment);
}

export const tagsNamed = ({ tags }: Docblock, pattern: RegExp): Tag[] => tags.filter(({ name }) => pattern.test(name));
