import { inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { inflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { NeighbourLists } from '../../builder/write/database/neighbours.ts';

const lists = new NeighbourLists();
const deflated = (rows) => lists.deflate(rows.map((row) => JSON.stringify(row)).join('\n'));

test("a hub's neighbours inflate to their rows, in Node and in a Worker", () => {
  const word = fc.oneof(
    fc.constantFrom('shop.', 'cart/', ',1,', '"\n', 'a.'.repeat(300)),
    fc.string({ unit: 'binary' }),
  );
  const text = fc.array(word, { maxLength: 5 }).map((words) => words.join(''));
  const line = fc.option(fc.integer());
  const row = fc.tuple(fc.nat(), text, text, text, fc.option(text), line, line, fc.nat(15));
  const holds = fc.property(fc.array(row, { minLength: 1, maxLength: 120, size: 'max' }), (rows) => {
    const [bytes, json] = [deflated(rows), JSON.stringify(rows)];
    expect([String(inflateRawSync(bytes)), String(Buffer.from(inflateSync(bytes)))]).toEqual([json, json]);
  });
  fc.assert(holds, { seed: 19, numRuns: 30 });
});

test('a neighbour that moves by some lines changes only the bytes of those numbers', () => {
  const rowsWith = (moved) =>
    Array.from({ length: 40 }, (_, i) => {
      const line = 100 + 10 * i + (i === 3 ? moved : 0);
      return [500 + i, `shop.cart.Cart.add${i}`, `add${i}`, 'Method', 'shop/cart.py', line, line + 5, 0];
    });
  const [before, after] = [deflated(rowsWith(0)), deflated(rowsWith(4))];
  expect(before.length).toBeLessThan(JSON.stringify(rowsWith(0)).length / 2);
  expect(after.length).toBe(before.length);
  expect(after.filter((byte, i) => byte !== before[i]).length).toBeLessThanOrEqual(4);
});
