import { beforeAll, describe, expect, test } from 'vitest';
import { asking, edge, node, storeOf } from './asking.ts';

const [CART, PAY] = ['app/src/main/java/org/shop/carts/Cart.x', 'app/src/main/java/org/shop/orders/Pay.x'];
const at = (file, line, end_line = line) => ({ file, line, end_line });
const methods = Array.from({ length: 160 }, (_, i) => node(`org.shop.carts.Cart.m${i}`, at(CART, i + 3), 'Method'));
const graph = {
  nodes: [
    node('org.shop.carts.Cart', at(CART, 1, 170), 'Class'),
    node('org.shop.carts.Cart.size', at(CART, 2), 'Field'),
    node('org.shop.carts.Cart.spare', at(CART, 165), 'Field'),
    ...methods,
    node('org.shop.orders.Pay.run', at(PAY, 1, 6), 'Method'),
    node('other.go', at('tools/scripts/go.x', 1)),
    node('mixed.work', at('mixed.x', 1)),
    node('mixed.tests', { ...at('mixed.x', 2, 3), test_flag: true }, 'Module'),
    node('spec.one', { ...at('spec.x', 2), test_flag: true }),
  ],
  edges: [
    ...['size', ...methods.map((_, i) => `m${i}`)].map((name) =>
      edge('org.shop.carts.Cart', `org.shop.carts.Cart.${name}`, 'CONTAINS'),
    ),
    ...[2, 3, 4, 5].map((line) => edge('org.shop.orders.Pay.run', 'org.shop.carts.Cart.m0', 'CALLS', { line })),
    edge('other.go', 'org.shop.carts.Cart.m0'),
    edge('org.shop.orders.Pay.run', 'org.shop.carts.Cart.size', 'REFERENCES', { line: 6 }),
  ],
};
const TEXTS = {
  [PAY]: `run() {\r\n    m0(1);\r\n    m0(2);\r\n${'x'.repeat(500)} m0(3);\r\n    m0(4);\r\n    return size; }\r\n`,
  'tools/scripts/go.x': 'go = m0()\n',
  'mixed.x': 'needle\ntests {\n  needle }\nneedle\n',
  'spec.x': 'import needle\nneedle\n',
  'tests/data.json': '"needle"\n',
  'docs/a.md': 'needle\n',
};

let app;
beforeAll(async () => {
  app = asking(await storeOf(graph, TEXTS));
});

describe('context', () => {
  test('shows the calling lines, and leaves out only the folders that a key spells', async () => {
    const text = await app.text('context', { name: 'Cart.m0' });
    expect(text).toContain(`\norg.shop.carts.Cart.m0  Method  ${CART}:3-3\n`);
    expect(text).toMatch(
      /Pay.run {2}Method {2}app\/src\/main\/java\/…\/Pay.x:1-6 {2}at lines 2, 3, 4, 5\n {4}2: m0\(1\);\n {4}3: m0\(2\);\n {4}4: …x{133} m0\(3\);\n {2}other/,
    );
    expect(text).toContain('other.go  Function  tools/scripts/go.x:1-1  at line 1\n    1: go = m0()');
    expect((await app.json('context', { name: 'Cart.m0' })).callers[0]).toMatchObject({
      file: PAY,
      lines: [2, 3, 4, 5],
    });
  });

  test('folds many members, and continues with the next one', async () => {
    const text = await app.text('context', { name: 'Cart' });
    expect(text).toMatch(/members \(161\)\n {2}Field size:2, Method m0:3, m1:4, .*, m148:151\n {2}… 150 of 161 shown/);
    expect(await app.follow(text)).toMatch(/after the first 150\n {2}org.shop.carts.Cart.m149 /);
  });

  test('gives a field its readers, and says so only when it has none', async () => {
    const text = await app.text('context', { name: 'Cart.size' });
    expect(text).toContain('6: return size; }');
    expect(text).not.toContain('none recorded');
    expect(await app.text('context', { name: 'Cart.spare' })).toContain('\nuses: none recorded');
    expect(await app.text('context', { name: 'Cart.m1' })).toContain('\ncallers: none recorded');
  });
});

describe('grep', () => {
  const places = async (input) =>
    (await app.pages('grep', { pattern: 'needle', max_results: 1, ...input })).flatMap(({ hits }) =>
      hits.map(({ path, line }) => `${path}:${line}`),
    );

  test('leaves out test files, tests within a file, and the data of tests', async () => {
    expect(await places({})).toHaveLength(7);
    expect(await places({ skip_tests: true })).toEqual(['docs/a.md:1', 'mixed.x:1', 'mixed.x:4']);
  });

  test('leaves out paths, and says what it left out', async () => {
    expect(await places({ exclude: '{docs,*.x}' })).toEqual(['tests/data.json:1']);
    const input = { pattern: 'needle', exclude: 'docs', skip_tests: true };
    expect(await app.text('grep', { ...input, max_results: 1 })).toMatch(
      /2 matches outside tests and docs\n[\s\S]*--exclude docs --skip-tests/,
    );
    expect(await app.text('grep', { ...input, path: 'docs' })).toContain('no matches outside tests and docs');
  });
});
