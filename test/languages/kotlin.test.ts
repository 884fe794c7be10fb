import { describe, expect, test } from 'vitest';
import { askText, digestFiles } from '../support/digest.ts';
import { check, linkFiles } from '../support/link.ts';

const SHAPES = `package app
interface Shape { fun go() } // @def shape
open class A : Shape { override fun go() {} } // @def a
class B { fun go() {} } // @def b`;
const withShapes = (body) => check({ 'app/Shapes.kt': SHAPES, 'app/Main.kt': `package app\n${body}\n` });

describe('names', () => {
  test('imports, aliases, packages and private functions', () =>
    check({
      'u/Text.kt': `package u
        fun trim() {} // @def trim
        private fun hidden() {}
        object Tools {
          fun pad() {} // @def pad
        }`,
      'v/Other.kt': 'package v\nfun trim() {} // @def other',
      'app/Main.kt': `package app
        import u.*
        import u.Tools.pad
        import v.trim as cut
        import org.lib.verify
        fun main() {
          trim() // @calls trim
          cut() // @calls other
          pad() // @calls pad
          u.Tools.pad() // @calls pad
          hidden() // @calls none @unresolved
          verify() // @external org.lib.verify
          println("x") // @external kotlin.io.println
        }`,
    }));

  test('companions, constructors, factories and invoke', () =>
    check({
      'a.kt': `class Box(val n: Int) { // @def box
          constructor(s: String) : this(1) // @def second @calls box
          companion object {
            fun of() = Box(1) // @def of
          }
          fun again() = of() // @calls of
        }
        interface Job { fun run() }
        fun Job(name: String): Job = TODO() // @def factory
        class Action {
          operator fun invoke() {} // @def invoke
        }
        fun main(action: Action, given: () -> Unit) {
          Box(1) // @calls box
          Box("x") // @calls second
          Box.of() // @calls of
          Job("x") // @calls factory
          action() // @calls invoke
          given() // @calls none
        }`,
    }));

  test('overloads by type, name and default value', () =>
    check({
      'a.kt': `fun f(a: Int) {} // @def int
        fun f(a: Long) {} // @def long
        fun f(a: String, loud: Boolean = false) {} // @def text
        fun f(a: String) {} // @def short
        fun f(block: () -> Unit) {} // @def block
        fun main(x: org.lib.Thing) {
          f(1) // @calls int
          f(1L) // @calls long
          f("a") // @calls short
          f("a", loud = true) // @calls text
          f { } // @calls block
          f(x.what()) // @calls none @unresolved
        }`,
    }));
});

describe('receivers', () => {
  test('collections, scope functions, destructuring, delegates and smart casts', () =>
    withShapes(`data class Both(val a: A, val b: B)
      val late by lazy { B() }
      fun main(all: List<A>, byName: Map<String, B>, both: Both, any: Any, shape: Shape) {
        all.filter { true }.first().go() // @calls a
        all.map { byName }.forEach { it["x"]?.go() } // @calls b
        for ((_, b) in byName) b.go() // @calls b
        val (first, _) = both
        first.go() // @calls a
        both.b.apply { go() } // @calls b
        with(both) { a.let { it.go() } } // @calls a
        late.go() // @calls b
        shape.go() // @calls shape
        if (any is B) any.go() // @calls b
        when (shape) { is A -> shape.go() } // @calls a
      }`));

  test('a member outranks an extension, and an extension needs its receiver', () =>
    withShapes(`fun A.go() {}
      fun Shape.spin() {} // @def shapes
      fun B.spin() {} // @def bs
      val B.twin: A get() = A()
      fun A.inside() = spin() // @calls shapes
      fun main(a: A, b: B, x: org.lib.Thing) {
        a.go() // @calls a
        a.spin() // @calls shapes
        b.spin() // @calls bs
        b.twin.go() // @calls a
        x.spin() // @calls none
        x.what().spin() // @calls none @unresolved
      }`));

  test("a builder's lambda sees its receiver before the class around it", () =>
    withShapes(`fun build(block: B.() -> Unit) {}
      fun plain(block: () -> Unit) {}
      class User : A() {
        fun m() {
          build {
            go() // @calls b
            this@User.go() // @calls a
          }
          plain {
            this.go() // @calls a
          }
        }
      }`));
});

test('Kotlin and Java call each other', () =>
  check({
    'app/Cart.java': `package app; public class Cart {
      public Item getFirst() { return null; }
      public static Cart empty() { return null; } // @def empty
      void use(Item item) {
        item.price(); // @calls price
        ItemKt.round(1); // @calls round
        Item.free(); // @calls free
        item.getCart().empty(); // @calls cart, empty
      } }`,
    'app/Item.kt': `package app
      fun round(n: Int) = n // @def round
      class Item(val cart: Cart) { // @def cart
        fun price() = 1 // @def price
        companion object {
          @JvmStatic fun free() {} // @def free
        }
      }
      fun main() {
        Cart.empty().first.price() // @calls empty, price
      }`,
  }));

test('the verbs see keys, docs, overrides and tests', async () => {
  const report = await digestFiles({
    'src/main/kotlin/app/Shapes.kt': `${SHAPES}\n/** Draws it. */\nfun draw(shape: Shape) = shape.go()\n`,
    'src/test/kotlin/app/DrawTest.kt': 'package app\nclass DrawTest {\n  @Test fun `it draws`() { draw(A()) }\n}\n',
  });
  expect(await askText(report, 'context', { name: 'app.draw' })).toMatch(/Draws it\.[\s\S]*app\.DrawTest\.it draws/);
  expect(await askText(report, 'impact', { name: 'app.A.go' })).toContain('app.draw');
});

test('cycles and deep expressions end', async () => {
  const { parsed } = await linkFiles({
    'cycle.kt':
      'class A : B()\nclass B : A()\ntypealias C = C\nval x = y.f()\nval y = x.f()\nfun g(c: C) = A().f(c.h())\n',
    'deep.kt': `fun f() = g()${'.let { it }'.repeat(2000)}\n`,
  });
  expect(parsed.filter(({ facts }) => facts.partial).map(({ path }) => path)).toEqual([]);
});

describe('syntax that the grammar lacks', () => {
  const WORDS = 'suspend dynamic vararg crossinline noinline by where init companion context field data value open';
  test.each(WORDS.split(' '))('%s as a name', (word) =>
    withShapes(`
      class C(val ${word}: A) {
        fun <R> ${word}(r: R, b: B) = b // @def named
        fun one(${word}: B) {
          A()
          ${word}.go() // @calls b
        }
        suspend fun two(vararg more: suspend (A) -> Unit) {
          ${word}(1, TODO()).go() // @calls named, b
          ${word}.go() // @calls a
        }
      }
      enum class E { ${word}, X; fun f(a: A) = a.go() } // @calls a`),
  );

  test('contexts, guards, backing fields and the like lose no call', async () => {
    const source = `
      class C {
        context(one: A, _: B)
        fun f() = one.go() // @calls a
        context(B) private val p get() = go() // @calls b
        fun g(block: context(A) () -> Unit, s: Shape, b: B) = when (s) {
          is A if s.go() == Unit -> 1 // @calls a
          is A if (b.go() == Unit) && true -> s.go() // @calls a, b
          else if b.go() == Unit -> 2 // @calls b
          else -> s.go() // @calls shape
        }
        val shapes: List<Shape>
          field: MutableList<A> = made() // @calls made
        var n = 1; private set
        fun h(a: A, b: B) {
          if (n > 0) a.go(); else b.go() // @calls a, b
          val [x, y] = Pair(a, b)
          y.go() // @calls b
          val t = $$"\${ a $\${b.go()}" // @calls b
          suspend { a.go() } // @calls a
          try { } catch (e: Exception,) { b.go() } // @calls b
          context("a test") { a.go() } // @calls a
        }
      }
      annotation class Valid(val groups: Array<String> = [])
      fun each(all: Map<
        String,
        A,
      >) = all.getValue("a").go() // @calls a
      fun made() = mutableListOf<A>() // @def made`;
    await withShapes(source);
    expect((await linkFiles({ 'Main.kt': source })).parsed[0].facts.partial).toBeUndefined();
  });
});

describe('a property and a function of one name', () => {
  test('a property takes only the calls that its type fits', () =>
    withShapes(`
      class K(val fire: (Int) -> Int, val paint: A.(Int) -> Unit) // @def held
      fun K.fire(text: String) = 1 // @def text
      fun K.fire(a: Int, b: Int) = 1 // @def two
      fun K.fire(hours: Int = 1, glaze: () -> Unit = {}) = 1 // @def named
      fun K.use(a: A) {
        fire(1) // @calls held
        fire("x") // @calls text
        fire(1, 2) // @calls two
        this.fire(hours = 1) // @calls named
        fire { } // @calls named
        paint(a, 1) // @calls held
        a.paint(1) // @calls held
      }`));

  test('a property that is not known to hold a function takes no call that an outside method may', () =>
    withShapes(`
      class D(val title: lib.Text) : lib.Base() {
        val count = count() // @calls none
        val size = size().inner // @calls none
        fun f() = title() // @calls none @unresolved
        fun g() = count() // @calls none
      }
      class Own(val run: lib.Action) { // @def run
        fun f() = run() // @calls run
      }`));
});

describe('overloads and generics', () => {
  test('a generic constructor takes any argument', () =>
    withShapes(`
      class Box<T>(val item: T) // @def box
      class Two<T : Shape> {
        constructor(item: T) // @def one
        constructor(item: T, n: Int) // @def two
      }
      fun <T : Shape> f(t: T, a: A) {
        Box(t).item.go() // @calls box, shape
        Box(a).item.go() // @calls box, a
        Box<Shape>(a).item.go() // @calls box, shape
        Two(t) // @calls one
        Two(a, 1) // @calls two
      }`));

  test('spreads, ranges and the type arguments of a receiver choose', () =>
    withShapes(`
      class Box<T>
      fun pick(vararg all: String) {} // @def strings
      fun pick(vararg all: Pair<String, Int>) {} // @def pairs
      fun take(n: Int) {} // @def count
      fun take(n: IntRange) {} // @def range
      fun <T> Box<T>.map(f: (T) -> Int) {} // @def any
      fun Box<Boolean>.map(f: (Boolean) -> Int) {} // @def flag
      fun f(names: Array<String>, flag: Box<Boolean>, other: Box<A>) {
        pick(*names) // @calls strings
        take(1) // @calls count
        take(1..2) // @calls range
        flag.map { 1 } // @calls flag
        other.map { 1 } // @calls any
      }`));
});

test('a callable reference names a member, else an extension, and the expected type picks the overload', async () => {
  const graph = await withShapes(`
    class Row(val b: B) { fun own() {} }
    fun Row.doubled() = A()
    fun B.doubled() = 1
    fun String.shout() = this
    fun <T> List<T>.second() = this[1]
    val Row.half get() = 1
    fun show(row: Row) {}
    fun show(b: B) {}
    fun r1(rows: List<Row>) = rows.map(Row::doubled).first().go() // @calls a
    fun r2(all: List<String>) = all.map(String::shout)
    fun r3(row: Row) = row::doubled
    fun Row.r4() = ::doubled
    fun r5() = List<Row>::second
    fun r6() = Row::half
    fun r7(all: List<B>) = all.forEach(::show)
    fun r8() = Row?::own
    fun r9(rows: List<Row>) = rows.map(Row::b).first().go() // @calls b`);
  const found = graph.edges.filter(({ type, src }) => type === 'REFERENCES' && /\.r\d/.test(src));
  expect(
    found.filter(({ dst }) => !/^app\.Row$|^(?:java|kotlin)/.test(dst)).map(({ src, dst }) => `${src} ${dst}`),
  ).toEqual([
    'app.r1 app.doubled(Row)',
    'app.r2 app.shout',
    'app.r3 app.doubled(Row)',
    'app.r4 app.doubled(Row)',
    'app.r5 app.second',
    'app.r6 app.half',
    'app.r7 app.show(B)',
    'app.r8 app.Row.own',
    'app.r9 app.Row.b',
  ]);
});

test('shared code calls an expect, and a platform its own actual', () => {
  const platform = (name) => ({
    [`src/${name}Main/kotlin/Disk.kt`]: `package app
      actual fun open(path: String, mode: Int): Disk = Disk() // @def ${name}Open
      actual class Disk {
        actual fun read() {} // @def ${name}Read
        fun own() {} // @def ${name}Own
      }
      fun ${name}() {
        open("a") // @calls ${name}Open
        shared().read() // @calls shared, ${name}Read
        shared().own() // @calls shared, ${name}Own
      }`,
  });
  return check({
    'src/commonMain/kotlin/Disk.kt': `package app
      expect fun open(path: String, mode: Int = 0): Disk // @def open
      expect class Disk {
        fun read() // @def read
      }
      fun shared(): Disk { // @def shared
        open("a").read() // @calls open, read
        return TODO()
      }`,
    ...platform('jvm'),
    ...platform('js'),
  });
});

test('types pass through coroutines, flows, Compose and mocks', () =>
  withShapes(`import androidx.compose.runtime.*
    import io.mockk.mockk
    import kotlinx.coroutines.withContext
    import kotlinx.coroutines.flow.*
    suspend fun f(all: Flow<A>, context: Any, page: outside.Page<A>) {
      page.first().go() // @calls none @unresolved
      all.map { B() }.collect {
        it.go() // @calls b
      }
      val state = MutableStateFlow(A())
      state.value.go() // @calls a
      val loaded = withContext(context) { B() }
      loaded.go() // @calls b
      val kept by remember { mutableStateOf(A()) }
      kept.go() // @calls a
      mockk<B>().go() // @calls b
    }`));

test("the argument's own type beats a wider one, and a named vararg takes an array", () =>
  withShapes(`import outside.Sink
    fun put(to: Sink) {} // @def sink
    fun put(to: outside.Base) {}
    fun all(vararg items: A) {} // @def many
    fun all(items: B) {} // @def one
    fun f(sink: Sink, b: B, array: Array<A>) {
      put(sink) // @calls sink
      all(items = b) // @calls one
      all(items = array) // @calls many
    }`));

test('a plain argument may follow a named one, and an outside base is not credited with what it may lack', () =>
  withShapes(`import outside.Base
    class Model : Base() {
      fun follow(id: String, on: Boolean) {} // @def follow
      fun write(data: Generated) {
        data.writeTo() // @unresolved
      }
    }
    fun String.pad(width: Int, with: B) {} // @def pad
    fun f(model: Model, text: String, b: B) {
      model.follow(id = "a", true) // @calls follow
      text.pad(width = 2, b) // @calls pad
      model.follow() // @unresolved
      model.clear() // @external outside.Base.clear
    }`));
