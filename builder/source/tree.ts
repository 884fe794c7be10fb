/** The readable text files of one commit. Withheld, binary and oversized files are not in it. */
export interface Tree {
  /** The files' paths: sorted, relative to the root, and with `/` between their parts. */
  readonly paths: readonly string[];
  has(path: string): boolean;
  /** Decoded, with no BOM and its line endings as committed. Positions everywhere are UTF-16 offsets into this. */
  text(path: string): string | undefined;
  /** A tree that notes what is read of it has its own `holds`. Call the function of that name, which works for any tree. */
  holds?(path: string, sign: RegExp): boolean;
}

/** Whether a file's text fits a pattern, which must have no `g` or `y` flag. A file with no text counts as empty. */
export const holds = (tree: Tree, path: string, sign: RegExp): boolean =>
  tree.holds?.(path, sign) ?? sign.test(tree.text(path) ?? '');

/** Something that the digest could not use, or used only in part. */
export interface Problem {
  path: string;
  reason: string;
}

export function treeOf(files: Readonly<Record<string, string>>): Tree {
  const texts = new Map(Object.entries(files));
  return { paths: [...texts.keys()].sort(), has: (path) => texts.has(path), text: (path) => texts.get(path) };
}
