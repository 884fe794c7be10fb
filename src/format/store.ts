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
  /** Set by the publisher if the default branch is protected. Then no job of another kind of branch may change it. */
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

/** What a reader needs of a store: a folder on Node, a bucket in the Worker. */
export interface Store {
  /** The names of the planes, sorted. */
  planes(): Promise<string[]>;
  catalog(plane: string): Promise<Catalog | undefined>;
  open(entry: SnapshotEntry): Promise<Opened>;
}
