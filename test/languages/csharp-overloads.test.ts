import { test } from 'vitest';
import { check } from '../support/link.ts';

const withTypes = (body) =>
  check({
    'Types.cs':
      'namespace App; class Base {} class Sub : Base { public int N; public string S; } struct Val {} // @def type',
    'Main.cs': `namespace App;\n${body}\n`,
  });

test('ref, out and in', () =>
  withTypes(`class Main {
    void F(Val v) {} // @def value
    void F(in Val v) {} // @def readonly
    void G(out int n) {} // @def number
    void G(out string s) {} // @def text
    void H(Base b) {} // @def plain
    void H(out Sub s) {} // @def filled
    void M(Val v, Sub sub) {
      F(v); // @calls value
      F(in v); // @calls readonly
      G(out string s); // @calls text
      G(out sub.N); // @calls number
      H(sub); // @calls plain
      H(out var made); // @calls filled
      H(out _); // @calls filled
    } }`));

test('constraints and inference', () =>
  withTypes(`static class Main {
    static void F<T>(T t) where T : struct {} // @def struct
    static void F(object o) {} // @def object
    static void G<T>(T t) {} // @def any
    static void G<T>(List<T> all) {} // @def list
    static void H<T, R>(T t) {}
    static void H(object o) {} // @def inferable
    static void P<T>(T a, T b) {} // @def alike
    static void P(object a, object b) {} // @def unlike
    static void Q(List<Base> all) {}
    static void Q(IEnumerable<Base> all) {} // @def variant
    static void M(Sub sub, Val v, List<Sub> all) {
      F(v); // @calls struct
      F(sub); // @calls object
      F(null); // @calls object
      G(all); // @calls list
      G(sub); // @calls any
      H(sub); // @calls inferable
      P(sub, new Base()); // @calls type, alike
      P(sub, "x"); // @calls unlike
      Q(all); // @calls variant
    } }`));

test('what a lambda returns', () =>
  withTypes(`class Main {
    void F(Func<Sub, int> f) {} // @def number
    void F(Func<Sub, string> f) {} // @def text
    void Run(Action a) {} // @def action
    void Run(Func<Task> f) {} // @def task
    void Run<T>(Func<Task<T>> f) {} // @def result
    void Rest() {} // @def rest
    Task Wait() => null; // @def wait
    void M() {
      F(x => x.N + 1); // @calls number
      F(x => { var y = x; return y.S.Trim(); }); // @calls text
      F(x => Outside.Read(x)); // @calls none @unresolved
      Run(() => Rest()); // @calls action, rest
      Run(() => Wait()); // @calls task, wait
      Run(async () => await Wait()); // @calls task, wait
      Run(async () => { return 1; }); // @calls result
    } }`));

test('literals, spans, params and conversion operators', () =>
  withTypes(`class Name { public static implicit operator Name(string s) => null; }
  class Main {
    void F(byte b) {} // @def byte
    void F(long n) {} // @def long
    void G(Name n) {} // @def name
    void G(Base b) {} // @def base
    void H(params int[] all) {} // @def array
    void H(params ReadOnlySpan<int> all) {} // @def span
    void K(string s) {} // @def text
    void K(List<int> all) {} // @def list
    void L(int a, bool loud, string s) {} // @def named
    void M(int n, int[] all) {
      L(1, loud: true, "x"); // @calls named
      F(1); // @calls byte
      F(300); // @calls long
      F(-1); // @calls long
      F(n); // @calls long
      G("x"); // @calls name
      G(new Sub()); // @calls type, base
      H(1, 2); // @calls span
      H(all); // @calls array
      H(all.AsSpan()); // @calls span
      K([1]); // @calls list
    } }`));

test('private and protected overloads', () =>
  withTypes(`class Oven {
    public Oven(Base b) {} // @def open
    protected Oven(Sub s) {} // @def inherited
    public void F(Base b) {} // @def public
    protected void F(Sub s) {} // @def protected
    public void G(Base b) {} // @def wide
    void G(Sub s) {} // @def private
    class Door { void M(Oven o, Sub s) => o.G(s); } // @calls private
  }
  class Grill : Oven {
    Grill(Sub s) : base(s) {} // @calls inherited
    void M(Oven other, Grill own, Sub s) {
      F(s); // @calls protected
      own.F(s); // @calls protected
      other.F(s); // @calls public
      G(s); // @calls wide
      new Oven(s); // @calls open
    } }`));

test('an extension of a nearer namespace wins, and a receiver is not widened', () =>
  check({
    'Far.cs':
      'namespace Far; static class X { public static void Go(this string s) {} public static void Wide(this long n) {} }',
    'Main.cs': `using Far; namespace App;
    static class Y { public static void Go(this object o) {} } // @def near
    class Main { void M(int n) {
      "x".Go(); // @calls near
      n.Wide(); // @calls none
    } }`,
  }));
