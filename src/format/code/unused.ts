// The declarations that the digest found no use of. docs/unused.md has the rules.

/** The meta key `unused` says that a snapshot has this table. No column holds a node's id, so a commit changes few rows. */
export const UNUSED_SCHEMA = `CREATE TABLE unused (list TEXT, file TEXT, key TEXT, name TEXT NOT NULL, label TEXT NOT NULL,
  line INTEGER NOT NULL, end_line INTEGER NOT NULL, PRIMARY KEY (list, file, key)) WITHOUT ROWID`;

/** Nothing uses it; only tests do; or nothing here does, but its package offers it to other repositories. */
export type UnusedList = 'unused' | 'tests' | 'exported';

export type UnusedRow = { key: string; name: string; label: string; file: string; line: number; endLine: number };

/** The meta key `unused`. */
export type UnusedMeta = {
  /** The languages in which a file that was not read may use anything that is not private, each with the first such file. */
  unseen: { language: string; path: string }[];
};
