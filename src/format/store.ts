// The types of a store: the catalog of each plane, and the snapshots that a catalog lists.
import type { Meta } from './snapshot.ts';
import type { Sql } from './sql.ts';

/** One object of a store and its guide: a whole snapshot, or a patch. */
export interface StoredSnapshot {
  /** The object, relative to the store. It holds the commit and a hash of the content. */
  key: string;
  commit: string;
  /** The object's size. */
  size: number;
  /** SHA-256 of the object, in hex. */
  sha256: string;
  /** SHA-256 of the guide, in hex. The guide in turn holds a checksum of each block. */
  guideSha256: string;
  format: number;
  /** When it entered this store, RFC 3339. */
  storedAt: string;
}

export interface SnapshotEntry extends StoredSnapshot {
  /** Set where the object is a patch: the whole snapshot that it changes, which need not be listed itself. */
  base?: StoredSnapshot;
}

export interface RefEntry {
  kind: 'branch' | 'tag' | 'pull' | 'detached';
  /** The `key` of an entry in `snapshots`. */
  snapshot: string;
  /** Orders racing publishers: a CI run's number, or the like. */
  order?: number;
  /** The address of the remote that it was published from, where that is not the first of the owner's `remotes`. */
  remote?: string;
  /** For a GitLab merge request: the branch whose jobs alone may move it through the publisher. */
  sourceBranch?: string;
}

export interface Attachment {
  /** The other plane, as this one calls it. */
  name: string;
  /** Set when another service holds it, under the name `plane`. */
  remote?: { url: string; plane: string };
}

/** What a pipeline rendered or a cluster listed for one environment. It outlives the next push. */
export interface OpsListing {
  environment: string;
  /** The `key` of the snapshot that holds it. */
  snapshot: string;
}

/** What tells the repository that a plane belongs to from others of its name. */
export interface Owner {
  /** The repository's id at its host, which outlasts a rename: `https://github.com#1296269`. */
  id?: string;
  /** The main remotes of the clones that have written. The first is that of the one that last moved the default ref. */
  remotes: string[];
  /** The writers that had no remote, each as a hash of its machine and folder. */
  folders: string[];
}

/** The one object of a plane that changes. Names are values, never JSON keys, so `__proto__` is a name like any other. */
export interface Catalog {
  version: 1;
  plane: string;
  /** Empty until something other than a pull request has been published. */
  defaultRef: string;
  /** The repository's default branch, as a publisher last knew it. It may have no snapshot yet. */
  defaultBranch?: string;
  /** Whether the default branch is protected, as its last job's token told the publisher. */
  protectedDefault?: boolean;
  /** Absent until a writer that knows its repository has recorded it. */
  owner?: Owner;
  refs: (RefEntry & { name: string })[];
  /** The plane's snapshots, oldest first. */
  snapshots: SnapshotEntry[];
  /** The git tags last seen, peeled to commits: one pushed after its branch must still join an image. */
  tags: { name: string; commit: string }[];
  attachments: Attachment[];
  /** Never stored: how many attachments were taken out of this copy, since its reader may not see them. */
  hiddenAttachments?: number;
  listings: OpsListing[];
  /** The keys of snapshots that prune has dropped, and when. Their objects may be deleted at any time. */
  retired?: { key: string; at: string }[];
}

/** A snapshot whose guide and format have been checked. */
export interface Opened {
  meta: Meta;
  sql: Sql;
}

/** The facts of the index that a question needs of every plane at once. Each part is one object, with deflated JSON for each plane. */
export const PART_NAMES = ['refs', 'routes', 'containers', 'releases'] as const;
export type PartName = (typeof PART_NAMES)[number];

/** What the index says of a plane's default ref. */
export interface IndexedPlane {
  name: string;
  /** The ETag of the catalog that this was read from. */
  version: string;
  defaultRef: string;
  commit: string;
  storedAt: string;
  attachments: Attachment[];
  history: { defaultBranch: string | null; shallow: boolean; truncated: boolean } | null;
  /** The plane's numbers in the postings: one for the keys of its snapshot, and one for its commits and refs. */
  slots: [code: number, commits: number];
  /** What each slot was read from: the snapshot's key, and a hash of the catalog's snapshots and tags. */
  sources: [code: string, commits: string];
  /** How many of its files are withheld or redacted. */
  withheld: number;
  /** The length of its bytes in each part, in the order of `PART_NAMES`. */
  sizes: number[];
}

/** A store's index as one request sees it. It speaks only for the planes in `fresh`, and all others must be read. */
export interface StoreIndex {
  /** Every plane, in order, with the present version of its catalog. */
  versions: ReadonlyMap<string, string>;
  /** The planes whose catalogs have not changed since they were indexed. */
  fresh: ReadonlyMap<string, IndexedPlane>;
  /** The `imageId` of each image that the part `releases` answers for. */
  images: ReadonlySet<number>;
  /** The fresh planes that may hold each key. Undefined if the postings cannot be read. */
  find(keys: readonly number[]): Promise<ReadonlyMap<number, readonly string[]> | undefined>;
  /** A fresh plane's bytes in a part. Undefined if the part cannot be read. */
  piece(part: PartName, plane: string): Promise<Uint8Array | undefined>;
}

/** What a reader needs of a store: a folder on Node, a bucket in the Worker. */
export interface Store {
  /** The names of the planes, sorted. */
  planes(): Promise<string[]>;
  catalog(plane: string): Promise<Catalog | undefined>;
  open(entry: SnapshotEntry): Promise<Opened>;
  /** Read it through `indexOf`. */
  index?(): Promise<StoreIndex>;
  /** The share of its limits on reads that the request has used, where it has any. */
  spent?(): number;
  /** It shows only the planes that a token may read, so there may be others. */
  isScoped?: boolean;
}
