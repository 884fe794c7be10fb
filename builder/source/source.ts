import { compareText } from '../../src/common/collections.ts';
import type { Repository } from '../git/repository.ts';
import type { Revision } from '../git/revision.ts';

/** A file before it is read. */
export interface Entry {
  path: string;
  oid: string;
  size: number;
  type: 'file' | 'symlink' | 'submodule' | 'missing';
}

/** What is digested: a commit, or a folder that is no repository. */
export interface Source extends Revision {
  root: string;
  repository: Repository | undefined;
  /** For a folder that the repository around it has not committed. `prefix` is its path there, with a final `/`. */
  outer?: { repository: Repository; prefix: string };
  /** The files to read, in path order. */
  entries: Entry[];
  /** Each entry in turn, with no bytes if it cannot be read. */
  read(entries: readonly Entry[]): AsyncIterable<[Entry, Uint8Array | undefined]>;
  /** Notes that the snapshot keeps, because they bear on every answer from it. */
  notes: string[];
}

export const byPath = (a: { path: string }, b: { path: string }): number => compareText(a.path, b.path);
