import type { Objects } from '../../src/format/objects.ts';
import type { Store } from '../../src/format/store.ts';
import { BucketStores } from '../../src/store/bucket/store.ts';
import { startEngine } from './engine.ts';

/** Node has no quota of reads, and the S3 client has timeouts of its own. */
const LIMITS = {
  cacheBytes: 256 * 2 ** 20,
  pinnedBytes: 256 * 2 ** 20,
  requestBytes: Infinity,
  requestReads: Infinity,
  timeoutMs: 300_000,
};

/** Reads a bucket as the Worker does, by ranges, so that no snapshot is downloaded. */
export async function bucketStore(objects: Objects): Promise<Store> {
  return new BucketStores(await startEngine(), LIMITS).storeFor({ objects, usage: { reads: 0, bytes: 0 } });
}
