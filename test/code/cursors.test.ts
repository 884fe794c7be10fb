import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PAGE_ROWS } from '../../src/answer/answer.ts';
import { Pager } from '../../src/query/scope/cursor.ts';
import { asking, edge, node, storeOf } from './asking.ts';

const SEEDED = { seed: 10, numRuns: 200 };
const askedAs = (format) => ({ format, snapshot: { commit: 'c0ffee12'.repeat(5) } });
const totals = fc.array(fc.oneof(fc.nat(70), fc.nat(3 * PAGE_ROWS)), { maxLength: 6 });

test.each(['json', 'text'])('as %s, the pages of any lists hold each row once, in order', (format) => {
  const property = fc.property(totals, fc.integer({ min: 1, max: 60 }), (lengths, firstRows) => {
    const reached = lengths.map(() => 0);
    for (let cursor; cursor !== null; ) {
      const pager = new Pager(askedAs(format), cursor, String);
      const windows = lengths.map((total, i) => pager.window(`l${i}`, total, firstRows));
      for (const [i, { offset, limit }] of windows.entries()) {
        if (limit) expect(offset).toBe(reached[i]);
        reached[i] += limit;
      }
      const rows = windows.reduce((sum, { limit }) => sum + limit, 0);
      expect(rows).toBeLessThanOrEqual(PAGE_ROWS);
      if (cursor) expect(rows).toBeGreaterThan(0);
      cursor = pager.finish();
    }
    expect(reached).toEqual(lengths);
  });
  fc.assert(property, SEEDED);
});

test('a verb takes any cursor or refuses it as wrong usage, and makes up no row', async () => {
  const callers = Array.from({ length: 30 }, (_, i) => `m.caller${i}`);
  const graph = {
    nodes: ['m.hub', ...callers].map((key) => node(key)),
    edges: callers.map((key) => edge(key, 'm.hub')),
  };
  const { json } = asking(await storeOf(graph, { 'a.x': 'hub\n'.repeat(30) }));
  const { commit, reached } = await json('impact', { name: 'hub' });
  const at = fc.oneof(fc.nat(40), fc.nat(1e9), fc.constant(999_999_999_999));
  const position = fc.tuple(fc.constantFrom('d1', 'd2', 'in2', 'routes', 'c', 'l', 'constructor'), at);
  const wellFormed = fc
    .array(position, { maxLength: 2 })
    .map((positions) => [commit.slice(0, 8), ...positions.map((each) => each.join('.'))].join('-'));
  let taken = 0;
  const property = fc.asyncProperty(fc.oneof(fc.string({ unit: 'binary' }), wellFormed), async (cursor) => {
    const usage = (error) => expect(error.kind, error.stack).toBe('usage');
    await json('context', { name: 'hub', cursor }).catch(usage);
    await json('grep', { pattern: 'hub', cursor }).catch(usage);
    const page = await json('impact', { name: 'hub', cursor }).catch((error) => void usage(error));
    if (!page) return;
    taken++;
    expect(page.reached).toEqual(reached.slice(-page.reached.length));
  });
  await fc.assert(property, SEEDED);
  expect(taken).toBeGreaterThan(0);
});
