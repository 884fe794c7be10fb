import { describe, expect, test } from 'vitest';
import { loadParser } from '../../builder/syntax/syntax.ts';
import { callsOf, check, linkFiles } from '../support/link.ts';

const SHAPES = `
class A:  # @def A
    def go(self): ...  # @def a
class B:  # @def B
    def go(self): ...  # @def b
class C(A):
    def go(self): ...  # @def c
`;
const withShapes = (text) => check({ 'shapes.py': SHAPES, 'main.py': `from shapes import A, B, C\n${text}` });
const pairs = ({ edges }, type) => edges.filter((edge) => edge.type === type).map(({ src, dst }) => `${src} ${dst}`);

describe('modules', () => {
  test('re-exports, __all__ and wildcards', async () => {
    const graph = await check({
      'pkg/__init__.py':
        'from .one import *\nfrom .two import *\nfrom . import three\nfrom .three import deep as alias',
      'pkg/one.py': "__all__ = ['f']\n__all__ += ['g']\ndef f(): ...  # @def f\ndef g(): ...\ndef hidden(): ...",
      'pkg/two.py': 'def g(): ...  # @def g\ndef _private(): ...',
      'pkg/three.py': 'def deep(): ...  # @def deep',
      'main.py': `import pkg
pkg.f(); pkg.g()  # @calls f, g
pkg.alias(); pkg.three.deep()  # @calls deep
pkg.hidden(); pkg._private()  # @calls none`,
    });
    const exported = (key) => graph.nodes.find((node) => node.key === key).properties.exported_as;
    expect([exported('pkg.one.f'), exported('pkg.three.deep')]).toEqual([['pkg.f'], ['pkg.alias']]);
  });

  test('several roots, and a namespace package across them', () =>
    check({
      'a/pyproject.toml': '[project]\nname = "a"',
      'a/src/acme/tax/__init__.py': 'def rate(): ...  # @def rate',
      'b/pyproject.toml': '[tool.poetry]\nname = "b"\npackages = [{ include = "acme", from = "lib" }]',
      'b/lib/acme/cart.py': `from acme.tax import rate
from acme import cloud
rate()  # @calls rate
cloud.put()  # @external acme.cloud.put`,
      'one/manage.py': 'from app import run\nrun()  # @calls one',
      'one/app/__init__.py': 'def run(): ...  # @def one',
      'two/manage.py': 'from app import run\nrun()  # @calls two',
      'two/app/__init__.py': 'def run(): ...  # @def two',
      'tool.py': 'from app import run\nrun()  # @unresolved',
    }));

  test('a neighbour does not stand in for a library', () =>
    check({
      'requirements.txt': 'requests',
      'app/routes/requests.py': 'def get(): ...',
      'app/routes/json.py': 'def loads(): ...',
      'app/routes/celery.py': 'from celery import Celery\nCelery().task()  # @external celery.Celery.task',
      'app/routes/users.py': 'import json, requests\nrequests.get(json.loads())  # @calls none @external requests.get',
    }));

  test('fallback imports and main blocks do not hide the real name', () =>
    check({
      'lib.py': `def f(): ...  # @def f
try:
    from fast import g
except ImportError:
    g = None
if __name__ == '__main__':
    from other import f`,
      'fast.py': 'def g(): ...  # @def g',
      'main.py': 'from lib import f, g\nf(g())  # @calls f, g',
    }));
});

describe('locals', () => {
  test('a use sees the assignments that reach it', () =>
    withShapes(`
def f(flag, items):
    x = A()
    x.go()  # @calls a
    x = B()
    x.go()  # @calls b
    if flag:
        x = A()
        return x.go()  # @calls a
    x.go()  # @calls b
    for _ in items:
        x.go()  # @unresolved
        x = A()
    y = None
    try:
        y = A()
        y = B()
    except ValueError:
        y.go()  # @unresolved
    else:
        y.go()  # @calls b
    if z := B():
        z.go()  # @calls b
    def later():
        x.go()  # @unresolved
        z.go()  # @calls b
s = A()
s.go()  # @calls a
s = B()
s.go()  # @calls b
def g():
    s.go()  # @unresolved`));

  test('a closure that rebinds a name is seen from outside', () =>
    withShapes(`
shared = None
def start():
    global shared
    shared = A()
def f():
    x = A()
    def swap():
        nonlocal x
        x = B()
    swap()
    x.go()  # @unresolved
    shared.go()  # @calls a`));

  test('isinstance and match narrow', () =>
    withShapes(`
def f(x, y: A | B, z: A):
    if isinstance(x, A):
        x.go()  # @calls a
    elif isinstance(x.part, B) and x.part.go():  # @calls b
        pass
    x.go()  # @unresolved
    if isinstance(z, C):
        z.go()  # @calls c
    z.go()  # @calls a
    match x:
        case B() as found:
            found.go()  # @calls b
        case A():
            x.go()  # @calls a
    if isinstance(y, A):
        return
    y.go()  # @calls b`));

  test('a class body is no scope for its methods', () =>
    check({
      'main.py': `
def helper(): ...  # @def outer
class K:
    def helper(self): ...  # @def inner
    made = helper(None)  # @calls inner
    def run(self):
        helper()  # @calls outer`,
    }));
});

describe('types', () => {
  test('annotations, aliases and containers', () =>
    withShapes(`
import typing as t
from collections.abc import Callable, Mapping
Maybe = t.Optional[A]
type Many[T] = list[T]
def f(a: "t.Optional[A]", b: Maybe, c: Many[B], d: Mapping[str, tuple[A, B]], e: type[B], g: Callable[[], A], *rest: B):
    a.go(), b.go()  # @calls a
    c[0].go(), e().go(), rest[1].go()  # @calls b
    g().go()  # @calls a
    for key, (first, second) in d.items():
        second.go()  # @calls b
    for i, item in enumerate(c[1:]):
        item.go()  # @calls b
    sorted(c, key=lambda each: each.go())  # @calls b
    [p.go() for p, _ in d.values()]  # @calls a
    {'k': A()}['k'].go()  # @calls A, a
    t.cast(B, a).go()  # @calls b`));

  test('generics and Self', () =>
    withShapes(`
from typing import Generic, Self, TypeVar
T = TypeVar('T')
Bound = TypeVar('Bound', bound=A)
class Box(Generic[T]):
    def __init__(self, item: T):  # @def init
        self.item = item
    def same(self) -> Self: ...  # @def same
    @classmethod
    def make(cls):  # @def make
        return cls(None)
class Crate(Box[B]):
    def own(self): ...  # @def own
def first(items: list[T]) -> T: ...  # @def first
def f(crate: Crate, bounded: Bound):
    Box(A()).item.go()  # @calls init, A, a
    crate.item.go()  # @calls b
    crate.same().own()  # @calls same, own
    Crate.make().own()  # @calls make, own
    first([B()]).go()  # @calls first, B, b
    bounded.go()  # @calls a`));

  test('fields, properties and records', () =>
    withShapes(`
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple
class Pair(NamedTuple):
    left: A
    right: B
class Colour(Enum):
    RED = 1
    def mix(self): ...  # @def mix
@dataclass
class Holder:
    items: list[A] = field(default_factory=list)
    def open(self):
        self.late = B()
    @property
    def made(self):
        return self.late
    @made.setter
    def made(self, value): ...
def f(holder: Holder, pair: Pair):
    holder.items.pop().go()  # @calls a
    holder.made.go()  # @calls b
    _, right = pair
    right.go(), pair[1].go()  # @calls b
    Colour.RED.mix()  # @calls mix`));

  test('with, await, generators and except', () =>
    withShapes(`
from contextlib import asynccontextmanager
class Failure(Exception):
    def explain(self): ...  # @def explain
class Door:
    def __enter__(self):
        return B()
@asynccontextmanager
async def opened():
    yield A()
async def fetch() -> B: ...
def each():
    yield A()
async def f():
    with Door() as b:
        b.go()  # @calls b
    async with opened() as a:
        a.go()  # @calls a
    pending = fetch()
    pending.go()  # @calls none
    (await pending).go()  # @calls b
    for item in each():
        item.go()  # @calls a
    try:
        pass
    except Failure as error:
        error.explain()  # @calls explain`));

  test('an overload is chosen by its arguments', () =>
    withShapes(`
from typing import overload
@overload
def pick(x: str) -> A: ...  # @def text
@overload
def pick(x: int) -> B: ...  # @def number
def pick(x): ...
pick('').go()  # @calls text, a
pick(1).go()  # @calls number, b
def f(unknown):
    pick(unknown).go()  # @unresolved
from typing import Callable, Protocol
class Maker[T](Protocol):
    def make(self) -> T: ...
@overload
def build[T](maker: Maker[T]) -> T: ...  # @def build
@overload
def build[T](maker: Callable[[], T]) -> T: ...
def build(maker): ...
build(B).go()  # @calls build, b`));

  test('defaults and the standard wrappers', () =>
    withShapes(`
import itertools, weakref
from contextvars import ContextVar
from typing import Generator
current: ContextVar[A] = ContextVar('current')
def f(table: dict[str, A], items: list[B], key, other: B) -> Generator[A, B, None]:
    table.get(key).go(), table.pop(key, None).go(), current.get().go()  # @calls a
    table.get(key, other).go()  # @unresolved
    table.get(key, key).go()  # @unresolved
    next(iter(items)).go(), max(items, key=key).go(), weakref.ref(other)().go()  # @calls b
    for _, right in itertools.product(table, items):
        right.go()  # @calls b
    (yield).go()  # @calls b`));

  test('metaclasses, decorators that replace, inherited annotations and test mixins', () =>
    withShapes(`
import unittest
class Meta(type):
    def make(cls): ...  # @def make
class Base(metaclass=Meta):
    def take(self, item: B): ...
class Sub(Base):
    def take(self, item):
        item.go()  # @calls b
def command(f) -> A: ...
@command
def run(): ...
class Case(unittest.TestCase, B):
    def test(self, sub: Sub):
        Sub.make()  # @calls make
        sub.make()  # @unresolved
        run.go()  # @calls a
        self.go()  # @calls b
        self.assertTrue(1)  # @external unittest.TestCase.assertTrue`));

  test('a base outside the tree may hide a later one', () =>
    withShapes(`
import abc, vendor
class Mixed(vendor.View, A): ...
class Own(abc.ABC, A): ...
class Plain(vendor.View): ...
def f(mixed: Mixed, own: Own, plain: Plain):
    mixed.go()  # @unresolved
    own.go()  # @calls a
    plain.get()  # @external vendor.View.get`));
});

test('pytest fixtures give edges and types', async () => {
  const graph = await check({
    'shapes.py': SHAPES,
    'tests/conftest.py': `import pytest
from shapes import A
@pytest.fixture
def thing():
    yield A()
@pytest.fixture(autouse=True)
def always(): ...`,
    'tests/inner/conftest.py': `from pytest import fixture
from shapes import B
@fixture(name='thing')
def other(thing):
    thing.go()  # @calls a
    return B()`,
    'tests/inner/test_it.py': `import pytest
def test_near(thing):
    thing.go()  # @calls b
@pytest.mark.parametrize('thing', [1])
def test_given(thing):
    thing.go()  # @unresolved
def helper(thing):
    thing.go()  # @unresolved`,
  });
  expect(
    pairs(graph, 'REFERENCES')
      .filter((pair) => pair.startsWith('tests.inner.test_it.test_near'))
      .sort(),
  ).toEqual([
    'tests.inner.test_it.test_near tests.conftest.always',
    'tests.inner.test_it.test_near tests.inner.conftest.other',
  ]);
});

test('declarations and the other kinds of edge', async () => {
  const { graph } = await linkFiles({
    'shapes.py': SHAPES,
    'main.py': `from shapes import A, B
LIMIT = 3
def traced(f): return f
class D(A):
    @traced
    def _run(self, b: "B",
             n=1) -> None:
        """Runs it."""
        local = LIMIT
        return local
    def go(self): ...`,
  });
  expect(graph.nodes.find(({ key }) => key === 'main.D._run').properties).toMatchObject({
    line: 5,
    end_line: 10,
    signature: 'def _run(self, b: "B", n=1) -> None',
    doc_comment: 'Runs it.',
    visibility: 'private',
    test_flag: false,
  });
  expect(pairs(graph, 'ANNOTATED_BY')).toEqual(['main.D._run main.traced']);
  expect(pairs(graph, 'USES_TYPE')).toEqual(['main.D._run shapes.B']);
  expect(pairs(graph, 'REFERENCES')).toEqual(['main.D._run main.LIMIT']);
  expect(pairs(graph, 'EXTENDS')).toContain('main.D shapes.A');
  expect(pairs(graph, 'OVERRIDES')).toContain('main.D.go shapes.A.go');
  expect(pairs(graph, 'IMPORTS')).toEqual(['main shapes', 'main shapes.A', 'main shapes.B']);
});

describe('every call is one site', () => {
  const count = async (text) => {
    const nodes = [(await loadParser('python'))(text).root];
    for (const node of nodes) for (const child of node.children) nodes.push(child);
    return nodes.filter(({ type }) => type === 'call').length;
  };
  const EVERYWHERE = `
from typing import *
T = TypeVar('T', bound=f())
Alias = Annotated[int, f(), Literal[f()]]
@f(f())
class K(f(), List[f()], metaclass=f()):
    x: f() = f()
    async def m(self: f(), a=f(), *b: f(), **c: f()) -> f():
        f().y = f()[f():f()] = z = f(*f().a, *g.h(), **f(), k=lambda p=f(): f())
        type(f()).w += f'{f()!r:{f()}}' f'{f()}'
        async with f() as g[f()], (f()): del f().x
        for f().q in f(): yield from {f(): f() for _ in f() if f()}
        else: assert f(), f()
        try: raise f() from f()
        except f() as e: print({f(), *f()}, {**f(), f(): 1}, f() if f() else not f())
        finally: await f()()
        match f():
            case K(x=1) if f(): f(_ for _ in f())
        while (n := f()) < f() or f(): return '%s' % f(), '{}'.format(f())
`;
  test.each([
    ['in every position', EVERYWHERE],
    ['around a syntax error', 'def f(:\n    g(1)\nclass K:\n    def m(self): h(,)\nk()\n'],
    ['in a long sum', `x = ${'f() + '.repeat(3000)}1`],
    ['in a long chain', `def g(x):\n    x${'.f()'.repeat(3000)}`],
    ['in deep brackets', `x = ${'f([lambda: '.repeat(1500)}1${'])'.repeat(1500)}`],
  ])('%s', async (_name, text) => {
    const { graph } = await linkFiles({ 'main.py': text });
    expect(callsOf(graph).length).toBe(await count(text));
    expect(callsOf(graph).length).toBeGreaterThan(1);
  });
});

test('cyclic imports and inheritance end', () =>
  check({
    'a.py':
      'from b import *\nfrom b import B, x\nclass A(B):  # @def A\n    def m(self): ...  # @def m\nx()  # @calls none',
    'b.py': 'from a import *\nfrom a import A, x\nclass B(A): ...\nA().m()  # @calls A, m\nmissing()  # @unresolved',
  }));

describe("pytest's import roots", () => {
  const service = (config, text) => ({
    [`a/mailer/${config}`]: text,
    'a/mailer/__init__.py': 'def top(): pass # @def top',
    'a/mailer/mailer.py': 'def build(): pass # @def build',
    'a/mailer/send.py': 'from mailer import build\nbuild() # @calls build',
    'a/mailer/cli.py': 'from mailer.mailer import build\nbuild() # @calls build',
    'a/mailer/tests/__init__.py': '',
    'a/mailer/tests/test_a.py': 'from mailer import mailer, top\nmailer.build(top()) # @calls build, top',
    'a/mailer/checks/test_b.py': 'from mailer.mailer import build\nbuild() # @calls build',
  });
  test('a root that is itself a package', () =>
    check(service('pyproject.toml', '[tool.pytest.ini_options]\npythonpath = ["."]')));

  test.each([
    ['pyproject.toml', '[tool.pytest.ini_options]\npythonpath = "other lib"'],
    ['pytest.toml', '[pytest]\npythonpath = ["lib"]'],
    ['pytest.ini', '[pytest]\r\npythonpath = other lib\r\n'],
    ['tox.ini', '[tox]\nenvlist = py\n[pytest]\npythonpath =\n  lib'],
  ])('each project gets the roots of its own %s', (config, text) => {
    const project = (name) => ({
      [`${name}/${config}`]: text,
      [`${name}/lib/main.py`]: `def run(): pass # @def ${name}`,
      [`${name}/tests/test_main.py`]: `from main import run\nrun() # @calls ${name}`,
    });
    return check({ ...project('one'), ...project('two') });
  });
});
