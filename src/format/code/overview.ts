// What the digest worked out about each folder that holds source, so that `overview` reads one row.

/** The meta key `overview` says that a snapshot has this table. `summary` is a `FolderSummary` as deflated JSON. */
export const OVERVIEW_SCHEMA = 'CREATE TABLE overview (folder TEXT PRIMARY KEY, summary BLOB NOT NULL) WITHOUT ROWID';

/** The first items of a list, and how long the whole list is. */
export type Few<T> = { total: number; first: T[] };

export type Size = { files: number; lines: number };

/** A folder, the files that lie directly in one (`src/*`), or a file. */
export type Part = Size & {
  path: string;
  /** Its main languages. */
  languages: string[];
  /** The first sentence of its README or of its package's doc comment. */
  about?: string;
  /** The other parts that it uses, each with the number of pairs of files that an edge joins. */
  uses: { part: string; links: number }[];
  /** Its declarations that the most other production files use. */
  symbols: { key: string; name: string; files: number }[];
};

/** No field holds a node's id or a line's number, so that a commit changes few folders beside those above its files. */
export type FolderSummary = {
  readme: { path: string; title: string; text: string } | null;
  languages: (Size & { language: string; hasEdges: boolean })[];
  packages: Few<{ name: string; manifest: string; dependencies: Few<string> }>;
  parts: Few<Part>;
  /** The folders outside this one that it uses, and those that use it. */
  uses: Few<string>;
  usedBy: Few<string>;
  /** The source files that are in no part, by their role, with the folders that hold most of them. */
  aside: { role: 'test' | 'example' | 'copy'; files: number; folders: Few<string> }[];
  entryPoints: Few<{ path: string; how: string }>;
  /** The endpoints that are served, grouped by how their paths start. */
  routes: { protocol: string; total: number; groups: Few<{ prefix: string; count: number }> }[];
  models: Few<{ name: string; file: string }>;
  commands: Few<{ manifest: string; commands: string[] }>;
  docs: Few<string>;
};
