import type { Json } from '../common/json.ts';
import type { Sql } from './sql.ts';

/** The format that this version writes. */
export const FORMAT_VERSION = 2;
/** The oldest reader that can open what this version writes. Adding a table or a meta key leaves it alone. */
export const OLDEST_READER = 2;

/** The header of `/health` in which a service names the newest format that it reads. One of format 1 sends none. */
export const FORMAT_HEADER = 'edgeplane-format';

/** Small facts about the whole snapshot, as JSON. The guide carries this table, so reading it costs no round trip. */
export const META_SCHEMA = 'CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID';

/** Each part of a snapshot adds keys of its own (`code`, `git`, `ops`), typed beside its schema. */
export interface Meta {
  readonly format: number;
  readonly oldestReader: number;
  readonly plane: string;
  /** A full sha. For a folder that is no repository, a hash of its files. */
  readonly commit: string;
  /** RFC 3339; null for a folder that is no repository. */
  readonly committedAt: string | null;
  readonly [key: string]: Json | undefined;
}

/** One opened snapshot, and the names that it was asked for by. */
export interface Snapshot {
  plane: string;
  ref: string;
  commit: string;
  meta: Meta;
  sql: Sql;
}
