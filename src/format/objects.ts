// The interface of object storage, which a folder, S3 and R2 each implement.

export interface StoredObject {
  bytes: Uint8Array;
  /** A tag that changes whenever the bytes do. */
  etag: string;
}

export interface Part {
  bytes: Uint8Array;
  /** The size of the whole object. */
  size: number;
}

export interface Listed {
  key: string;
  size: number;
  modified: Date;
  /** The ETag without its quotes, which for a small object is its MD5. A folder gives it only with `tagged`. */
  version?: string;
}

/** An object that is too large to hold in memory at once. */
export interface Content {
  size: number;
  /** Each chunk but the last has `length` bytes. */
  chunks(length: number): AsyncGenerator<Uint8Array>;
}

/** A write that has begun and not ended. */
export interface Upload {
  key: string;
  id: string;
  begun: Date;
}

/** The storage under a store. An absent object is `undefined`; any other fault is thrown. */
export interface Objects {
  get(key: string): Promise<StoredObject | undefined>;
  size(key: string): Promise<number | undefined>;
  range(key: string, offset: number, length: number): Promise<Part | undefined>;
  /** Everything below a prefix that ends in `/`, in no order. */
  list(prefix: string, tagged?: boolean): Promise<Listed[]>;
}

/** Each write is whole or absent, even if the writer is killed. */
export interface WritableObjects extends Objects {
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** Writes only over the object with that etag (for `undefined`, only where none is), and says whether it did. */
  putIf(key: string, bytes: Uint8Array, etag: string | undefined): Promise<boolean>;
  /** Says whether the object is there afterwards, which it is not if the upload was aborted from elsewhere. */
  copyIn(key: string, content: Content): Promise<boolean>;
  delete(key: string): Promise<void>;
  /**
   * The unfinished uploads whose key begins with `prefix`. A folder has none, since its writers sweep up after each
   * other.
   */
  uploads?(prefix: string): Promise<Upload[]>;
  abort?(upload: Upload): Promise<void>;
}

/** All that it takes to change a catalog. */
export type CatalogObjects = Objects & Pick<WritableObjects, 'putIf'>;
