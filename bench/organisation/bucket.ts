// Serves a folder on loopback as the Worker's bucket. Filling local R2 with thousands of planes would take longer than the run.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { objectsAt } from '../../builder/store/location.ts';
import { compareText } from '../../src/common/collections.ts';
import type { Listed } from '../../src/format/objects.ts';

/** What R2 gives in one call. */
const LISTED_AT_ONCE = 1_000;

export interface FolderBucket {
  url: string;
  close(): void;
}

export async function serveFolder(folder: string): Promise<FolderBucket> {
  const objects = objectsAt(folder);
  // The catalogs do not change during a run, so reading their folder need not be timed each time.
  const listings = new Map<string, Listed[]>();

  async function page(prefix: string, from: number): Promise<object> {
    const all = listings.get(prefix) ?? (await objects.list(prefix, true)).sort((a, b) => compareText(a.key, b.key));
    listings.set(prefix, all);
    const end = from + LISTED_AT_ONCE;
    const some = all.slice(from, end).map(({ key, size, version }) => ({ key, size, etag: version }));
    return { objects: some, truncated: end < all.length, cursor: String(end) };
  }

  const server = createServer(async (request, response) => {
    const asked = Object.fromEntries(new URL(request.url ?? '', 'http://bucket').searchParams);
    if (asked.key === undefined)
      return response.end(JSON.stringify(await page(asked.prefix ?? '', Number(asked.cursor ?? 0))));
    const size = await objects.size(asked.key);
    if (size === undefined) return response.writeHead(404).end();
    const part = await objects.range(asked.key, Number(asked.offset ?? 0), Number(asked.length ?? size));
    response.writeHead(200, { Size: size }).end(part?.bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
