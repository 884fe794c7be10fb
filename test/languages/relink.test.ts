// Linking from what the last digest kept must give the graph that linking from nothing gives.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { edited, relink } from '../support/relink.ts';

/** In each project an edit alters the edges of the file `user`, which it does not touch. `bystander` has nothing to do with it. */
const PROJECTS = {
  python: {
    'shop/__init__.py': 'from .carts import open_cart\n',
    'shop/base.py':
      'class Item:\n    def price(self): pass\nclass Gift:\n    def price(self): pass\nclass Box:\n    def __getitem__(self, at): return Item()\n    def size(self): pass\nclass Bag:\n    def size(self): pass\n',
    'shop/carts.py':
      'from .base import Bag, Box, Gift, Item\nclass Cart(Box):\n    def best(self):\n        found = Item()\n        return found\ndef open_cart():\n    print("open")\n    return Cart()\n',
    'shop/tools.py':
      'from typing import overload\n@overload\ndef wrap(a: int): ...\n@overload\ndef wrap(a: str): ...\ndef wrap(a): pass\n',
    'shop/middle.py': 'from shop import open_cart\ndef first():\n    return open_cart()[0]\n',
    'user.py':
      'from shop import open_cart\nfrom shop.middle import first\nfrom shop.tools import *\nclass Mine(open_cart().__class__):\n    def clear(self): pass\nopen_cart().best().price()\nopen_cart().size()\nfirst().price()\nwrap(1)\ntidy()\ndef show(x): return x.colour\n',
    'bystander.py': 'def alone(): return alone()\n',
  },
  pytest: {
    'app.py': 'class A:\n    def go(self): pass\nclass B:\n    def go(self): pass\ndef make(): return A()\n',
    'conftest.py': 'import pytest\nfrom app import B, make\n@pytest.fixture\ndef thing(): return make()\n',
    'tests/conftest.py': 'import pytest\nfrom app import B\n',
    'tests/test_user.py': 'def test_it(thing, other):\n    thing.go()\n    other.go()\n',
    'bystander.py': 'def alone(): return alone()\n',
  },
  fixtures: {
    'app.py': 'class A:\n    def go(self): pass\nclass B:\n    def go(self): pass\n',
    'stores.py': 'import pytest\nfrom app import A, B\n@pytest.fixture(name="db")\ndef _db(): return A()\n',
    'conftest.py': 'from stores import _db as store\n',
    'tests/test_user_db.py': 'def test_it(db): db.go()\n',
    'bystander.py': 'def alone(): return alone()\n',
  },
  django: {
    'zoo/pens.py': 'from django.db import models\nclass Pen(models.Model):\n    size = models.IntegerField()\n',
    'zoo/goats.py':
      "from django.db import models\nfrom zoo.pens import Pen\nclass Goat(models.Model):\n    pen = models.ForeignKey(Pen, related_name='goats')\n    def feed(self): pass\n",
    'zoo/views.py': 'from zoo.pens import Pen\ndef pen(): return Pen.objects.get()\ndef size(): return pen().size\n',
    'user.py': 'from zoo.pens import Pen\nPen().goats.first().feed()\n',
    'bystander.py': 'def alone(): return alone()\n',
  },
  typescript: {
    'kinds.ts': 'export class A { go() {} }\nexport class B { go() {} }\nexport interface Options { size: number }\n',
    'make.ts':
      "import { A, B } from './kinds';\nexport const made = { one: () => new A() };\nexport function typed(): A { return new A(); }\n",
    'index.ts': "export * from './make';\nexport * from './kinds';\n",
    'old.js': 'function Pen() {}\nPen.prototype.open = function () {};\nmodule.exports = { Pen };\n',
    'pad.ts': "import { A, B } from './kinds';\nexport default class Pad { constructor(use: (it: A) => void) {} }\n",
    'pad-user.ts': "import Pad from './pad';\nnew Pad((it) => it.go());\n",
    'more.js': "const { Pen } = require('./old');\n",
    'user.ts':
      "import { made, typed, type Options } from './index';\nimport { Pen } from './old';\nimport { late } from './late';\nmade.one().go();\ntyped().go();\nconst options: Options = { size: 1 };\nnew Pen().shut();\nlate();\nshared();\n",
    'bystander.ts': 'export function alone() { alone(); }\n',
  },
  java: {
    'a/Till.java':
      'package a;\npublic class Till {\n  public Till add(Object item) { return this; }\n  public void close() {}\n}\n',
    'a/Safe.java': 'package a;\npublic class Safe {\n  public void close() {}\n}\n',
    'a/Shop.java': 'package a;\npublic class Shop {\n  public static Till till() { return null; }\n}\n',
    'a/User.java':
      'package a;\nclass User {\n  void run() {\n    Shop.till().close();\n    new Till().add("x");\n    new Bank();\n    Newish.of();\n  }\n}\n',
    'a/Bystander.java': 'package a;\nclass Bystander {\n  void alone() { alone(); }\n}\n',
  },
  go: {
    'go.mod': 'module example.com/shop\n',
    'till/till.go':
      'package till\ntype Till struct{ Lock }\ntype Lock struct{}\nfunc (Lock) Close() {}\nfunc New() *Till { return nil }\n',
    'till/more.go': 'package till\nfunc other() {}\n',
    'user.go': 'package main\nimport "example.com/shop/till"\nfunc main() { till.New().Close() }\n',
    'bystander.go': 'package main\nfunc alone() { alone() }\n',
  },
  ruby: {
    'till.rb': 'class Till\n  def close; end\nend\n',
    'user.rb': 'Till.new.close\n',
    'bystander.py': 'def alone(): pass\n',
  },
};

/** The project, what is edited, the file with its old and new text, and whether the whole family is linked. */
const EDITS = [
  ['python', 'a local that is returned', 'shop/carts.py', 'found = Item()', 'found = Gift()'],
  ['python', 'a result behind a re-export', 'shop/carts.py', 'return Cart()', 'return Bag()'],
  ['python', 'a base', 'shop/carts.py', 'Cart(Box)', 'Cart(Bag)'],
  ['python', 'a method that no site names', 'shop/base.py', 'return Item()', 'return Gift()'],
  ['python', 'an override', 'shop/carts.py', '    def best', '    def size(self): pass\n    def best'],
  [
    'python',
    'a name that a wildcard brings',
    'shop/tools.py',
    'def wrap(a): pass',
    'def wrap(a): pass\ndef tidy(): pass',
  ],
  ['python', 'the line of an overload', 'shop/tools.py', 'from typing', '\nfrom typing'],
  ['python', 'a namesake of an unbound read', 'shop/base.py', 'class Bag:', 'class Bag:\n    colour = 1'],
  ['python', 'a twin that takes a key', 'shop/base.py', 'class Gift:', 'class Item:\n    pass\nclass Gift:'],
  ['python', '__all__', 'shop/tools.py', 'from typing', '__all__ = []\nfrom typing', 'whole'],
  ['python', 'a package that hides a module', 'shop/middle/__init__.py', '', 'def first(): pass', 'whole'],
  ['pytest', "a fixture's value", 'app.py', 'return A()', 'return B()'],
  [
    'pytest',
    'a nearer fixture',
    'tests/conftest.py',
    'import B\n',
    'import B\n@pytest.fixture\ndef thing(): return B()\n',
  ],
  [
    'pytest',
    'an automatic fixture',
    'tests/conftest.py',
    'import B\n',
    'import B\n@pytest.fixture(autouse=True)\ndef db(): pass\n',
  ],
  ['pytest', 'a renamed fixture', 'conftest.py', '@pytest.fixture', '@pytest.fixture(name="other")', 'whole'],
  [
    'fixtures',
    'a renamed fixture that is imported under a third name',
    'stores.py',
    'return A()',
    'return B()',
    'whole',
  ],
  ['django', 'the name of a reverse relation', 'zoo/goats.py', "'goats'", "'herd'", 'whole'],
  ['django', 'a model behind a reverse relation', 'zoo/goats.py', 'def feed', 'def milk', 'whole'],
  ['typescript', 'a closure in an object', 'make.ts', '() => new A()', '() => new B()'],
  ['typescript', 'the constructor of a default export', 'pad.ts', 'it: A', 'it: B'],
  ['typescript', 'a declared result', 'make.ts', 'typed(): A', 'typed(): B'],
  ['typescript', 'the member that a key sets', 'kinds.ts', 'size:', 'width:'],
  ['typescript', 'a prototype in another file', 'more.js', ';\n', ';\nPen.prototype.shut = function () {};\n'],
  ['typescript', 'a file that was missing', 'late.ts', '', 'export function late() {}', 'whole'],
  ['typescript', 'a global', 'global.d.ts', '', 'declare function shared(): void;', 'whole'],
  ['java', 'a declared result', 'a/Shop.java', 'static Till', 'static Safe'],
  [
    'java',
    'a better overload',
    'a/Till.java',
    '  public void close',
    '  public Till add(String name) { return this; }\n  public void close',
  ],
  ['java', 'a new class of the package', 'a/Bank.java', '', 'package a;\nclass Bank {}\n'],
  [
    'java',
    "another file's import from java.lang",
    'a/Safe.java',
    'package a;',
    'package a;\nimport java.lang.Newish;',
    'whole',
  ],
  ['go', 'a method in another file', 'till/more.go', 'func other', 'func (*Till) Close() {}\nfunc other'],
  ['go', 'an embedded type', 'till/till.go', 'struct{ Lock }', 'struct{}'],
  ['ruby', 'a method', 'till.rb', 'def close', 'def shut', 'whole'],
];

const edgesOfUser = ({ graph }) => graph.filter((line) => /^\{"src":"[^"]*(?:user|main)/i.test(line));
const linkedIn = ({ relinked }) => relinked.reduce((count, { linked }) => count + linked, 0);

test.for(EDITS)('%s: %s', async ([project, , path, from, to, whole]) => {
  const files = PROJECTS[project];
  const changed = { ...files, [path]: (files[path] ?? '').replace(from, to) };
  const before = await relink(files);
  const [after, fresh] = [await relink(changed, before), await relink(changed)];
  expect(edgesOfUser(fresh)).not.toEqual(edgesOfUser(before));
  expect(after.graph).toEqual(fresh.graph);
  expect(after.relinked.some(({ why }) => why)).toBe(!!whole);
  if (!whole) expect(linkedIn(after)).toBeLessThan(linkedIn(fresh));
  expect((await relink(files, after)).graph).toEqual(before.graph);
});

test.for([
  ['python', 'a moved line', 'shop/carts.py', 'class Cart', '\n\nclass Cart'],
  ['python', 'a new function', 'shop/base.py', 'class Item', 'def unheard(): pass\nclass Item'],
  ['python', 'a statement that gives no value', 'shop/carts.py', 'print("open")', 'Gift().price()'],
  ['python', 'a new import', 'shop/middle.py', 'def first', 'from shop.base import Item\ndef first'],
  ['python', 'a new file', 'shop/new.py', '', 'from shop import open_cart\nopen_cart()\n'],
  ['typescript', 'the body of a typed function', 'make.ts', '{ return new A(); }', '{ return made.one(); }'],
  ['java', 'a new method', 'a/Till.java', '  public void close', '  void count() {}\n  public void close'],
  ['go', 'a new function', 'till/more.go', 'func other', 'func more() {}\nfunc other'],
])('%s: %s is linked alone', async ([project, , path, from, to]) => {
  const files = PROJECTS[project];
  const changed = { ...files, [path]: (files[path] ?? '').replace(from, to) };
  const after = await relink(changed, await relink(files));
  expect(linkedIn(after)).toBe(1);
  expect(after.graph).toEqual((await relink(changed)).graph);
});

test('a family that a change leaves alone keeps its edges, and a changed manifest links all of its own', async () => {
  const files = { ...PROJECTS.ruby, ...PROJECTS.go };
  const changed = { ...files, 'go.mod': 'module example.com/store\n' };
  const after = await relink(changed, await relink(files));
  expect(after.relinked.filter(({ linked }) => linked)).toEqual([
    { family: 'go', files: 4, linked: 4, why: 'go.mod has changed, which bears on all of them' },
  ]);
  expect(after.graph).toEqual((await relink(changed)).graph);
});

test("a compiler's answer is taken anew when a file that only it follows has changed", async () => {
  const files = {
    'kinds.ts': 'export class A { go() {} }\nexport class B { go() {} }\n',
    'pick.ts':
      "import type { A, B } from './kinds';\ntype Kind = 'a';\nexport declare function pick(): Kind extends 'a' ? A : B;\n",
    'user.ts': "import { pick } from './pick';\npick().go();\n",
  };
  const changed = { ...files, 'pick.ts': files['pick.ts'].replace("= 'a'", "= 'b'") };
  const before = await relink(files, undefined, true);
  const again = await relink(files, before, true);
  expect([linkedIn(again), again.graph]).toEqual([0, before.graph]);
  expect(edgesOfUser(before).at(-1)).toMatch(/A\.go.*checker/);
  expect(edgesOfUser(await relink(changed, again, true)).at(-1)).toMatch(/B\.go.*checker/);
});

test('a module at the root that imports its own name does not decide what that name means to the others', async () => {
  const { graph } = await relink({
    'celery.py': 'import celery\ndef task(): pass\n',
    'user.py': 'from celery import task\ntask()\n',
  });
  expect(graph.filter((line) => line.includes('"CALLS"'))).toEqual([expect.stringContaining('"dst":"celery.task"')]);
  expect(graph.filter((line) => line.includes('"src":"celery","dst":"celery@external"'))).toHaveLength(1);
});

test("an anonymous class of an outside interface does not make that a class in another file's ancestry", async () => {
  const { graph } = await relink({
    'p/A.java':
      'package p;\nimport ext.Listener;\nclass A {\n  Object it = new Listener() { void on() { off(); } };\n}\n',
    'p/Known.java': 'package p;\ninterface Known { default void foo() {} }\n',
    'p/Z.java': 'package p;\nimport ext.Listener;\nclass Z implements Listener, Known { void go() { foo(); } }\n',
  });
  expect(graph.filter((line) => line.startsWith('{"src":"p.Z.go"'))).toEqual([
    expect.stringContaining('"dst":"p.Known.foo"'),
  ]);
});

test('a Go file that no build includes is linked alike whichever file asks first', async () => {
  const never = '//go:build linux && !linux\n\npackage x\n';
  const files = {
    'go.mod': 'module x\n',
    'c.go': `${never}func C() { D() }\n`,
    'd.go': `${never}func D() { C() }\n`,
    'e.go': 'package x\n',
  };
  const changed = { ...files, 'd.go': `${files['d.go']}// A comment.\n` };
  expect((await relink(changed, await relink(files))).graph).toEqual((await relink(changed)).graph);
});

describe('random edits, one after another', () => {
  test.for(Object.keys(PROJECTS))('%s', async (project) => {
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed: 19, numRuns: 400 });
    const below = (bound) => numbers.pop() % Math.max(bound, 1);
    let files = PROJECTS[project];
    let [last, partial] = [await relink(files), 0];
    for (let step = 0; step < 24; step++) {
      files = step % 4 === 3 ? PROJECTS[project] : edited(files, last.nodes, below);
      const fresh = await relink(files);
      last = await relink(files, last);
      expect(last.graph).toEqual(fresh.graph);
      if (linkedIn(last) < linkedIn(fresh)) partial++;
    }
    expect(partial).toBeGreaterThan(5);
  });
});
