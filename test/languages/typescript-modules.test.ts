import { expect, test } from 'vitest';
import { npmManifest } from '../../builder/manifests/npm.ts';
import { check, linkFiles } from '../support/link.ts';

const json = JSON.stringify;
const defines = (name) => `export function run() {} // @def ${name}`;
const uses = (pairs) =>
  pairs.map(([from, marker], i) => `import { run as run${i} } from '${from}'; run${i}(); // ${marker}`).join('\n');

test('paths, baseUrl, extends and references', () =>
  check({
    'config/base.json': `{ // shared\n "compilerOptions": { "baseUrl": "../app", "paths": { "@/*": ["src/*"], "@/ui/*": ["kit/*"], }, }, }`,
    'app/tsconfig.json': json({ references: [{ path: './tsconfig.app.json' }] }),
    'app/tsconfig.app.json': json({ extends: ['../config/base', './tsconfig.app.json', 'absent/tsconfig'] }),
    'app/src/money/index.tsx': defines('money'),
    'app/src/ui/chip.ts': defines('shadowed'),
    'app/kit/chip.ts': defines('chip'),
    'app/src/use.ts': uses([
      ['@/money', '@calls money'],
      ['@/ui/chip', '@calls chip'],
      ['kit/chip', '@calls chip'],
      ['@/absent', '@unresolved'],
      ['./absent', '@unresolved'],
      ['@shop/money', '@external @shop/money.run'],
    ]),
  }));

const WORKSPACE = {
  'package.json': json({ workspaces: ['packages/*'] }),
  'packages/a/package.json': json({
    name: 'a',
    exports: { '.': { types: './dist/index.d.ts', import: './dist/esm/index.mjs' }, './x/*': './dist/parts/*.js' },
  }),
  'packages/a/src/index.ts': `export * from './deep'; export * as parts from './parts/one'; export { default } from './deep';`,
  'packages/a/src/deep.ts': `${defines('a')}\nexport default class Main { go() {} }\nfunction hidden() {}`,
  'packages/a/src/parts/one.ts': defines('one'),
  'packages/b/package.json': json({ name: 'b', main: 'compiled/main.js' }),
  'packages/b/tsconfig.json': json({ compilerOptions: { outDir: 'compiled', rootDir: 'code' } }),
  'packages/b/code/main.ts': defines('b'),
  'packages/old/package.json': json({ name: 'old', version: '3.0.0' }),
  'packages/old/index.js': defines('old'),
  'packages/web/package.json': json({
    name: 'web',
    dependencies: { old: '^2.0.0' },
    imports: { '#own/*': './src/*.js' },
  }),
  'packages/web/src/own.ts': defines('own'),
  'packages/web/src/use.ts': uses([
    ['a', '@calls a'],
    ['a/x/one', '@calls one'],
    ['b', '@calls b'],
    ['#own/own', '@calls own'],
    ['old', '@external old.run@external'],
  ]),
};

test('workspaces lead from uncommitted build output back to its source', () => check(WORKSPACE));

test('a package that only has the name of a dependency is not that dependency', () =>
  check({
    'package.json': json({ name: 'app', dependencies: { money: '^1.0.0' } }),
    'copies/money/package.json': json({ name: 'money', version: '1.0.0' }),
    'copies/money/index.js': defines('copy'),
    'use.js': uses([['money', '@external money.run@external']]),
  }));

test('declarations record the names that consumers write', async () => {
  const { graph } = await linkFiles(WORKSPACE);
  const names = (key) => graph.nodes.find((node) => node.key === key).properties.exported_as;
  expect(names('a/src/deep.run')).toEqual(['a.run']);
  expect(names('a/src/deep.Main.go')).toEqual(['a.go']);
  expect(names('a/src/parts/one.run')).toEqual(['a.parts.run', 'a/x/one.run']);
  expect(names('a/src/deep.hidden')).toBeUndefined();
});

test('a broken manifest or config is named, and the rest is linked', async () => {
  const { problems, graph } = await linkFiles({
    'package.json': '{\n"name": "shop",\n"main": }',
    'tsconfig.json': '{ "compilerOptions": { "paths": 3, "baseUrl": [] ',
    'a.ts': `import 'x'; export function f() {}`,
  });
  expect(problems.map(({ path }) => path)).toEqual(['package.json', 'tsconfig.json']);
  expect(problems[0].reason).toContain('invalid JSON at line 3');
  expect(graph.nodes.map(({ key }) => key)).toContain('shop/a.f');
});

test('package.json as a manifest', () => {
  const text = json({ name: 'a', dependencies: { cash: 'npm:@shop/money@^3' }, devDependencies: { b: '1' } }, null, 1);
  expect(npmManifest('package.json', text)).toMatchObject({
    name: 'a',
    version: null,
    dependencies: [
      { name: '@shop/money', version: '^3', scope: 'runtime', line: 4 },
      { name: 'b', version: '1', scope: 'dev', line: 7 },
    ],
  });
});

test.each([
  'const api = module.exports;\napi.f = function () {}; // @def f',
  'var api = exports;\nObject.assign(api, {\n f() {} }); // @def f',
  'const api = (module.exports = {});\napi.f = () => {}; // @def f',
  'var api = exports = module.exports = function () {};\napi.f = () => {}; // @def f',
  'exports = module.exports = function () {};\nexports.f = () => {}; // @def f',
  'module.exports = main;\nfunction main() {}\nmodule.exports.f = () => {}; // @def f',
  "exports['f'] = function () {}; // @def f",
  "module['exports'].f = function () {}; // @def f",
  'exports.g = exports.f = function () {}; // @def f',
  'exports.f = exports.g = function () {}; // @def f',
  "require('fs');\nthis.f = function () {}; // @def f",
  "Object.defineProperty(exports, 'f', { value: function () {} }); // @def f",
  "function g() {} // @def f\nObject.defineProperty(exports, 'f', { get: () => g });",
  "var o = require('./other');\nObject.defineProperty(exports, 'f', { get: function () { return o.f; } });",
  "Object.assign(module.exports, { g() {} }, require('./other'));",
  "__exportStar(require('./other'), exports);",
  "module.exports = { ...require('./other') };",
  'module.exports = Object.freeze({\n f() {} }); // @def f',
  'module.exports = Object.assign(function () {}, {\n f() {} }); // @def f',
  '(function (api) {\n api.f = function () {}; // @def f\n})(module.exports);',
  '(function (exports) {\n exports.f = function () {}; // @def f\n})(typeof exports === "undefined" ? (this.lib = {}) : exports);',
  'if (typeof module !== "undefined") {\n module.exports.f = function () {}; // @def f\n}',
])('CommonJS exports: %s', (lib) =>
  check({
    'other.js': 'exports.f = function () {}; // @def f',
    'lib.js': lib,
    'main.js': `const lib = require('./lib');
      const { f } = require('./lib');
      lib.f(); // @calls f
      f(); // @calls f`,
  }),
);
