import { expect, test } from 'vitest';
import { linkFiles } from '../support/link.ts';

/** Each declaration as `key label lines`, and its properties by key. Keys are given without the file's path. */
async function outlineOf(path, text) {
  const { graph, parsed } = await linkFiles({ [path]: text });
  expect(parsed[0].facts.partial).toBeUndefined();
  const nodes = graph.nodes.slice(1).map((node) => ({ ...node, key: node.key.replace(`${path}::`, '') }));
  const rows = nodes.map(({ key, label, properties: { line, end_line } }) => `${key} ${label} ${line}-${end_line}`);
  return { rows, of: Object.fromEntries(nodes.map(({ key, properties }) => [key, properties])), graph };
}

const SWIFT = `// A licence.

/// Holds items.
/// Ünïcode 🛒.
@MainActor
public final class Cart {
  private var count = 0, total = 0 // No doc.
  var isEmpty: Bool { let n = count; return n == 0 }
#if DEBUG
  init(raw: String = #"a"#) {}
#endif
  func add(_ item: Item) { if #available(iOS 14, *) { done(.success(())) } }
  func add(_ item: Item, times n: Int) {}
  static func == (a: Cart, b: Cart) -> Bool { true }
}
extension Cart { func clear() {} }
extension Shop.Till { enum State { case open, shut } }
protocol Priced { func price() -> Int }
`;

test('Swift: members, overloads, extensions and conditional code', async () => {
  const { rows, of, graph } = await outlineOf('Cart.swift', SWIFT);
  expect(rows).toEqual([
    'Cart Class 5-15',
    'Cart.count Field 7-7',
    'Cart.total Field 7-7',
    'Cart.isEmpty Property 8-8',
    'Cart.init Constructor 10-10',
    'Cart.add(_:) Method 12-12',
    'Cart.add(_:times:) Method 13-13',
    'Cart.== Method 14-14',
    'Cart.clear Method 16-16',
    'Shop.Till.State Enum 17-17',
    'Shop.Till.State.open EnumMember 17-17',
    'Shop.Till.State.shut EnumMember 17-17',
    'Priced Interface 18-18',
    'Priced.price Method 18-18',
  ]);
  expect(of.Cart).toMatchObject({ doc_comment: 'Holds items.\nÜnïcode 🛒.', visibility: 'public' });
  expect(of['Cart.isEmpty']).toMatchObject({ signature: 'var isEmpty: Bool', doc_comment: undefined });
  const held = { src: 'Cart.swift::Cart', dst: 'Cart.swift::Cart.clear', type: 'HAS_METHOD' };
  expect(graph.edges).toContainEqual(expect.objectContaining(held));
  const crlf = await outlineOf('Cart.swift', SWIFT.replaceAll('\n', '\r\n'));
  expect(crlf.of).toEqual(of);
});

test('Scala: packages, companions, and both syntaxes', async () => {
  const { rows, of } = await outlineOf(
    'Cart.scala',
    `package shop
package carts
/** Holds
  * items. */
case class Cart(id: Int) {
  def add(n: Int): Cart = { val local = 1; this }
  private def add(s: String, n: Int) = this
  test("x") { val hidden = 1 }
}
object Cart:
  val empty = Cart(0)

enum State { case Open }
`,
  );
  expect(rows).toEqual([
    'shop.carts.Cart Class 5-9',
    'shop.carts.Cart.id Field 5-5',
    'shop.carts.Cart.add(Int) Method 6-6',
    'shop.carts.Cart.add(String,Int) Method 7-7',
    'shop.carts.Cart(object) Class 10-11',
    'shop.carts.Cart.empty Field 11-11',
    'shop.carts.State Enum 13-13',
    'shop.carts.State.Open EnumMember 13-13',
  ]);
  expect(of['shop.carts.Cart'].doc_comment).toBe('Holds\nitems.');
  expect(of['shop.carts.Cart.add(Int)'].signature).toBe('def add(n: Int): Cart');
});

test('Dart: a span holds the annotations and the body', async () => {
  const { rows, of } = await outlineOf(
    'cart.dart',
    `library;
sealed class Cart {
  final int _id;
  Cart.empty() : _id = 0;
  /// The total.
  @override
  int get total {
    int inner() => 1;
    return 0;
  }
  set total(int v) {}
  int operator [](int i) => i;
}
const limit = 3;
Future<void> main() async {
}
`,
  );
  expect(rows).toEqual([
    'Cart Class 2-13',
    'Cart._id Field 3-3',
    'Cart.empty Constructor 4-4',
    'Cart.total Method 6-10',
    'Cart.total(set) Method 11-11',
    'Cart.[] Method 12-12',
    'limit Variable 14-14',
    'main Function 15-16',
  ]);
  expect(of['Cart.total']).toMatchObject({ signature: 'int get total', doc_comment: 'The total.' });
  expect(of['Cart._id'].visibility).toBe('private');
});

test('Elixir: clauses are one function, and arities are several', async () => {
  const { rows, of } = await outlineOf(
    'cart.ex',
    `defmodule Shop.Cart do
  @moduledoc """
  Holds items.
  """
  @type t :: list
  @doc "Adds one."
  @spec add(t) :: t
  def add([]), do: []
  def add(cart) when is_list(cart) do
    cart
  end
  defp add(cart, n), do: cart
  defmodule Item do
    defmacro new, do: 1
  end
end
`,
  );
  expect(rows).toEqual([
    'Shop.Cart Module 1-16',
    'Shop.Cart.t TypeAlias 5-5',
    'Shop.Cart.add(1) Function 6-11',
    'Shop.Cart.add(2) Function 12-12',
    'Shop.Cart.Item Module 13-15',
    'Shop.Cart.Item.new Macro 14-14',
  ]);
  expect([of['Shop.Cart'].doc_comment, of['Shop.Cart.add(1)'].doc_comment]).toEqual(['Holds items.', 'Adds one.']);
  expect(of['Shop.Cart.add(2)']).toMatchObject({ signature: 'defp add(cart, n)', visibility: 'private' });
});

test('Lua and shell: functions, however they are written', async () => {
  const lua = await outlineOf(
    'cart.lua',
    `local json = require("json")
local Cart = { new = function() end }
--- Adds one.
function Cart:add(item)
  local n = 1
  each({ done = function() end })
end
Cart.util.sum = function(a) end
local function helper() end
`,
  );
  expect(lua.rows).toEqual([
    'Cart Variable 2-2',
    'Cart.new Function 2-2',
    'Cart.add Method 4-7',
    'Cart.util.sum Function 8-8',
    'helper Function 9-9',
  ]);
  expect(lua.of['Cart.add']).toMatchObject({ signature: 'function Cart:add(item)', doc_comment: 'Adds one.' });
  const shell = await outlineOf(
    'run.sh',
    '#!/bin/sh\n# Ships it.\nship() {\n  cat <<END\nfake() { :; }\nEND\n}\nA=1\nfunction log::warn { :; }\n',
  );
  expect(shell.rows).toEqual(['ship Function 3-7', 'log::warn Function 9-9']);
  expect(shell.of.ship.doc_comment).toBe('Ships it.');
});

test.each([
  [
    'PostgreSQL',
    `-- People.
CREATE TABLE IF NOT EXISTS public."users" (
  dir text DEFAULT 'C:\\', -- it's; so
  id int
);
COPY users (dir) FROM stdin;
it's
CREATE TABLE fake (a int);
\\.
CREATE INDEX ON users (id); create unique index by_id on users (id);
/* CREATE TABLE gone (a int); */
CREATE OR REPLACE FUNCTION touch() RETURNS trigger AS $f$
BEGIN CREATE TABLE inner_one (a int); END;
$f$ LANGUAGE plpgsql;
CREATE TABLE \${prefix}x (a int);`,
    ['public.users Table 2-5', 'by_id Index 10-10', 'touch Function 12-14'],
  ],
  [
    'MySQL',
    `CREATE TABLE \`a\` (id int) ENGINE=InnoDB;
INSERT INTO \`a\` VALUES ('it\\'s; CREATE TABLE fake (a int);');
# Don't.
DELIMITER $$
CREATE DEFINER=\`root\`@\`%\` PROCEDURE p()
BEGIN
  IF 1 THEN SELECT 1; END IF;
END$$
DELIMITER //
CREATE FUNCTION f() RETURNS int
RETURN 1 //
DELIMITER ;
CREATE VIEW v AS SELECT 1;`,
    ['a Table 1-1', 'p Function 5-8', 'f Function 10-11', 'v View 13-13'],
  ],
  [
    'SQLite and T-SQL',
    `BEGIN;
CREATE TRIGGER t AFTER INSERT ON a BEGIN
  SELECT CASE WHEN 1 THEN 2 END;
END;
CREATE TABLE [dbo].[Order Lines] (id int)
GO
CREATE PROCEDURE dbo.p AS
  SELECT * FROM
  #rows
GO
CREATE TABLE b (id int)
CREATE TABLE c (id int)`,
    ['t Trigger 2-4', 'dbo.Order Lines Table 5-5', 'dbo.p Function 7-9', 'b Table 11-11', 'c Table 12-12'],
  ],
])('SQL: %s', async (_, text, rows) => {
  expect((await outlineOf('a.sql', text)).rows).toEqual(rows);
  expect((await outlineOf('a.sql', text.replaceAll('\n', '\r\n'))).rows).toEqual(rows);
});

test('test files are marked by the conventions of their language', async () => {
  const tests = ['AppTests/A.swift', 'src/test/A.scala', 'a_test.dart', 'a_test.exs', 'spec/a.lua', 'tests/a.sh'];
  const others = ['Sources/Contests.swift', 'src/main/A.scala', 'lib/a.dart', 'lib/a.ex', 'a.lua', 'a.sql'];
  const { graph } = await linkFiles(Object.fromEntries([...tests, ...others].map((path) => [path, '\n'])));
  const marked = graph.nodes.filter(({ properties }) => properties.test_flag).map(({ key }) => key);
  expect(marked.sort()).toEqual(tests.sort());
});
