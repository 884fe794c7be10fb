import { expect, test } from 'vitest';
import { check, linkFiles } from '../support/link.ts';

const SHAPES = `namespace App;
public class A { public bool Go() => true; public B Next; } // @def a
public class B { public bool Go() => true; } // @def b`;

/** Checks the markers, and that the file was parsed whole. */
async function checkWhole(body) {
  const files = { 'Shapes.cs': SHAPES, 'Main.cs': `namespace App;\n${body}\n` };
  expect((await linkFiles(files)).parsed.flatMap(({ facts }) => facts.partial ?? [])).toEqual([]);
  return check(files);
}

test('extension blocks: methods, properties, static members and type parameters', () =>
  checkWhole(`static class More {
    extension(A a) {
      public B Other => a.Next;
      public bool Twice() => a.Go(); // @def twice @calls a
      public bool Go() => false;
    }
    extension(A) {
      public static B Make() => new(); // @def make
      public static B Usual => new();
    }
    extension<T>(List<T> all) where T : class {
      public T Head => all[0];
      public R Pick<R>(Func<T, R> f) => f(all[0]); // @def pick
    }
    extension(string text) { public static A Blank() => new(); } // @def blank
    static void M(A a, B b, List<A> all, List<int> numbers) {
      a.Twice(); // @calls twice
      More.Twice(a); // @calls twice
      a.Go(); // @calls a
      a.Other.Go(); // @calls b
      b.Other.Go(); // @calls none
      A.Make().Go(); // @calls make, b
      a.Make(); // @calls none
      A.Usual.Go(); // @calls b
      all.Head.Go(); // @calls a
      all.Pick(x => x.Next).Go(); // @calls pick, b
      numbers.Pick(x => x); // @calls none
      string.Blank().Go(); // @calls blank, a
    } }`));

test('field, conditional assignment, collections, patterns, queries and anonymous types', () =>
  checkWhole(`record Pair(A One, B Two);
  partial class Main {
    A Held { get => field.Go() ? field : null; set; } // @calls a
    partial B Late { get; }
    partial B Late { get => new(); }
    delegate bool Try(A a, out B b);
    void Take(Try attempt) {} // @def take
    void Rest<T>(params ReadOnlySpan<A> all) where T : allows ref struct { all[0].Go(); } // @calls a
    void M(A a, A[] all, object any, bool async) {
      a?.Next = a.Go() ? null : null; // @calls a
      Late.Go(); // @calls b
      Take((x, out y) => x.Go()); // @calls a, take
      bool[] flags = [async, a.Next.Go(), .. all.Select(x => x.Go())]; // @calls a, b
      if (all is [var first, .. var rest]) first.Next.Go(); // @calls b
      if (any is App.Pair(var one, _)) one.Go(); // @calls a
      foreach (var each in from x in all group x.Next by x into g select g.First()) each.Go(); // @calls b
      all.Select(x => new { x, Then = x.Next }).First().Then.Go(); // @calls b
      ref var alias = ref all[0];
      alias.Go(); // @calls a
    } }`));

test('a call goes to the branch of an #if that is built today, and the other overrides it', async () => {
  const { edges } = await checkWhole(`class Main {
#if NETSTANDARD2_0 || !NET6_0_OR_GREATER
    void Run(int n) {}
#else
    void Run(int n) {} // @def modern
#endif
    void M(A a, B b)
#if DEBUG
      => a.Go(); // @calls a
#else
      => b.Go(); // @calls b
#endif
    void N() => Run(1); // @calls modern
  }`);
  expect(edges.filter(({ type }) => type === 'OVERRIDES')).toHaveLength(1);
});

test('an #if that splits a declaration costs only its other branches, and that is said', async () => {
  const files = {
    'Shapes.cs': SHAPES,
    'Main.cs': `namespace App; class Main {
#if NETFRAMEWORK
    void M(A x) {
#else
    void M(B x) {
#endif
      x.Go(); // @calls b
#if NETFRAMEWORK
      default(A).Go(); // @calls a
#endif
    } }`,
  };
  await check(files);
  expect((await linkFiles(files)).parsed[0].facts.partial).toBe('a branch of an #if is not read, at line 3');
});

test('?. and ?[] bind tighter than an operator, a cast or an await before them', () =>
  checkWhole(`struct S { public bool Go() => true; } // @def s
  class Main { async Task M(A a, B b, S? s, List<B> all, Task<A> later, bool c) {
    _ = c == b?.Go(); // @calls b
    _ = (A)b?.Go(); // @calls b
    _ = !s?.Go(); // @calls s
    _ = a ?? a?.Next?.Go(); // @calls b
    _ = c && all?[0].Go(); // @calls b
    _ = (await later)?.Go(); // @calls a
    _ = a is A && b?.Go() == true; // @calls b
    _ = a is null || b.Go(); // @calls b
    _ = new int?[2] { c ?.5 : 1, null };
  } }`));

test('top-level statements under an #if see the locals before them', () =>
  check({
    'Shapes.cs': SHAPES,
    'Program.cs': `using App;
var a = new A();
#if DEBUG
var b = a.Next;
a.Go(); // @calls a
#endif
b.Go(); // @calls b`,
  }));

test('an overloaded operator need not give its own type, and ?? gives the wider one', () =>
  checkWhole(`class V { public static A operator -(V v) => null; public bool Go() => true; }
  class C : A { public new bool Go() => true; }
  class Main { void M(V v, A a, C c) {
    (-v).Go(); // @calls none @unresolved
    (c ?? a).Go(); // @calls a
    (a ?? c).Go(); // @calls a
  } }`));
