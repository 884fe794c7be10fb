// The declarations that the digest found no use of. docs/overview.md has the rules.

/** The meta key `unused` says that a snapshot has this table. No column holds a node's id, so a commit changes few rows. */
export const UNUSED_SCHEMA = `CREATE TABLE unused (list TEXT, file TEXT, key TEXT, name TEXT NOT NULL, label TEXT NOT NULL,
  line INTEGER NOT NULL, end_line INTEGER NOT NULL, reexports TEXT NOT NULL,
  PRIMARY KEY (list, file, key)) WITHOUT ROWID`;

/** The modules from outside that the repository uses as values. It comes with the table `unused`. */
export const TAKEN_WHOLE_SCHEMA = 'CREATE TABLE taken_whole (key TEXT PRIMARY KEY) WITHOUT ROWID';

/** Nothing uses it, or only tests do; and the same two for what a package offers to other repositories. */
export type UnusedList = 'unused' | 'tests' | 'exported' | 'exported-tests';

export type UnusedRow = {
  key: string;
  name: string;
  label: string;
  file: string;
  line: number;
  endLine: number;
  /** The lines that only pass an export on, as `path:line`. They must be changed when it is deleted. */
  reexports: string[];
};

/** The meta key `unused`. */
export type UnusedMeta = {
  /** The languages in which a file that was not read may use anything that is not private, each with the first such file. */
  unseen: { language: string; path: string }[];
};
