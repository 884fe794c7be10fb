import { describe, expect, test } from 'vitest';
import cases from '../cases/calls.json';
import { callsOf, check, linkFiles } from '../support/link.ts';

const scriptCases = cases.filter(({ id }) => /^(?:ts|js|tsx)-/.test(id));

describe('acceptance cases, with the checker off', () => {
  test('all are here', () => expect(scriptCases).toHaveLength(13));
  test.each(scriptCases)('$id', async ({ files, calls, never }) => {
    const found = callsOf((await linkFiles(files)).graph).map(({ site, target }) => `${site} ${target}`);
    for (const { site, target } of calls) expect(found).toContain(`${site} ${target}`);
    for (const { site, target } of never) expect(found).not.toContain(`${site} ${target}`);
  });
});

const SHAPES = `export class Shape {
  area() {} // @def area
  copy(): this { return this; } // @def copy
}
export class Disc extends Shape { // @def Disc
  area() { super.area(); } // @def disc @calls area
}
export const isDisc = (x: Shape): x is Disc => true; // @def isDisc`;

describe('TypeScript', () => {
  test('types flow through containers, promises and closures', () =>
    check({
      'shapes.ts': SHAPES,
      'use.ts': `import { Disc, type Shape } from './shapes';
        export async function use(all: Disc[], named: Map<string, Shape>, table: Record<string, Disc>, late: Promise<Disc>) {
          all.forEach((x) => x.area()); // @calls disc @external Array.forEach
          for (const [, shape] of named) shape.area(); // @calls area
          Object.values(table).map((x) => x.copy())[0].area(); // @calls copy, disc
          table.anything.area(); // @calls disc
          late.then(({ area }) => area()); // @calls disc
          const [first] = await Promise.all([late]);
          first.area(); // @calls disc
          (await import('./shapes')).isDisc(first); // @calls isDisc
        }`,
    }));

  test('narrowing changes the target, until an assignment undoes it', () =>
    check({
      'shapes.ts': SHAPES,
      'use.ts': `import { Disc, isDisc, Shape } from './shapes';
        export function use(x: Shape, y: Shape, z: Shape) {
          if (x instanceof Disc) x.area(); // @calls disc
          else x.area(); // @calls area
          if (y instanceof Disc) { y = x; y.area(); } // @calls area
          if (z instanceof Disc) [x].map((z) => z.area()); // @calls area
          if (!isDisc(z)) return;
          z.area(); // @calls disc
        }`,
    }));

  test('nothing is bound through any, a parameter or a union of declarations', () =>
    check({
      'shapes.ts': SHAPES,
      'use.ts': `import { Disc, isDisc } from './shapes';
        class Field { area() {} }
        export function use(either: Disc | Field, loose: any, isDisc: () => void) {
          either.area(); // @unresolved
          loose.area(); // @unresolved
          (new Disc() as any).area(); // @calls Disc @unresolved
          isDisc(); // @unresolved
        }`,
    }));

  test('overloads are one node, and a call names the signature that it picks', async () => {
    const { nodes } = await check({
      'a.ts': `/** Reads it. */
        export function read(path: string): string; // @def byPath
        export function read(fd: number): string; // @def byNumber
        export function read(from: any) { return ''; }
        read('a'); // @calls byPath
        read(3); // @calls byNumber`,
    });
    const read = nodes.filter(({ properties }) => properties.name === 'read');
    expect(read).toMatchObject([{ key: 'a.read', properties: { line: 2, end_line: 4, doc_comment: 'Reads it.' } }]);
  });

  test('declarations merge', () =>
    check({
      'a.ts': `namespace make { export function other() {} } // @def other
        export function make() {} // @def make
        export interface Store { get(): void } // @def get
        export interface Store { put(): void } // @def put
        declare global { interface Window { store: Store } }
        type Both = Omit<Store, 'put'> & { put(): void }; // @def ownPut
        export function use(both: Both) {
          make(); make.other(); // @calls make, other
          window.store.get(); window.store.put(); window.store.drop(); // @calls get, put, drop
          both.get(); both.put(); // @calls get, ownPut
          window.fetch('/'); // @external fetch
        }`,
      'b.ts': `import './a';
        declare module './a' { interface Store { drop(): void } } // @def drop`,
    }));

  test('nodes, keys and the other edges', async () => {
    const { graph } = await linkFiles({
      'package.json': '{ "name": "shop" }',
      'src/cart/index.ts': `import { Service } from 'di';
        interface Priced { total(): number }
        export const Priced = 1;
        enum Unit { Cent }
        /** A cart. */
        @Service('cart')
        export class Cart implements Priced {
          constructor(private unit: Unit) {}
          total() { const local = Unit.Cent; const add = () => local; return [1].map(() => add())[0]; }
        }`,
      'src/cart.test.ts': 'function helper() {}',
    });
    const declared = graph.nodes.filter(({ properties }) => properties.file === 'src/cart/index.ts');
    expect(declared.map(({ key, label }) => `${label} ${key.replace('shop/src/', '')}`)).toEqual([
      'Module cart',
      'Interface cart.Priced(type)',
      'Method cart.Priced.total',
      'Variable cart.Priced',
      'Enum cart.Unit',
      'EnumMember cart.Unit.Cent',
      'Class cart.Cart',
      'Constructor cart.Cart.constructor',
      'Field cart.Cart.unit',
      'Method cart.Cart.total',
      'Function cart.Cart.total.add',
    ]);
    const properties = (key) => graph.nodes.find((node) => node.key === `shop/src/${key}`).properties;
    expect(properties('cart.Cart')).toMatchObject({ line: 6, doc_comment: 'A cart.', visibility: 'public' });
    expect(properties('cart.Cart').signature).toBe('export class Cart implements Priced');
    expect(properties('cart.Unit')).toMatchObject({ visibility: 'private', test_flag: false });
    expect(properties('cart.test.helper').test_flag).toBe(true);
    const edges = graph.edges.map(({ src, type, dst }) => `${src} ${type} ${dst}`.replaceAll('shop/src/cart.', ''));
    expect(edges).toEqual(
      expect.arrayContaining([
        'shop/src/cart IMPORTS di',
        'Cart ANNOTATED_BY di.Service',
        'Cart IMPLEMENTS Priced(type)',
        'Cart.total OVERRIDES Priced.total',
        'Cart.constructor USES_TYPE Unit',
        'Cart.total REFERENCES Unit.Cent',
      ]),
    );
  });
});

describe('JavaScript', () => {
  test('prototypes, constructor fields and every spelling of an export', () =>
    check({
      'base.js': `function Base() { this.log = new Log(); } // @def Base
        class Log { write() {} } // @def write
        Base.prototype.start = function () { this.log.write(); }; // @def start @calls write
        module.exports = Base;
        module.exports.version = () => 1; // @def version`,
      'child.js': `const Base = require('./base');
        function Child() { Base.call(this); } // @def Child @calls Base
        Object.setPrototypeOf(Child.prototype, Base.prototype);
        Object.assign(Child.prototype, { stop() { this.start(); } }); // @def stop @calls start
        exports.Child = Child;`,
      'app.js': `var app = exports = module.exports = {};
        app.init = function () { this.boot(); }; // @def init @calls boot
        app.boot = function boot() {}; // @def boot`,
      'main.mjs': `import app from './app.js';
        import { Child } from './child.js';
        import Base from './base.js';
        import path from 'path';
        new Child().stop(); // @calls Child, stop
        app.init(); Base.version(); // @calls init, version
        path.join('a'); // @external node:path.join`,
    }));

  test('a spread that cannot be seen may replace a method', () =>
    check({
      'a.js': `const defaults = { run() {} }; // @def run
        export function use(options) {
          ({ ...options, ...defaults }).run(); // @calls run
          ({ ...defaults, ...options }).run(); // @unresolved
          let state = {}; state = { ...state }; state.run(); // @unresolved
        }`,
    }));
});

describe('bad input', () => {
  test.each([
    ['an expression', 'export function broken() { const x = ; }'],
    ['an open bracket', 'export function broken( {'],
    ['an open string', "const broken = 'abc"],
    ['a merge conflict', '<<<<<<< HEAD\nconst a = 1;\n=======\nconst a = 2;\n>>>>>>> other'],
  ])('a syntax error in %s costs the broken statement only', async (_, broken) => {
    const text = `export function before() {}\n${broken}\nexport function after() { before(); }\n`;
    const { graph, parsed } = await linkFiles({ 'a.ts': text });
    expect(parsed[0].facts.partial).toMatch(/^syntax error at line [23]/);
    expect(callsOf(graph)).toMatchObject([{ site: `a.ts:${text.split('\n').length - 1}`, target: 'a.ts:1' }]);
  });

  test('nesting thousands deep keeps every call site', async () => {
    const { graph } = await linkFiles({
      'sum.ts': `function f() { return ''; } f()${' + f()'.repeat(2999)};`,
      'chain.ts': `class B { m(): B { return this; } } new B()${'.m()'.repeat(2999)};`,
      'ladder.ts': `function g() {} ${'if (g()) {} else '.repeat(2000)}{}`,
    });
    const calls = callsOf(graph);
    expect(calls).toHaveLength(8000);
    expect(calls.filter(({ target }) => target === 'unresolved')).toEqual([]);
  });

  test('cycles of barrels, aliases, bases and exports end', () =>
    check({
      'a.ts': `export * from './b'; export { loop } from './b'; export function real() {} // @def real`,
      'b.ts': `export * from './a'; export { loop } from './a';`,
      'c.js': `module.exports = require('./d');`,
      'd.js': `module.exports = require('./c');`,
      'use.ts': `import { real, missing, loop } from './b';
        import c from './c';
        type A = B & {}; type B = A & {}; class X extends Y {} class Y extends X {}
        real(); // @calls real
        missing(); loop(); c.x(); c(); // @calls none
        (null as A).m(); (null as X).m(); // @calls none`,
    }));
});

test("types pass through React's hooks, and its own names stay stand-ins", async () => {
  const graph = await check({
    'app.tsx': `import React, { createContext, useContext, useMemo, useRef, useState, type FC } from 'react';
      class Store { save() {} } // @def save
      interface Props { store: Store }
      const Typed = createContext<Store | null>(null);
      const Guessed = createContext({ save() {} });
      export const View: FC<Props> = ({ store }) => {
        store.save(); // @calls save
        useMemo(() => new Store(), []).save(); // @calls save
        React.useRef<Store>(null).current?.save(); // @calls save
        useContext(Typed)!.save(); // @calls save
        useContext(Guessed).save(); // @calls none
        const [made, setMade] = useState(() => new Store());
        made.save(); // @calls save
        setMade(made); // @external react.Dispatch
        React.useEffect(() => {});
      };
      export class Old extends React.Component<Props> {
        render() {
          this.props.store.save(); // @calls save
          this.setState({});
        }
      }`,
  });
  const standIns = graph.nodes.filter(({ extraLabels }) => extraLabels.includes('External')).map(({ key }) => key);
  expect(standIns).toEqual(
    expect.arrayContaining(['react', 'react.useRef', 'react.useEffect', 'react.Component.setState', 'react.FC']),
  );
});
