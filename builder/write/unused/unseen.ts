// Tells which declarations a source file may use whose text the digest does not have: it is withheld, too large, or left out.
import { append } from '../../../src/common/collections.ts';
import { folderOf } from '../../../src/common/paths.ts';
import type { UnusedMeta } from '../../../src/format/code/unused.ts';
import { languageOf } from '../../languages/index.ts';
import { isVendored } from '../../source/vendored.ts';
import type { Codebase, Declared } from '../code/codebase.ts';
import { isPrivate } from './kinds.ts';

const familyAt = (path: string): string | undefined => {
  const language = languageOf(path);
  return language && !language.outlineOnly && !['css', 'toml', 'proto'].includes(language.name)
    ? (language.family ?? language.name)
    : undefined;
};

/** A library's copy or a bundle is made from code, and calls none of the repository's. */
const isBuilt = (path: string): boolean =>
  isVendored(path) || /[.-](?:min|bundle)\.[cm]?js$|(?:^|\/)(?:dist|\.yarn)\//.test(path);

export class Unseen {
  private readonly byFamily = new Map<string, string[]>();

  constructor(codebase: Codebase, excluded: readonly string[]) {
    const unstored = [...codebase.files.values()].filter(({ kind }) => kind !== 'text' && kind !== 'symlink');
    for (const path of [...unstored.map((file) => file.path), ...excluded]) {
      const family = familyAt(path);
      if (family && !isBuilt(path)) append(this.byFamily, family, path);
    }
  }

  maySee(declared: Declared): boolean {
    const { path, language } = declared.file;
    const paths = this.byFamily.get(familyAt(path) ?? '') ?? [];
    if (paths.length === 0) return false;
    // Privacy is a convention in Python, and ends at a subclass in Ruby, a package in Go and a module's children in Rust.
    if (!isPrivate(declared) || ['python', 'ruby', 'c', 'cpp'].includes(language ?? '')) return true;
    return ['go', 'rust', 'csharp'].includes(language ?? '') && paths.some((other) => other.startsWith(folderOf(path)));
  }

  firsts(): UnusedMeta['unseen'] {
    return [...this.byFamily].map(([language, [path = '']]) => ({ language, path }));
  }
}
