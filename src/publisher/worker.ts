// The Worker that CI jobs publish through. It is deployed apart from the one that answers questions, which never writes.
import type { R2Bucket } from '@cloudflare/workers-types/index.ts';
import sqlite from '@journeyapps/wa-sqlite/dist/wa-sqlite.wasm';
import type { ExecutionContext } from 'hono';
import { Engine } from '../snapshot/wasm/engine.ts';
import { BucketStores } from '../store/bucket/store.ts';
import { app } from './app.ts';
import { PublisherBucket } from './bucket.ts';
import { trustOf } from './trust.ts';

interface Bindings {
  BUCKET: R2Bucket;
  EDGEPLANE_PREFIX?: string;
  EDGEPLANE_OWNERS?: string;
  EDGEPLANE_AUDIENCE?: string;
}

/** Uploads need most of the isolate's memory, so little is kept of the planes that reports ask about. */
const LIMITS = { cacheBytes: 8 * 2 ** 20, pinnedBytes: 16 * 2 ** 20 };

const stores = new BucketStores(await Engine.start(sqlite), LIMITS);

export default {
  fetch(request: Request, env: Bindings, context: ExecutionContext): Promise<Response> {
    const bucket = new PublisherBucket(env.BUCKET, env.EDGEPLANE_PREFIX ?? '');
    const response = Promise.resolve(
      app.fetch(request, {
        bucket,
        trust: () => trustOf(env.EDGEPLANE_OWNERS, env.EDGEPLANE_AUDIENCE),
        store: stores.storeFor({ objects: bucket.objects, usage: { reads: 0, bytes: 0 } }),
      }),
    );
    // Other requests may be waiting on reads that this one began, so it runs on if its client hangs up.
    context.waitUntil(response);
    return response;
  },
};
