// What the manifest readers share: parsing each file of a kind, and reading values out of a parsed document.
import { posix } from 'node:path';
import { messageOf } from '../../src/common/errors.ts';
import type { Problem, Tree } from '../source/tree.ts';

/** Parses each file whose path matches. A file that fails is reported, and the others are still read. */
export function readEach<Parsed>(
  tree: Pick<Tree, 'paths' | 'text'>,
  paths: RegExp,
  parse: (text: string, path: string) => Parsed,
  report: (problem: Problem) => void,
): Map<string, Parsed> {
  const parsed = new Map<string, Parsed>();
  for (const path of tree.paths) {
    if (!paths.test(path)) continue;
    try {
      parsed.set(path, parse(tree.text(path) ?? '', path));
    } catch (error) {
      const cause = messageOf(error).split('\n')[0];
      const line =
        error instanceof Error && 'line' in error && !/\bline \d/.test(cause ?? '') ? ` (line ${error.line})` : '';
      report({ path, reason: `not read as a manifest: ${cause}${line}` });
    }
  }
  return parsed;
}

/** The folders around a path, nearest first. The root is `.`. */
export function foldersAbove(path: string): string[] {
  const folders = [posix.dirname(path)];
  for (const folder of folders) if (folder !== '.' && folder !== '/') folders.push(posix.dirname(folder));
  return folders;
}

export type Table = Readonly<Record<string, unknown>>;

/** A user's document may hold anything at any key, so a value of another type counts as an empty table. */
export const asTable = (value: unknown): Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {};

export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** The strings of a value that may be one string or a list. */
export const asTexts = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');
