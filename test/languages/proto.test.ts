import { expect, test } from 'vitest';
import { check, linkFiles } from '../support/link.ts';

const SHOP = `syntax = "proto3";
package shop.v1;
import "common/all.proto";
import "google/protobuf/empty.proto";
option go_package = "example.com/shop;shop";
// Keeps carts.
service Carts {
  rpc Watch(stream Cart.Line) // @types line
    returns (google.protobuf.Empty) { option deprecated = true; }
}
message Cart {
  message Line { // @def line
    common.Money price = 1 [(rule) = { min: 1 }, json_name = "a;b}"]; // @types money
  }
  reserved 2, 3;
  oneof payer { string user = 4; State state = 5; } // @types state
  map<string, Line> lines = 6; // @types line
  .common.Hidden hidden = 7; // @types none
}
enum State { // @def state
  option allow_alias = true;
  OPEN = 0;
}`;

const FILES = {
  'proto/shop.proto': SHOP,
  'proto/common/all.proto': 'syntax = "proto3";\nimport public "common/money.proto";\nimport "common/hidden.proto";',
  'proto/common/money.proto': 'syntax = "proto3"; package common;\nmessage Money {} // @def money',
  'proto/common/hidden.proto': 'syntax = "proto3"; package common;\nmessage Hidden {}',
  'other/common/money.proto': 'syntax = "proto3"; package common;\nmessage Money {}',
};

const outline = ({ nodes }) =>
  nodes
    .filter(({ key }) => key.startsWith('proto/shop.proto::'))
    .map(({ key, label, properties }) => `${label} ${key.split('::')[1]} ${properties.line}-${properties.end_line}`)
    .sort();

test('a .proto’s declarations have lines, and its types are bound through imports', async () => {
  const graph = await check(FILES);
  expect(outline(graph)).toEqual([
    'Enum shop.v1.State 20-23',
    'EnumMember shop.v1.State.OPEN 22-22',
    'Field shop.v1.Cart.Line.price 13-13',
    'Field shop.v1.Cart.hidden 18-18',
    'Field shop.v1.Cart.lines 17-17',
    'Field shop.v1.Cart.state 16-16',
    'Field shop.v1.Cart.user 16-16',
    'Message shop.v1.Cart 11-19',
    'Message shop.v1.Cart.Line 12-14',
    'Method shop.v1.Carts.Watch 8-9',
    'Namespace shop.v1 2-23',
    'Service shop.v1.Carts 7-10',
  ]);
  const windows = await linkFiles({ ...FILES, 'proto/shop.proto': SHOP.replaceAll('\n', '\r\n') });
  expect(outline(windows.graph)).toEqual(outline(graph));
});

test('a broken .proto says where', async () => {
  const { parsed } = await linkFiles({ 'a.proto': 'syntax = "proto3";\nmessage A {\n  string = ;\n}' });
  expect(parsed[0].facts.partial).toBe('syntax error at line 3');
});
