import { describe, expect, test } from 'vitest';
import { readGoModules } from '../../builder/manifests/go-mod.ts';
import { treeOf } from '../../builder/source/tree.ts';
import { loadParser } from '../../builder/syntax/syntax.ts';
import { callsOf, check, linkFiles } from '../support/link.ts';

const SHAPES = `package app
type A struct{ Hook func() } // @def hook
func (A) Go() {} // @def a
type B struct{}
func (*B) Go() {} // @def b
`;
const app = (text) => ({ 'go.mod': 'module x.test/app', 'shapes.go': SHAPES, 'main.go': `package app\n${text}` });
const pairs = ({ edges }, type) =>
  edges.filter((edge) => edge.type === type).map(({ src, dst }) => `${src} ${dst}`.replaceAll('x.test/app.', ''));

describe('packages', () => {
  test('replace, vendor, dot imports and package names', () =>
    check({
      'svc/go.mod': 'module x.test/svc\nreplace x.test/tax => ../fork',
      'fork/go.mod': 'module x.test/tax',
      'fork/tax.go': 'package levy\nfunc Rate() {} // @def fork',
      'tax/go.mod': 'module x.test/tax',
      'tax/tax.go': 'package levy\nfunc Rate() {}',
      'svc/vendor/y.test/log/log.go': 'package log\nfunc Say() {} // @def say',
      'svc/main.go': `package main
import ("x.test/tax"; . "y.test/log"; "gopkg.in/yaml.v3"; "github.com/go-chi/chi/v5"; "x.test/svc/gone")
func main(r *chi.Mux) {
  levy.Rate() // @calls fork
  Say() // @calls say
  yaml.Marshal() // @external gopkg.in/yaml.v3.Marshal
  r.Get() // @external github.com/go-chi/chi/v5.Mux.Get
  gone.Run() // @unresolved
}`,
      'other/go.mod': 'module x.test/other',
      'other/main.go': 'package main\nimport levy "x.test/tax"\nfunc main() { levy.Rate() } // @unresolved',
    }));

  test('test files and test packages', async () => {
    const graph = await check({
      ...app('func use() { Exposed() } // @unresolved'),
      'export_test.go': 'package app\nfunc Exposed() {} // @def exposed',
      'app_test.go': 'package app_test\nimport "x.test/app"\nfunc TestIt() { app.Exposed() } // @calls exposed',
    });
    expect(graph.nodes.find(({ key }) => key === 'x.test/app_test.TestIt').properties.test_flag).toBe(true);
  });

  test('files split by build tags', async () => {
    const graph = await check({
      ...app('func use(a A) { open(); a.sync() } // @calls unix, sync'),
      'a_windows.go': 'package app\nfunc open() {} // @def windows\nfunc (A) sync() {}',
      'b.go': '//go:build !windows\n\npackage app\nfunc open() {} // @def unix\nfunc (A) sync() {} // @def sync',
      'c.go': '// +build windows,amd64\n\npackage app\nfunc other() { open() } // @calls windows',
      'gen.go': '//go:build ignore\n\npackage main\nfunc open() {}',
    });
    expect(pairs(graph, 'OVERRIDES')).toEqual(['open@a_windows.go open@b.go', 'A.sync@a_windows.go A.sync@b.go']);
  });
});

describe('receivers', () => {
  test('results, assertions, ranges, channels and closures', () =>
    check(
      app(`
type List []*B
func two() (A, *B) { return A{}, nil }
func use(x any, m map[A]List, c chan A, seq func(func(A, *B) bool), rest ...*B) {
  a, b := two()
  a.Go() // @calls a
  a.Hook() // @calls hook
  b.Go(); rest[0].Go(); append(rest, b)[1:][0].Go(); new(B).Go() // @calls b
  for k, list := range m {
    k.Go() // @calls a
    for _, item := range list { item.Go() } // @calls b
  }
  if list, ok := m[a]; ok { list[0].Go() } // @calls b
  for each := range c { each.Go() } // @calls a
  for _, each := range seq { each.Go() } // @calls b
  select { case got := <-c: got.Go() } // @calls a
  switch v := x.(type) {
  case A: v.Go() // @calls a
  case *B: v.Go() // @calls b
  default: v.Go() // @unresolved
  }
  { a := b; a.Go() } // @calls b
  func() A { return a }().Go() // @calls a
  for _, row := range []struct{ in *B }{{b}} { row.in.Go() } // @calls b
  f := a.Go
  f = b.Go
  f() // @unresolved
}`),
    ));

  test('generics', () =>
    check(
      app(`
type Goer interface{ Go() } // @def goer
type Box[T Goer] struct{ item T }
func (b Box[U]) Get() U { // @def get
  b.item.Go() // @calls goer
  return b.item
}
func First[S ~[]E, E any](s S) E { return s[0] } // @def first
func Zero[T any]() (t T) { return } // @def zero
var table []func(int)
func use(box Box[A], items []*B, i int) {
  box.Get().Go() // @calls get, a
  First(items).Go() // @calls first, b
  Zero[A]().Go() // @calls zero, a
  Zero[*B]().Go() // @calls zero, b
  table[i](1) // @calls none
}`),
    ));

  test('embedding, defined types and conversions', async () => {
    const graph = await check(
      app(`
import ("net/http"; "sync")
type Both struct{ A; B }
type Defined A
type Locked struct{ sync.Mutex; Inner }
type Served struct{ http.Server; Inner }
type Inner struct{ A }
func use(both Both, locked Locked, served Served, a A) {
  both.Go() // @unresolved
  Defined(a).Go() // @calls none
  Defined(a).Hook() // @calls hook
  locked.Go(); locked.Lock() // @calls a @external sync.Mutex.Lock
  served.Go() // @unresolved
  served.Close() // @external net/http.Server.Close
}`),
    );
    expect(pairs(graph, 'USES_TYPE')).toContain('use Defined');
  });
});

test('a type implements the interfaces whose methods it has', async () => {
  const { graph } = await linkFiles({
    ...app(`
import "io"
type Store interface { io.Closer; Put(*A, ...string) (B, error) }
type Getter[T any] interface { Get(T) T }
type Sealed interface { sealed() }
type Base struct{}
func (Base) Close() error { return nil }
type Disk struct{ Base }
func (*Disk) Put(a *A, tags ...string) (b B, err error) { return }
func (Disk) Get(A) A
type Wrong struct{ Base }
func (Wrong) Put(A, ...string) (B, error)
func (Wrong) Get(A) B`),
    'other/other.go': 'package other\ntype T struct{}\nfunc (T) sealed() {}',
  });
  const own = (type) => pairs(graph, type).filter((pair) => !pair.includes(' io.'));
  expect(own('IMPLEMENTS')).toEqual(['Disk Store', 'Disk Getter']);
  expect(own('OVERRIDES')).toEqual(['Disk.Put Store.Put', 'Disk.Get Getter.Get']);
  expect(pairs(graph, 'OVERRIDES')).toContain('Base.Close io.Closer.Close');
});

test('declarations and references', async () => {
  const { graph } = await linkFiles(
    app(`
const limit = 3 // not a doc

// Run runs it.
//go:noinline
func (b *B) Run(n int) error {
  local := A{Hook: b.Go}
  return use(local, limit)
}`),
  );
  expect(graph.nodes.find(({ key }) => key === 'x.test/app.B.Run').properties).toMatchObject({
    signature: 'func (b *B) Run(n int) error',
    doc_comment: 'Run runs it.',
    visibility: 'public',
    line: 7,
    end_line: 10,
  });
  expect(pairs(graph, 'REFERENCES')).toEqual(['B.Run A.Hook', 'B.Run B.Go', 'B.Run limit']);
  expect(pairs(graph, 'HAS_METHOD')).toContain('B B.Run');
});

describe('every call is one site', () => {
  const count = async (text) => {
    const nodes = [(await loadParser('go'))(text).root];
    for (const node of nodes) for (const child of node.children) nodes.push(child);
    return nodes.filter(({ type }) => type === 'call_expression').length;
  };
  test.each([
    [
      'in every position',
      `var x, _ [f()]int = f(), map[int]T{f(): {k: f()}}
func g() {
  f().x, f()[f()] = f()[f():f()], -f()
  if f(); f() { go f() } else if f() { defer func() { f() }() }
  for f(); f(); f().n++ { f() <- f(f()...) }
  for f().k = range f() {}
L: switch f(); f() { case f(): f() }
  switch f(); f().(type) { case T: f() }
  select { case <-f(): case v := <-f(): case f() <- 1: default: return f().(T), []byte(f()), make([]T, f()) }
}`,
    ],
    ['around a syntax error', 'func g() { f(; h() }\nfunc k() { f(); f() }'],
    ['in a long sum', `var x = ${'f() + '.repeat(3000)}1`],
    ['in a long chain', `func g() { x${'.f()'.repeat(3000)} }`],
    ['in deep blocks', `func g() { ${'if f() { '.repeat(2000)}${'}'.repeat(2000)} }`],
  ])('%s', async (_name, body) => {
    const text = `package app\n${body}\n`;
    const { graph } = await linkFiles({ 'main.go': text });
    expect(callsOf(graph).length).toBe(await count(text));
    expect(callsOf(graph).length).toBeGreaterThan(1);
  });
});

test('cyclic embedding and definitions end', () =>
  check(
    app(`type P struct{ *Q }
type Q struct{ *P; A }
type X Y
type Y X
type I interface{ I }
func use(p P, x X, i I) {
  p.Go() // @calls a
  x.Go(); i.Go(); p.Missing() // @calls none
}`),
  ));

test('go.mod gives dependencies, and a fault costs only its line', () => {
  const problems = [];
  const text =
    'module "x.test/app" // ours\r\nrequire (\r\n\ta.test/a v1.0.0\r\n\tb.test/b v0.1.0 // indirect\r\n\tc.test/c\r\n)\r\n';
  const [{ manifest }] = readGoModules(treeOf({ 'go.mod': text }), (problem) => problems.push(problem));
  expect(manifest).toMatchObject({
    name: 'x.test/app',
    dependencies: [
      { name: 'a.test/a', version: 'v1.0.0', scope: 'runtime', line: 3 },
      { name: 'b.test/b', version: 'v0.1.0', scope: 'indirect', line: 4 },
    ],
  });
  expect(problems).toEqual([{ path: 'go.mod', reason: 'not a module and a version at line 5' }]);
});

test('new with a value, and generic methods', async () => {
  const files = {
    'go.mod': 'module x.test/app\n',
    'a.go': `package app
type A struct{ b B }
func (A) Go() {} // @def a
type B struct{}
func (B) Go() {} // @def b
type As []A
func (As) Go() {}
type Box[T any] struct{ held T }
var usual B
func makeA(s string) A { return A{} } // @def make
func (x Box[T]) Map[R any](f func(T) R) Box[R] { // @def map
  makeA("").Go() // @calls make, a
  return Box[R]{f(x.held)}
}
func use(a A, all As, i int) {
  new(makeA(")")).Go() // @calls make, a
  new(A{}).Go() // @calls a
  new(a.b).Go() // @calls b
  new(usual).Go() // @calls b
  new(all[i]).Go() // @calls a
  new(all[0]).Go() // @calls a
  (*new([]B{{}}))[0].Go() // @calls b
  (*new([]B))[0].Go() // @calls b
  new(Box[A]).held.Go() // @calls a
  _, _ = new(i * 2), new(func() { a.Go() }) // @calls a
  Box[A]{}.Map(func(a A) B { return a.b }).held.Go() // @calls map, b
}`,
  };
  const { edges } = await check(files);
  expect(edges.filter(({ dst }) => dst === 'x.test/app.usual').map(({ type }) => type)).not.toContain('USES_TYPE');
  expect(edges).toContainEqual(expect.objectContaining({ type: 'REFERENCES', dst: 'x.test/app.usual' }));
  expect((await linkFiles(files)).parsed.map(({ facts }) => facts.partial)).toEqual([undefined]);
});
