import { compareText, groupBy, sum } from '../../../src/common/collections.ts';
import type { FolderSummary, Size } from '../../../src/format/code/overview.ts';
import { extensionOf } from '../../languages/index.ts';
import { isSourceExtension } from '../../source/extensions.ts';
import type { CodeFile } from '../code/codebase.ts';

/** The name that a reader would give a source file's language, or its extension where no front end reads it. */
export function sourceLanguage({ path, kind, language }: CodeFile): string | undefined {
  const extension = extensionOf(path);
  // A number is the extension of a manual page.
  if (kind !== 'text' || language === 'toml' || /^\d/.test(extension)) return undefined;
  if (language !== 'typescript') return language ?? (isSourceExtension(extension) ? `.${extension}` : undefined);
  return /^[cm]?jsx?$/.test(extension) ? 'javascript' : /^[cm]?tsx?$/.test(extension) ? language : extension;
}

export const sizeOf = (files: readonly CodeFile[]): Size => ({
  files: files.length,
  lines: sum(files.map(({ lines }) => lines)),
});

/** The languages of some source files, the one with the most lines first. */
export const languagesOf = (files: readonly CodeFile[]): FolderSummary['languages'] =>
  [...groupBy(files, (file) => sourceLanguage(file) ?? '')]
    .map(([language, own]) => ({ language, ...sizeOf(own), hasEdges: own.some(({ hasEdges }) => hasEdges) }))
    .sort((a, b) => b.lines - a.lines || compareText(a.language, b.language));
