import type { R2Bucket } from '@cloudflare/workers-types/index.ts';
import type { Listed, Objects } from '../../format/objects.ts';
import type { EdgeCache } from './reader.ts';

/** The reading half of the binding. Nothing in the Worker can name the other. */
export type Bucket = Pick<R2Bucket, 'get' | 'head' | 'list'>;

/** The Cache API shares a request's quota with its calls to other services. */
const MAX_CACHE_CALLS = 200;

const digits = (hash: ArrayBuffer): string => new Uint8Array(hash).join();

/** What every key of the store under `prefix` begins with. */
export const rootOf = (prefix: string): string => prefix.replace(/^\/+|\/+$/g, '').replace(/.$/, '$&/');

/** The store that lies under `prefix` in a bucket. */
export function r2Objects(bucket: Bucket, prefix: string): Objects {
  const root = rootOf(prefix);
  return {
    async get(key) {
      const object = await bucket.get(root + key);
      if (!object) return undefined;
      const bytes = new Uint8Array(await object.arrayBuffer());
      // Nothing else vouches for a catalog, and one that was garbled on the way may still be JSON.
      const md5 = object.checksums?.md5;
      if (md5 && digits(md5) !== digits(await crypto.subtle.digest('MD5', bytes))) throw new Error('it came garbled');
      return { bytes, etag: object.etag };
    },
    size: async (key) => (await bucket.head(root + key))?.size,
    async range(key, offset, length) {
      const object = await bucket.get(root + key, { range: { offset, length } });
      return object ? { bytes: new Uint8Array(await object.arrayBuffer()), size: object.size } : undefined;
    },
    async list(below) {
      const listed: Listed[] = [];
      let cursor: string | undefined;
      do {
        const page = await bucket.list({ prefix: root + below, cursor });
        for (const { key, size, uploaded, etag } of page.objects) {
          listed.push({ key: key.slice(root.length), size, modified: uploaded, version: etag });
        }
        cursor = page.truncated ? page.cursor : undefined;
      } while (cursor);
      return listed;
    },
  };
}

/**
 * One request's use of the Cache API, in which any fault is a miss. Cloudflare wants keys on the Worker's own host, so they
 * are made from the request's URL. The cache has a name, which keeps it apart from the one that answers visitors.
 */
export function edgeCache(requestUrl: string, waitUntil: (work: Promise<unknown>) => void): EdgeCache {
  let calls = 0;
  const urlOf = (key: string): string => `${new URL(requestUrl).origin}/cache/${key}`;
  const attempt = <T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> =>
    ++calls > MAX_CACHE_CALLS
      ? Promise.resolve(undefined)
      : caches
          .open('edgeplane')
          .then(use)
          .catch(() => undefined);
  return {
    get: (key) =>
      attempt(async (cache) => {
        const response = await cache.match(urlOf(key));
        return response && new Uint8Array(await response.arrayBuffer());
      }),
    put(key, bytes) {
      const headers = { 'Cache-Control': 'max-age=86400' };
      waitUntil(attempt((cache) => cache.put(urlOf(key), new Response(bytes as BodyInit, { headers }))));
    },
  };
}
