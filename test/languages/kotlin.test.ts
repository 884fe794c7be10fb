import { describe, expect, test } from 'vitest';
import { library } from '../../builder/languages/kotlin/rules/library.ts';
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

test('the stubs parse whole, and cycles and deep expressions end', async () => {
  const { parsed } = await linkFiles({
    ...library,
    'cycle.kt':
      'class A : B()\nclass B : A()\ntypealias C = C\nval x = y.f()\nval y = x.f()\nfun g(c: C) = A().f(c.h())\n',
    'deep.kt': `fun f() = g()${'.let { it }'.repeat(2000)}\n`,
  });
  expect(parsed.filter(({ facts }) => facts.partial).map(({ path }) => path)).toEqual([]);
});
