import type { Json } from '../../common/json.ts';
import type { Endpoint } from '../endpoint.ts';
import type { Snapshot } from '../snapshot.ts';

/** The tables of the code graph and the source text. docs/tables.md describes each column. */
export const CODE_SCHEMA = `
CREATE TABLE nodes (id INTEGER PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, label TEXT NOT NULL,
  file TEXT, line INTEGER, end_line INTEGER, flags INTEGER NOT NULL);
CREATE TABLE details (id INTEGER PRIMARY KEY, extra_labels TEXT, properties TEXT NOT NULL, degrees TEXT NOT NULL,
  neighbours BLOB);
CREATE TABLE names (tail TEXT, id INTEGER, suffixed INTEGER, key TEXT NOT NULL, name TEXT NOT NULL, label TEXT NOT NULL,
  file TEXT, line INTEGER, end_line INTEGER, flags INTEGER NOT NULL, PRIMARY KEY (tail, id, suffixed)) WITHOUT ROWID;
CREATE TABLE key_lists (first INTEGER PRIMARY KEY, keys BLOB NOT NULL);
CREATE TABLE exports (name TEXT, id INTEGER, PRIMARY KEY (name, id)) WITHOUT ROWID;
CREATE TABLE packages (coordinate TEXT, id INTEGER, PRIMARY KEY (coordinate, id)) WITHOUT ROWID;
CREATE TABLE routes (side TEXT, route TEXT, id INTEGER, key TEXT NOT NULL, sites TEXT NOT NULL,
  PRIMARY KEY (side, route, id)) WITHOUT ROWID;
CREATE TABLE edges_out (src INTEGER, type INTEGER, dst INTEGER, flags INTEGER NOT NULL, sites TEXT NOT NULL,
  PRIMARY KEY (src, type, dst)) WITHOUT ROWID;
CREATE TABLE edges_in (dst INTEGER, type INTEGER, src INTEGER, flags INTEGER NOT NULL, lines TEXT NOT NULL,
  writes TEXT, PRIMARY KEY (dst, type, src)) WITHOUT ROWID;
CREATE TABLE edge_properties (id INTEGER PRIMARY KEY, properties TEXT NOT NULL);
CREATE TABLE ledger (owner INTEGER, name TEXT, seq INTEGER, type INTEGER NOT NULL, reason TEXT NOT NULL,
  sites TEXT NOT NULL, stand_in TEXT, PRIMARY KEY (owner, name, seq)) WITHOUT ROWID;
CREATE TABLE ledger_owners (name TEXT, owner INTEGER, sites INTEGER NOT NULL, PRIMARY KEY (name, owner)) WITHOUT ROWID;
CREATE TABLE ledger_names (name TEXT PRIMARY KEY, production INTEGER NOT NULL, tests INTEGER NOT NULL,
  first TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE unexplained (name TEXT, first INTEGER, total INTEGER NOT NULL, lines BLOB NOT NULL,
  PRIMARY KEY (name, first)) WITHOUT ROWID;
CREATE TABLE files (path TEXT PRIMARY KEY, oid TEXT NOT NULL, size INTEGER NOT NULL, kind TEXT NOT NULL, language TEXT,
  encoding TEXT, redacted INTEGER NOT NULL, reason TEXT, lines INTEGER NOT NULL, chunks TEXT NOT NULL,
  nodes TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE folders (folder TEXT, name TEXT, kind TEXT NOT NULL, size INTEGER NOT NULL,
  PRIMARY KEY (folder, name)) WITHOUT ROWID;
CREATE TABLE skipped (id INTEGER PRIMARY KEY, path TEXT NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL);
CREATE TABLE chunks (id INTEGER PRIMARY KEY, pieces TEXT NOT NULL, text BLOB NOT NULL);
CREATE TABLE chunk_paths (first INTEGER PRIMARY KEY, paths BLOB NOT NULL);
CREATE TABLE trigrams (id INTEGER PRIMARY KEY, postings BLOB NOT NULL)`;

export const Flag = { test: 1, standIn: 2, serves: 4, requests: 8 } as const;

/** The bits of an edge row's `flags`. A bit is set only if it holds for every site that joins the two nodes. */
export const EdgeFlag = {
  /** Inferred from values, with no declared type to prove it. */
  inferred: 1,
  /** A call through `super`, which runs its target and never an override of it. */
  pinned: 2,
  /** An import of one declaration, which says nothing of those who import the importer. */
  binding: 4,
} as const;

/**
 * Edge types that the writer derives, so that a walk reads one table. Each says that calling its source may run its
 * target: a base or interface method and an override; a type and its constructor, either way round. In `edges_in`,
 * such a row's `lines` counts the production and test callers of its source.
 */
export const DISPATCHES = '_DISPATCHES';
export const CONSTRUCTS = '_CONSTRUCTS';
export const isDerived = (type: string): boolean => type === DISPATCHES || type === CONSTRUCTS;

/** The type of edge from a method that nobody wrote, such as Lombok's getter, to the field that it reads or writes. */
export const ACCESSES = 'ACCESSES';
/** The type of edge from a method of a .proto to a field or a message that its request or response holds, at any depth. */
export const CARRIES = 'CARRIES';
/** The types of edge by which a framework passes control, as a call would. docs/hops.md describes each. */
export const HOPS = ['NOTIFIES', 'SENDS', 'ENQUEUES', 'EXECUTES', 'QUERIES', 'RENDERS'] as const;
export type HopType = (typeof HOPS)[number];

/** The types of edge that lead from a declaration to its members. */
export const MEMBERSHIP: readonly string[] = ['CONTAINS', 'HAS_METHOD'];

/** A node with many edges stores copies of this many neighbours, for each direction and type, in its `details` row. */
export const FIRST_NEIGHBOURS = 40;
export const KEYS_PER_LIST = 1_024;
export const CHUNKS_PER_PATH_LIST = 128;

export type NodeRow = [
  id: number,
  key: string,
  name: string,
  label: string,
  file: string | null,
  line: number | null,
  endLine: number | null,
  flags: number,
];
/** `ref` is left out where it is the target's name, and null where the edge has none. */
export type SiteRow = [line: number | null, properties: number, ref?: string | null];
export type DegreeRow = [type: number, production: number, tests: number, standIns: number, sites: number];
export type LedgerSiteRow = [file: string | null, line: number | null, ref: string, reason: string, owner: number];
/** A run of whole lines of one file, with the id ranges of that file's nodes. */
export type PieceRow = [path: string, firstLine: number, bytes: number, nodes: [first: number, last: number][]];

export type LanguageCounts = {
  language: string;
  files: number;
  callSites: number;
  bound: number;
  external: number;
  unresolved: number;
};

export type CodeCounts = {
  files: number;
  textFiles: number;
  textBytes: number;
  declarations: number;
  standIns: number;
  edges: number;
  languages: LanguageCounts[];
  /** Source files that no front end reads, commonest first. `extension` has its dot. Older snapshots lack it. */
  unread?: { extension: string; count: number }[];
  /** Source files that have declarations and no call edges, in the same way. */
  outlined?: { extension: string; count: number; language: string }[];
  /** How many files were skipped, by kind: the file's own, `redacted`, `unparsed` (whole or in part), or `problem`. */
  skipped: { kind: string; count: number }[];
};

/** The meta key `code`. */
export type CodeMeta = {
  counts: CodeCounts;
  /** The names of the edge types. An edge's `type` column is an index into this list. */
  edgeTypes: string[];
  /** Ids rise from 1, with gaps: production declarations, then test declarations, then stand-ins, each in file order. */
  firstTest: number;
  firstStandIn: number;
  /** The highest ids of nodes and of chunks. */
  nodes: number;
  chunks: number;
  notes: string[];
  /** The snapshot has the table `unexplained` and the column `edges_in.writes`. Older ones lack both. */
  unexplained?: true;
  /** Some production code publishes to a queue. */
  publishes?: true;
};

export type Properties = { [name: string]: Json | undefined };

export const codeMeta = (snapshot: Snapshot): CodeMeta => snapshot.meta.code as CodeMeta;

/** What `routes.sites` holds of an endpoint: all that the row's own columns do not. */
export type StoredEndpoint = Omit<Endpoint, 'side' | 'method' | 'path'>;

/** The `side` of a request whose URL the source does not state. */
export const UNREAD = 'unread';
/** The `side` of a row of `routes` that is a method of a .proto. Its `sites` column holds a `Contract`. */
export const DECLARES = 'declares';
