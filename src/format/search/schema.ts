import { EdgeplaneError } from '../../common/errors.ts';
import type { Snapshot } from '../snapshot.ts';

/** docs/search.md describes each table. A document is a declaration, by its id, or after those a passage. */
export const SEARCH_SCHEMA = `
CREATE TABLE terms (shelf INTEGER PRIMARY KEY, postings BLOB NOT NULL);
CREATE TABLE documents (first INTEGER PRIMARY KEY, traits BLOB NOT NULL);
CREATE TABLE document_paths (first INTEGER PRIMARY KEY, paths BLOB NOT NULL);
CREATE TABLE passages (id INTEGER PRIMARY KEY, file TEXT NOT NULL, line INTEGER NOT NULL, end_line INTEGER NOT NULL)`;

/** Three bytes a document: its label's index, its `Trait` bits, and how many others use it, up to 255. */
export const TRAIT_BYTES = 3;
export const DOCUMENTS_PER_ROW = 5_000;
export const PATHS_PER_ROW = 1_024;

/** `gap` marks an id that no document has. */
export const Trait = { opensFile: 1, test: 2, example: 4, generated: 8, gap: 16 } as const;

/** The label of a run of lines in a text file that declares nothing. */
export const PASSAGE = 'Text';

/** The meta key `search`. `documents` is the highest id. */
export type SearchMeta = { documents: number; files: number; labels: string[] };

export function searchMeta(snapshot: Snapshot): SearchMeta {
  if (snapshot.meta.search) return snapshot.meta.search as SearchMeta;
  throw new EdgeplaneError('not-found', 'This snapshot has no search index. Digest the commit again, or use grep.');
}
