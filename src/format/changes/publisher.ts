// What a CI job and the publishing Worker say to each other, and whom that Worker trusts. docs/publisher.md has the routes.

import type { Catalog, SnapshotEntry } from '../store.ts';
import type { Ref } from './ref-names.ts';

/** The most bytes of one request's body, and the size of each part of an upload but the last. */
export const UPLOAD_PART_BYTES = 8 * 2 ** 20;

/** An organisation or a group whose repositories may publish. */
export interface TrustedOwner {
  kind: 'github' | 'gitlab';
  /** The host's address as its jobs give it, such as `https://github.com`. */
  server: string;
  issuer: string;
  /** The host's ids for the owner and, on GitLab, for its subgroups. A name can pass to someone else, and an id cannot. */
  ids: number[];
  /** The owner's name, for people to read. Nothing is decided by it. */
  name?: string;
}

/** Asks to list a snapshot whose objects are uploaded, and to move a ref to it. */
export interface Entering extends Pick<Catalog, 'tags'> {
  entry: SnapshotEntry;
  ref: Ref;
  /** False lists the snapshot, and leaves the ref where it is. */
  move: boolean;
  /** The key of the snapshot that the ref had when `move` was decided. If it has another by now, nothing changes. */
  seen?: string;
  defaultBranch?: string;
  /** Planes of the same store. */
  attachments: string[];
  environments: string[];
}

export interface Entered {
  /** False if the ref has moved since it was `seen`, or a prune has retired one of the objects. */
  entered: boolean;
  catalog: Catalog;
}
