import { sha256Hex } from '../../common/sha256.ts';
import type { AppContext } from './context.ts';

/** Answers with an ETag, or with 304 where the caller has this body already. Hono's own middleware would drop the CORS headers from a 304. */
export async function tagged(c: AppContext, body: string, type: string): Promise<Response> {
  const etag = `"${(await sha256Hex(body)).slice(0, 32)}"`;
  c.header('ETag', etag);
  c.header('Cache-Control', 'private, no-cache');
  c.header('Vary', 'Authorization', { append: true });
  // A proxy that compresses the body makes the tag a weak one.
  const held = c.req
    .header('If-None-Match')
    ?.split(',')
    .map((each) => each.trim().replace(/^W\//, ''));
  return held?.includes(etag) || held?.includes('*') ? c.body(null, 304) : c.body(body, 200, { 'Content-Type': type });
}
