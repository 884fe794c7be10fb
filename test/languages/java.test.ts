import { describe, expect, test } from 'vitest';
import { askText, digestFiles } from '../support/digest.ts';
import { check } from '../support/link.ts';
import { countedSites, pairs } from '../support/sites.ts';

const SHAPES = `package app;
interface Shape { void go(); } // @def shape
class A implements Shape { public void go() {} } // @def a
class B { void go() {} } // @def b
class C extends A { public void go() {} } // @def c`;
const withShapes = (body, imports = '') =>
  check({
    'app/Shapes.java': SHAPES,
    'app/Main.java': `package app; import java.util.*; ${imports}\nclass Main {\n${body}\n}`,
  });
const pom = (name, ...needs) =>
  `<project><groupId>g</groupId><artifactId>${name}</artifactId><dependencies>${needs.map((need) => `<dependency><groupId>g</groupId><artifactId>${need}</artifactId></dependency>`).join('')}</dependencies></project>`;

describe('names', () => {
  test('static, wildcard and qualified imports', () =>
    check({
      'u/Text.java': `package u; public class Text extends org.lib.Base {
        public static void trim() {} // @def trim
        public static final Text Shared = null;
        public void pad() {} // @def pad
        public static class Inner { public static void deep() {} } } // @def deep`,
      'app/Main.java': `package app; import static u.Text.trim; import static u.Text.Shared; import u.*;
        import static org.lib.Checks.verify;
        class Main { void m() {
          trim(); Shared.pad(); // @calls trim, pad
          Text.Inner.deep(); u.Text.trim(); // @calls deep, trim
          verify(); // @external org.lib.Checks.verify
          missing(); // @unresolved
        } }`,
    }));

  test('a module sees what it depends on, and main code sees no test code', () =>
    check({
      'one/pom.xml': pom('one'),
      'one/src/main/java/x/Clock.java': 'package x; public class Clock { public static void tick() {} } // @def one',
      'two/pom.xml': pom('two'),
      'two/src/main/java/x/Clock.java': 'package x; public class Clock { public static void tick() {} }',
      'app/pom.xml': pom('app', 'two-not', 'one'),
      'app/src/test/java/y/Fake.java': 'package y; class Fake { static void make() {} }',
      'app/src/main/java/y/App.java': `package y; import x.Clock; class App { void m() {
        Clock.tick(); // @calls one
        Fake.make(); // @calls none
      } }`,
    }));

  test('locals shadow fields only where they are in scope', () =>
    withShapes(`A x;
      void m(Object o) {
        x.go(); // @calls a
        { B x = null; x.go(); } // @calls b
        x.go(); // @calls a
        if (o instanceof B x) x.go(); // @calls b
        else x.go(); // @calls a
        if (!(o instanceof C x)) return;
        x.go(); // @calls c
      }`));
});

describe('receivers', () => {
  test('containers, loops, resources, generics and lambdas', () =>
    withShapes(`<T extends Shape> T pick(List<T> all) { // @def pick
        all.get(0).go(); // @calls shape
      }
      void m(List<A> as, Map<String, B> bs, C[] cs) {
        for (var a : as) a.go(); // @calls a
        for (var e : bs.entrySet()) e.getValue().go(); // @calls b
        cs[0].go(); // @calls c
        pick(as).go(); // @calls pick, a
        as.stream().map(a -> bs.get("")).forEach(b -> b.go()); // @calls b
        Optional.of(cs[0]).orElseThrow().go(); // @calls c
        try (A a = null) { a.go(); } // @calls a
        as.size(); // @external java.util.List.size
      }`));

  test('an outside type lends no edge to a namesake', () =>
    withShapes(`void m(org.lib.Thing t) {
        t.go(); // @external org.lib.Thing.go
        t.next().go(); // @calls none @unresolved
      }`));

  test('libraries that hand a type back', () =>
    withShapes(
      `interface Repo extends org.springframework.data.jpa.repository.JpaRepository<A, Long> {}
      void m(Repo repo, B b, reactor.core.publisher.Mono<C> c) {
        repo.findById(1L).orElseThrow().go(); // @calls a
        verify(b, times(1)).go(); // @calls b
        c.filter(x -> true).doOnNext(x -> x.go()); // @calls c
      }`,
      'import static org.mockito.Mockito.*;',
    ));

  test('records and enums', () =>
    withShapes(`record Pair(
        A left, // @def left
        B right) {}
      enum Kind { X; B b() { return null; } } // @def kind
      void m(Pair p, Object o) {
        p.left().go(); // @calls left, a
        if (o instanceof Pair(var l, var r)) r.go(); // @calls b
        Kind.valueOf("X").b().go(); // @calls kind, b
      }`));

  test('Lombok', () =>
    withShapes(
      `@Data @SuperBuilder static class Base { // @def base
        A first; } // @def first
      @Getter @SuperBuilder static class Order extends Base { // @def order
        B second; // @def second
        @Getter(AccessLevel.NONE) C third; }
      void m(Order o) {
        o.getFirst().go(); o.setFirst(null); // @calls first, a
        o.getThird(); o.setSecond(null); // @calls none
        Order.builder().first(null).second(null).build().getSecond().go(); // @calls order, first, second, b
      }`,
      'import lombok.*; import lombok.experimental.SuperBuilder;',
    ));
});

test('overloads', () =>
  withShapes(`void f(int x) {} // @def int
    void f(long x) {} // @def long
    void f(Object x) {} // @def object
    void f(Shape x) {} // @def shaped
    void f(String @Nullable ... x) {} // @def rest
    void g(org.lib.Day d, int n) {} // @def day
    void g(org.lib.Hour h, int n) {}
    void m(short s, Integer boxed, C c, org.lib.Day d) {
      f(s); // @calls int
      f(1L + s); // @calls long
      f(boxed); f("one"); // @calls object
      f(c); // @calls shaped
      f("a", "b"); // @calls rest
      g(d, d.count()); // @calls day
      f(d.count()); // @unresolved
    }`));

test('nodes and the edges that are no calls', async () => {
  const graph = await withShapes(`@interface Traced {}
    static int LIMIT;
    /** Runs it. */
    @Traced protected int run(B b) { Runnable r = b::go; return LIMIT + size(); } // @calls size
    int size() {} // @def size
    @org.junit.Test void works() {}`);
  const node = (key) => graph.nodes.find((each) => each.key === key).properties;
  expect(node('app.Main.run')).toMatchObject({
    signature: 'protected int run(B b)',
    doc_comment: 'Runs it.',
    visibility: 'protected',
    test_flag: false,
  });
  expect(node('app.Main.works').test_flag).toBe(true);
  expect(pairs(graph, 'ANNOTATED_BY')).toEqual(['app.Main.run app.Main.Traced', 'app.Main.works org.junit.Test']);
  expect(pairs(graph, 'USES_TYPE')).toContain('app.Main.run app.B');
  expect(pairs(graph, 'REFERENCES')).toEqual(['app.Main.run app.B.go', 'app.Main.run app.Main.LIMIT']);
  expect(pairs(graph, 'IMPLEMENTS')).toEqual(['app.A app.Shape']);
  expect(pairs(graph, 'OVERRIDES')).toEqual(['app.A.go app.Shape.go', 'app.C.go app.A.go']);
});

test('verbs recall a method and cross an interface', async () => {
  const report = await digestFiles({
    'app/Shapes.java': SHAPES,
    'app/Main.java': 'package app;\nclass Main {\n  void draw(Shape s) { s.go(); }\n}\n',
  });
  expect(await askText(report, 'recall', { name: 'Main.draw' })).toContain('void draw(Shape s) { s.go(); }');
  expect(await askText(report, 'impact', { name: 'app.A.go' })).toMatch(/Main\.draw/);
});

describe('every call is one site', () => {
  const CALLS = ['method_invocation', 'object_creation_expression', 'explicit_constructor_invocation'];
  const EVERYWHERE = `class K extends L { int a = f(), b[] = { f() }; static { f(); } { f(); }
    K() { this(f()); } K(int x) { f().super(f()); }
    interface I { int X = f(); default void m() { I.super.f(); } } record R(int x) { R { f(); } }
    Object m() { for (int i = f(); f(); f()) for (var x : f()) do f(); while (f());
      out: synchronized (f()) { assert f() : f(); throw f(); }
      try (var r = f(); A s = f()) { f().x = f()[f()]++; } catch (A | B e) { f(); } finally { f(); }
      switch (f()) { case 1: f(); default: f(); }
      var y = switch (f()) { case A a when f() -> f(); case 2 -> { yield f(); } default -> throw f(); };
      class Local { void m() { f().new Inner(f()) { int z = f(); }; } }
      return f() ? (A) f(() -> f(), f()::g) : new int[f()][-f()] instanceof A a && new A[] { f() }.length > f(); } }`;
  test.each([
    ['in every position', EVERYWHERE],
    ['around a syntax error', 'class K { void m() { f(1; g(); } void n() { h(); k(); } }'],
    ['in a long sum', `class K { int x = ${'f() + '.repeat(3000)}1; }`],
    ['in a long chain', `class K { K f() { return this${'.f()'.repeat(3000)}; } }`],
    ['in deep brackets', `class K { Object x = ${'f(() -> '.repeat(1500)}1${')'.repeat(1500)}; }`],
  ])('%s', (_name, text) => countedSites('K.java', text, 'java', ({ type }) => CALLS.includes(type)));
});

test('cyclic inheritance and imports end', () =>
  check({
    'a/A.java':
      'package a; import static b.B.*; public class A<T extends T> extends b.B { public void m() {} } // @def m',
    'b/B.java': `package b; import static a.A.*; public class B extends a.A { void n(B b) {
      b.m(); // @calls m
      missing(); // @unresolved
    } }`,
  }));
