import { expect, test, vi } from 'vitest';
import { edgeCache } from '../../src/store/bucket/cloudflare.ts';

// Local workerd takes a key on any host, so only a stand-in can show which host is used.
test("the Cache API's keys are on the Worker's own host, and hold nothing of the question", async () => {
  const keys = [];
  const note = async (key) => void keys.push(key);
  vi.stubGlobal('caches', { open: async () => ({ match: note, put: note }) });
  const cache = edgeCache('https://graph.example.com/v1/planes/app/grep?pattern=secret', () => {});
  cache.put('abc/1', new Uint8Array(1));
  await cache.get('abc/1');
  expect(keys).toEqual(Array(2).fill('https://graph.example.com/cache/abc/1'));
});
