import { EdgeplaneError } from '../../common/errors.ts';
import type { Objects } from '../../format/objects.ts';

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

/** A cache that outlives the isolate. It may lose or garble anything, so what it gives is checked like any read. */
export interface EdgeCache {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, bytes: Uint8Array): void;
}

export interface Usage {
  reads: number;
  bytes: number;
}

/** The storage that one request reads, with a count of what it has read. */
export interface Reader {
  objects: Objects;
  edgeCache?: EdgeCache;
  usage: Usage;
}

/**
 * Counts a read against a request's limits. Call it before the read is shared, so that one request's limit never fails
 * another.
 */
export function charge({ usage }: Reader, limits: ReadLimits, reads: number, bytes: number): void {
  const over = (limit: string): EdgeplaneError =>
    new EdgeplaneError('unavailable', `This request reached its limit of ${limit} from storage. Narrow the question.`);
  if (usage.reads + reads > limits.requestReads) throw over(`${limits.requestReads} reads`);
  if (usage.bytes + bytes > limits.requestBytes) throw over(`${limits.requestBytes / 2 ** 20} MB read`);
  usage.reads += reads;
  usage.bytes += bytes;
}
