import { beforeAll, describe, expect, test } from 'vitest';
import { edgeplane } from '../support/cli.ts';
import { askIn, attach, dependentsOf, storeOf } from './support.ts';

const npm = (name, more = {}) => JSON.stringify({ name, version: '1.0.0', ...more });
const pom = (artifact, version = undefined, scope = 'compile') =>
  `<project><groupId>com.shop</groupId><artifactId>${artifact}</artifactId><version>3.1.0</version><dependencies>${
    version
      ? `<dependency><groupId>com.shop</groupId><artifactId>money</artifactId><version>${version}</version><scope>${scope}</scope></dependency>`
      : ''
  }</dependencies></project>`;

describe('a TypeScript library with three consumers', () => {
  const source = {
    'src/index.ts': "export { Money, Cents } from './money';\nexport { round, unrelated } from './round';\n",
    'src/round.ts':
      'function half(n) { return n + 0.5; }\nexport function round(n) { return half(n); }\nexport function unrelated() {}\n',
    'src/money.ts': `import { round } from './round';
      export class Money {
        constructor(readonly n: number) { check(n); }
        rounded() { return round(this.n); }
      }
      export class Cents extends Money {}
      function check(n) {}`,
  };
  const library = { 'package.json': npm('@shop/money', { main: 'src/index.ts' }), ...source };
  let store;
  let before;

  beforeAll(async () => {
    store = await storeOf({ money: library });
    before = await askIn(store, 'money', 'impact', { name: 'half' }, 'text');
    await storeOf(
      {
        checkout: {
          'package.json': npm('checkout', { dependencies: { '@shop/money': '^3.1.0' } }),
          'src/cart.ts': `import { round, unrelated, Money, Cents } from '@shop/money';
            export function total(n) { return round(n); }
            export function other() { unrelated(); }
            export class Price extends Money { show() { return this.rounded(); } }
            export class Exact extends Money { rounded() { return 1; } }
            export function small(cents: Cents) { return cents.rounded(); }
            export function make() { return new Money(1); }
            export function loose(thing) { return thing.rounded(); }`,
        },
        reports: { 'package.json': npm('reports', { devDependencies: { '@shop/money': '2.9.4' } }) },
        legacy: {
          'package.json': npm('legacy', { dependencies: { '@shop/money': '*' }, workspaces: ['copy'] }),
          ...Object.fromEntries(Object.entries(library).map(([path, text]) => [`copy/${path}`, text])),
          'src/pay.ts': "import { round } from '@shop/money';\nexport function pay() { return round(1); }\n",
        },
      },
      { store },
    );
    await attach(store, 'money', 'checkout', 'reports');
  });

  test('without across, the answer is what it was before they were there', async () => {
    expect(await askIn(store, 'money', 'impact', { name: 'half' }, 'text')).toBe(before);
    expect(await askIn(store, 'money', 'impact', { name: 'half', across: false })).not.toHaveProperty('across');
  });

  test('the bare flag reads the attachments', async () => {
    const { stdout } = await edgeplane([
      'impact',
      'round.round',
      '--depth',
      '1',
      '--store',
      store,
      '--plane',
      'money',
      '--across',
    ]);
    expect(stdout).toContain(`across  money, checkout, reports
in checkout
  declares  @shop/money  ^3.1.0  [runtime]  package.json
  @shop/money.round  ← 1
    checkout/src/cart.total  Function  src/cart.ts:2-2  [CALLS]
`);
    expect(stdout).toContain('in reports\n  declares  @shop/money  2.9.4  [dev]  package.json\n');
  });

  test('all: subclasses reach a private helper, and a vendored copy is no dependent', async () => {
    const answer = await askIn(store, 'money', 'impact', { name: 'half', across: 'all' });
    expect(dependentsOf(answer)).toEqual([
      'checkout checkout/src/cart.total [CALLS]',
      'checkout checkout/src/cart.Price.show [CALLS]',
      'checkout checkout/src/cart.Exact.rounded [OVERRIDES]',
      'checkout checkout/src/cart.small [CALLS]',
    ]);
    expect(answer.across.totals).toEqual({ read: 3, holding: 1, declaring: 2, reaching: 1 });
    expect(answer.across.planes.at(-1)).toMatchObject({ plane: 'legacy', declares: [], dependents: [] });
    expect(answer.across.planes.at(-1).holds).toContain('@shop/money/src/round.half');
  });

  test('a constructor is reached by those who construct or extend, not by those who name the type', async () => {
    const answer = await askIn(store, 'money', 'impact', { name: 'check', depth: 1, across: true });
    expect(dependentsOf(answer).map((row) => row.split('cart.')[1])).toEqual([
      'Price [EXTENDS]',
      'Exact [EXTENDS]',
      'make [CALLS]',
    ]);
  });

  test("a consumer's unresolved uses of the name are a blind spot", async () => {
    const { notes } = await askIn(store, 'money', 'impact', { name: 'rounded', across: true });
    expect(notes).toContain('checkout also uses the name rounded at 1 unresolved site.');
  });

  test('a wrong value is named, and a plane that is gone too', async () => {
    await expect(askIn(store, 'money', 'impact', { name: 'half', across: 'some' })).rejects.toThrow(
      'across must be one of attached, all',
    );
    await attach(store, 'reports', 'gone');
    const { across, notes } = await askIn(store, 'reports', 'impact', { name: 'npm:reports', across: true });
    expect(across.unread).toEqual([{ plane: 'gone', reason: 'this store has no such plane' }]);
    expect(notes.join()).toContain('The plane gone could not be read');
  });
});

test('a Java library with three consumers', async () => {
  const money = `package com.shop.money;
    public class Money { public long round(long n) { return half(n); } private long half(long n) { return n; } public void other() {} }`;
  const path = 'src/main/java/com/shop/money/Money.java';
  const store = await storeOf({
    money: { 'pom.xml': pom('money'), [path]: money },
    checkout: {
      'pom.xml': pom('checkout', '3.1.0'),
      'Price.java': `package com.shop.checkout;
        import com.shop.money.Money;
        public class Price extends Money { long show() { return round(1); } void idle() { other(); } }`,
      'Cart.java': 'package com.shop.checkout;\nclass Cart { long total(Price price) { return price.round(2); } }',
    },
    reports: { 'pom.xml': pom('reports', '2.9.4', 'test') },
    legacy: {
      'pom.xml': pom('legacy'),
      [path]: money,
      'Pay.java': 'import com.shop.money.Money;\nclass Pay { long pay() { return new Money().round(1); } }',
    },
  });
  const answer = await askIn(store, 'money', 'impact', { name: 'half', across: 'all' });
  expect(dependentsOf(answer)).toEqual([
    'checkout com.shop.checkout.Cart.total [CALLS]',
    'checkout com.shop.checkout.Price.show [CALLS]',
  ]);
  expect(answer.across.planes.map(({ plane, declares, holds }) => [plane, declares[0]?.version, holds.length])).toEqual(
    [
      ['checkout', '3.1.0', 0],
      ['legacy', undefined, 2],
      ['reports', '2.9.4', 0],
    ],
  );
  expect(await askIn(store, 'money', 'impact', { name: 'half' })).not.toHaveProperty('across');
});

test.each([
  [
    'Python',
    {
      'pyproject.toml': '[project]\nname = "Shop_Money"\nversion = "3.1.0"\n',
      'src/money/__init__.py': 'from ._round import rounded, idle, Money\n',
      'src/money/_round.py':
        'def half(n):\n    return n\ndef rounded(n):\n    return half(n)\ndef idle():\n    pass\nclass Money:\n    def cut(self):\n        return half(1)\n',
    },
    {
      'requirements.txt': 'shop-money==3.1.0\n',
      'cart.py':
        'import money\nfrom money import Money\ndef total():\n    return money.rounded(1)\ndef method(m: Money):\n    return m.cut()\ndef other():\n    money.idle()\n',
    },
    ['cart.total', 'cart.method'],
  ],
  [
    'Go',
    {
      'go.mod': 'module example.com/money/v3\n',
      'round.go':
        'package money\nfunc half() {}\nfunc Round() { half() }\nfunc Idle() {}\ntype Money struct{}\nfunc (m *Money) Cut() { half() }\n',
    },
    {
      'go.mod': 'module example.com/cart\nrequire example.com/money/v3 v3.1.0\n',
      'cart.go':
        'package cart\nimport "example.com/money/v3"\nfunc Total() { money.Round() }\nfunc Method(m *money.Money) { m.Cut() }\nfunc Other() { money.Idle() }\n',
    },
    ['example.com/cart.Total', 'example.com/cart.Method'],
  ],
  [
    'Rust',
    {
      'Cargo.toml': '[package]\nname = "shop-money"\nversion = "3.1.0"\n',
      'src/lib.rs': 'mod inner;\npub use inner::{round, idle, Money};\n',
      'src/inner.rs':
        'fn half() {}\npub fn round() { half() }\npub fn idle() {}\npub struct Money;\nimpl Money { pub fn cut(&self) { half() } }\n',
    },
    {
      'Cargo.toml': '[package]\nname = "cart"\nversion = "1.0.0"\n[dependencies]\nshop-money = "3.1.0"\n',
      'src/lib.rs':
        'use shop_money::Money;\npub fn total() { shop_money::round() }\npub fn method(m: &Money) { m.cut() }\npub fn other() { shop_money::idle() }\n',
    },
    ['cart::total', 'cart::method'],
  ],
])('%s: a consumer writes the exported names', async (_, money, cart, callers) => {
  const answer = await askIn(await storeOf({ money, cart }), 'money', 'impact', { name: 'half', across: 'all' });
  expect(dependentsOf(answer)).toEqual(callers.map((key) => `cart ${key} [CALLS]`));
  expect(answer.across.planes[0].declares).toMatchObject([{ version: expect.stringContaining('3.1.0') }]);
});

test('PHP: a consumer reaches a library through Composer, and names are asked as PHP spells them', async () => {
  const store = await storeOf({
    money: {
      'composer.json': '{ "name": "shop/money" }',
      'src/Money.php': `<?php namespace Shop;
        function half() {}
        class Money {
          public $cents;
          function __construct() { half(); }
          function cents() { half(); }
          function idle() {}
        }`,
    },
    cart: {
      'composer.json': '{ "require": { "shop/money": "^3.1.0" } }',
      'cart.php': `<?php use Shop\\Money;
        function make() { return new Money; }
        function total(Money $money) { return $money->cents(); }
        function other(Money $money) { $money->idle(); }`,
    },
  });
  const answer = await askIn(store, 'money', 'impact', { name: '\\Shop\\half', across: 'all' });
  expect(dependentsOf(answer).sort()).toEqual(['cart make [CALLS]', 'cart total [CALLS]']);
  expect(answer.across.planes[0].declares).toMatchObject([{ version: '^3.1.0' }]);
  for (const name of ['Shop\\Money::idle', 'Money->idle', 'Money::idle()'])
    expect((await askIn(store, 'money', 'describe', { name })).symbol.key).toBe('Shop.Money.idle');
  expect((await askIn(store, 'money', 'describe', { name: 'Shop\\Money::$cents' })).symbol.label).toBe('Field');
  expect((await askIn(store, 'money', 'describe', { name: 'Shop\\Money::cents' })).symbol.label).toBe('Method');
});

test('a manifest counts with no source beside it, in every ecosystem', async () => {
  const store = await storeOf({
    bare: {
      'go.mod': 'module example.com/bare\n',
      'Cargo.toml': '[package]\nname = "bare"\n',
      'pyproject.toml': '[project]\nname = "bare"\n',
    },
  });
  for (const name of ['go:example.com/bare', 'cargo:bare', 'pypi:bare']) {
    expect((await askIn(store, 'bare', 'describe', { name })).symbol.label).toBe('Package');
  }
});
