export interface ReadLimits {
  /** Blocks, guides and catalogs kept between requests. */
  cacheBytes: number;
  /** Blocks that unfinished statements hold, over all requests. */
  pinnedBytes: number;
  /** What one request may read from storage. */
  requestBytes: number;
  requestReads: number;
  /** After this time a read counts as stalled, and is made again. */
  timeoutMs: number;
  /** How long a cached catalog is used before it is read again. */
  catalogMs: number;
}

/** Sized for an isolate's 128 MB, and for the 1,000 calls to R2 that the smallest plan allows a request. */
export const READ_LIMITS: ReadLimits = {
  cacheBytes: 32 * 2 ** 20,
  pinnedBytes: 32 * 2 ** 20,
  requestBytes: 256 * 2 ** 20,
  requestReads: 900,
  timeoutMs: 5_000,
  catalogMs: 3_000,
};
