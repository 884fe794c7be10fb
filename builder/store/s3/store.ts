import { readFile } from 'node:fs/promises';
import type { Objects } from '../../../src/format/objects.ts';
import type { Store } from '../../../src/format/store.ts';
import { Engine } from '../../../src/snapshot/wasm/engine.ts';
import { BucketStores } from '../../../src/store/bucket/store.ts';
import { assetPath } from '../../common/assets.ts';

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
  const wasm = await WebAssembly.compile(await readFile(assetPath('worker/wa-sqlite.wasm')));
  return new BucketStores(await Engine.start(wasm), LIMITS).storeFor({ objects, usage: { reads: 0, bytes: 0 } });
}
