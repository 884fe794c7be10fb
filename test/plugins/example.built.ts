import { beforeAll, describe, expect, test } from 'vitest';
import { digestDir, digestFiles, exportedGraph } from '../support/digest.ts';
import { repository, writeFiles } from '../support/repository.ts';
import { mcpClient, startWorker } from '../support/worker.ts';
import { built, installed, reasonsOf } from './support.ts';

const example = await built('examples/protobuf');

const money = (fields) => `syntax = "proto3";
package shop;

// An amount in one currency, such as 5 €.
message Money {
${fields}
}
`;

const ORDERS = `syntax = "proto3";
package shop.orders;
import "shop/money.proto";
import "google/protobuf/empty.proto";

message Order {
  message Line { Money price = 1 [deprecated = true]; }
  repeated Line lines = 1;
  map<string, Coupon> coupons = 2;
}

service Orders {
  rpc Fetch(google.protobuf.Empty) returns (Order) {
    option (google.api.http) = { get: "/v1/{name=orders/*}" };
  }
}
`;

describe('the example, through the Worker', () => {
  let worker;
  let report;
  beforeAll(async () => {
    const repo = repository({
      'proto/shop/money.proto': `${money('  int32 cents = 1;')}message Voucher {}\n`,
      'proto/shop/orders.proto': ORDERS,
      'proto/broken.proto': 'message Open {\n',
      'web/orders.ts': 'export const load = (id: string) => fetch(`/api/v1/orders/${id}`);\n',
    });
    repo.commit(installed('protobuf', example, '[plugins.protobuf]\nroute_prefix = "/api"'));
    repo.commit({ 'proto/shop/money.proto': money('  int64 units = 1;') }, 'Count in units');
    report = await digestDir(repo.dir);
    worker = await startWorker(report.store);
  });

  test.each([
    ['context', { name: 'Money' }, ['shop.Money  Message  proto/shop/money.proto:5-7', 'shop.orders.Order.Line.price']],
    ['describe', { name: 'Money' }, ['An amount in one currency, such as 5 €.']],
    ['snippet', { name: 'Orders.Fetch' }, ['rpc Fetch(', 'google.api.http']],
    ['grep', { pattern: 'int64' }, ['proto/shop/money.proto:6', 'shop.Money.units']],
    ['search', { query: 'currency amount' }, ['shop.Money  Message']],
    ['explore', { query: 'Money' }, ['shop.Money', 'int64 units = 1;']],
    ['impact', { name: 'orders.Order' }, ['shop.orders.Orders.Fetch', 'GET /api/v1/orders/{}']],
    ['fathom', { name: 'Money' }, ['Message', 'USES_TYPE']],
    ['affected', { vs: 'HEAD~1' }, ['shop.Money.units']],
    ['history', { name: 'Money' }, ['Count in units']],
    ['recall', { name: 'Money', at: 'HEAD~2' }, ['int32 cents = 1;']],
    ['recall', { name: 'Voucher', at: 'HEAD~1' }, ['message Voucher {}']],
    ['recall', { name: 'Money', vs: 'HEAD~1' }, ['-  int32 cents = 1;', '+  int64 units = 1;']],
    ['status', {}, ['protobuf', 'proto/broken.proto']],
  ])('%s %j', async (verb, input, expected) => {
    const text = await worker.ask('app', verb, input, { format: 'text' });
    for (const part of expected) expect(text).toContain(part);
  });

  test('wire joins its route to a request of a built-in language', async () => {
    const { rows } = await worker.ask('app', 'wire');
    expect(rows).toMatchObject([
      { side: 'serves', symbol: 'shop.orders.Orders.Fetch', file: 'proto/shop/orders.proto', line: 13 },
      { side: 'requests', file: 'web/orders.ts', reaches: ['app GET /api/v1/orders/{}'] },
    ]);
  });

  test('MCP answers from its facts', async () => {
    const client = await mcpClient('modern', `${worker.url}/mcp/app`);
    const { content } = await client.callTool({ name: 'context', arguments: { name: 'Order.lines' } });
    expect(content[0].text).toContain('shop.orders.Order.Line  Message');
  });

  test('a type is bound, outside the tree or in the ledger, and a broken file is named', async () => {
    const uses = (await exportedGraph(report)).filter(({ type }) => type === 'USES_TYPE');
    expect(uses.map(({ src, dst }) => `${src} ${dst}`).sort()).toEqual([
      'shop.orders.Order.Line.price shop.Money',
      'shop.orders.Order.coupons ?::proto/shop/orders.proto::Coupon',
      'shop.orders.Order.lines shop.orders.Order.Line',
      'shop.orders.Orders.Fetch google.protobuf.Empty',
      'shop.orders.Orders.Fetch shop.orders.Order',
    ]);
    expect(reasonsOf(report)['proto/broken.proto']).toContain('the block at line 1 is never closed');
  });
});

test('a tree gives the same snapshot wherever its chunks are cut, and from the cache', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 24 }, (_, i) => {
      const next = (i * 7 + 1) % 24;
      return [`m${i}.proto`, `import "m${next}.proto";\nmessage M${i} { M${next} next = 1; }\nmessage Twin {}\n`];
    }),
  );
  const first = await digestFiles({ ...files, 'm9x.proto': '}', ...installed('protobuf', example) });
  expect((await exportedGraph(first)).filter(({ type }) => type === 'USES_TYPE')).toHaveLength(24);
  for (const size of [1, 3, 1_000_000]) {
    writeFiles(first.repo.dir, installed('protobuf', example, `[plugin_host]\nchunk_files = ${size}`));
    expect((await digestDir(first.repo.dir)).snapshot.sha256).toBe(first.snapshot.sha256);
  }
  first.repo.git('checkout', '.');
  const again = await digestDir(first.repo.dir, { store: first.store });
  expect(again.files.fromCache).toBe(25);
  expect(again.snapshot.sha256).toBe(first.snapshot.sha256);
});
