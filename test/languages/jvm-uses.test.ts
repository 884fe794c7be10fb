import { describe, expect, test } from 'vitest';
import { callsOf, check, linkFiles } from '../support/link.ts';

/** For each occurrence of a word in a file, whether the graph accounts for it. */
async function explained(files, path, word) {
  const { explained: offsets } = await linkFiles(files);
  const found = [...files[path].matchAll(new RegExp(`\\b${word}\\b`, 'g'))];
  return found.map(({ index }) => offsets.get(path).includes(index));
}

describe('Java', () => {
  test('reads, writes, qualifiers, annotations and imports', () =>
    check({
      'p/Jar.java': `package p;
        public sealed class Jar // @def jar
          permits Tin { // @types tin
          public static int MAX; // @def max
          int grams; // @def grams
          public static class Lid {} // @def lid
          class Label { Object of() { return Jar.this; } } // @types jar
          void fill(int grams) {
            this.grams = grams; // @writes grams @reads none
            this.grams++; // @writes grams
            grams += MAX; // @writes none @reads max
          }
        }`,
      'p/Tin.java': 'package p; final class Tin extends Jar {} // @def tin',
      'p/Mark.java': 'package p; public @interface Mark { // @def mark\n int level(); // @def level\n}',
      'p/Size.java': `package p; record Size(
        int width) { // @def width
        Size { if (width < 0) throw new Error(); } // @reads width
      }`,
      'q/Use.java': `package q;
        import static p.Jar.MAX; // @reads max
        import p.Jar.Lid; // @types jar
        import p.*;
        class Use {
          @Mark(level = 1) // @writes level
          void run(java.util.List<@Mark String> all) { // @types mark
            @Mark p.Jar.Lid lid; // @types mark, jar, lid
            new Jar.Lid(); // @types jar
            org.lib.Shelf.top().grams = 1; // @open grams
          }
        }`,
    }));

  test('the interface that a method reference is given for picks its overload', () =>
    check({
      'A.java': `import java.util.*; import java.util.function.*;
        class Base { String name() { return ""; } }
        class A extends Base { // @def a
          A() {} // @def empty
          A(String s) {} // @def named
          String name() { return ""; } // @def name
          static void put(A a) {} // @def one
          static void put(A a, A b) {} // @def two
          void run(List<A> all) {
            all.stream().map(A::name); // @reads a, name
            all.forEach(A::put); // @reads a, one
            Function<String, A> make = A::new; // @reads a, named
            org.lib.Pool.each(A::put); // @reads a @open put
          }
        }`,
    }));

  test('locals, labels and packages are explained, and a comment is not', async () => {
    const text = `package app.size; import org.size.Thing;
      class A { int size; <size> void f(int size) { size: for (;;) { size++; break size; } } } // size`;
    expect(await explained({ 'A.java': text }, 'A.java', 'size')).toEqual([...Array(8).fill(true), false]);
  });

  test('types pass through Spring, Reactor, Mockito, AssertJ, Jackson and JPA', () =>
    check({
      'A.java': `import static org.mockito.BDDMockito.*; import static org.assertj.core.api.Assertions.assertThat;
        import org.springframework.data.domain.Pageable; import org.springframework.data.jpa.repository.JpaRepository;
        import org.springframework.web.client.*; import org.springframework.web.reactive.function.client.WebClient;
        import com.fasterxml.jackson.databind.ObjectMapper; import jakarta.persistence.EntityManager;
        class Pet { Pet feed() { return this; } } // @def feed
        interface Pets extends JpaRepository<Pet, Long> {}
        class A {
          void run(Pets pets, Pageable page, WebClient web, RestTemplate rest, ObjectMapper json, EntityManager db, Pet pet) {
            pets.findAll(page).map(p -> p.feed()); // @calls feed
            pets.deleteById(1L); // @external org.springframework.data.repository.CrudRepository.deleteById
            web.get().uri("/").retrieve().bodyToFlux(Pet.class).next().subscribe(p -> p.feed()); // @calls feed
            rest.getForEntity("/", Pet.class).getBody().feed(); // @calls feed
            json.readValue("", Pet.class).feed(); // @calls feed
            db.createQuery("", Pet.class).setParameter(1, 2).getSingleResult().feed(); // @calls feed
            then(pet).should().feed(); // @calls feed
            assertThat(pet).isNotNull().satisfies(p -> p.feed()); // @calls feed
          }
        }`,
    }));
});

describe('Kotlin', () => {
  test('writes, named arguments, destructuring, smart casts and annotations', () =>
    check({
      'a.kt': `import org.lib.draw
        annotation class Mark( // @def mark
          val level: Int = 0) // @def level
        sealed interface Load<T>
        class Done<T>(val item: T) : Load<T> // @def item
        data class Jar(
          var grams: Int, // @def grams
          val load: Load<Jar>, // @def load
        ) {
          val twice = grams * 2 // @reads grams
          fun show() {
            if (load is Done)
              load.item.grams // @reads load, item, grams
          }
        }
        class Fetch { operator fun invoke() {} }
        class Page(val fetch: Fetch) { // @def fetch
          fun open() = fetch() // @reads fetch
        }
        fun weigh(grams: Int) {}
        @Mark(level = 1) // @writes level
        fun run(jar: Jar, each: @Mark () -> Unit) {
          @Mark val unused = 0 // @types mark
          jar.grams++ // @writes grams @reads none
          jar.grams += 1 // @writes grams
          Jar(grams = 1, load = jar.load) // @writes grams, load @reads load
          jar.copy(grams = 2) // @writes grams
          weigh(grams = 3) // @writes none
          draw(grams = 3) // @writes none
          draw().copy(grams = 4) // @open grams
          val (first, _) = jar // @reads grams
          if (jar.load is Done) jar.load.item // @reads load, item
        }`,
    }));

  test("a write within `apply` may be to an outside receiver's own property", () =>
    check({
      'a.kt': `import org.lib.Label
        class Card { var title = "" } // @def title
        class Page : org.lib.Screen() {
          var text = "" // @def text
          fun show() {
            Label().apply { text = "a" } // @writes none @open text
            Card().apply { text = "b"; title = "c" } // @writes text, title
            run { text = "d" } // @writes text
          }
        }`,
    }));

  test('a parameter is explained, and a read of an outside value is not', async () => {
    const text = `import org.lib.Box
      class A(val size: Int)
      fun f(size: Int, box: Box) { g(size = size); "$size"; box.size }
      fun g(size: Int) {}`;
    expect(await explained({ 'a.kt': text }, 'a.kt', 'size')).toEqual([true, true, true, true, true, false, true]);
  });

  test('an extension of an outside type is inferred only where nothing points to a member', async () => {
    const graph = await check({
      'ui/Look.kt': `package ui
        import org.lib.*
        import org.lib.Look
        fun Look.redDot(): Look = this // @def dot
        fun Look.close() {}
        fun Look.goTo(n: Int) = goTo("$n")
        fun Look.asRow() {}
        fun Table.asRow() {}
        class Own { fun fadeOut() {} }
        fun Look.fadeOut() {}
        fun Own.toText() {}`,
      'app/Main.kt': `package app
        import org.lib.Look
        import org.lib.find
        import org.lib.padded
        import ui.asRow
        import ui.close
        import ui.fadeOut
        import ui.goTo
        import ui.redDot
        import ui.toText
        fun main() {
          Look.redDot() // @calls dot
          find().padded().redDot() // @calls dot @external org.lib.padded
          find { redDot() } // @calls dot
          find().close() // @calls none @unresolved
          find(1).close() // @calls none @unresolved
          find().goTo(find()) // @calls none @unresolved
          find().asRow() // @calls none @unresolved
          find().fadeOut() // @calls none @unresolved
          find().toText() // @calls none @unresolved
        }`,
    });
    const marks = callsOf(graph).flatMap(({ name, properties }) => (name === 'redDot' ? properties._confidence : []));
    expect(marks).toEqual(['medium', 'medium', 'medium']);
  });

  test('types pass through lazy lists, composition locals, channels, Retrofit and Spring Data', () =>
    check({
      'a.kt': `import androidx.compose.foundation.lazy.LazyColumn
        import androidx.compose.foundation.lazy.items
        import androidx.compose.runtime.compositionLocalOf
        import kotlinx.coroutines.channels.Channel
        import kotlinx.coroutines.flow.*
        import org.springframework.data.repository.CrudRepository
        import org.springframework.data.repository.findByIdOrNull
        import retrofit2.*
        class Pet { fun feed() {} } // @def feed
        interface Pets : CrudRepository<Pet, Long>
        val LocalPet = compositionLocalOf { Pet() }
        suspend fun run(all: List<Pet>, pets: Pets, call: Call<Pet>, retrofit: Retrofit) {
          LazyColumn(reverseLayout = true) {
            items(all, key = { it.feed() }) { // @calls feed
              it.feed() // @calls feed
            }
          }
          LocalPet.current.feed() // @calls feed
          Channel<Pet>().receiveAsFlow().collect { it.feed() } // @calls feed
          pets.findByIdOrNull(1)?.feed() // @calls feed
          call.execute().body()?.feed() // @calls feed
          retrofit.create<Pet>().feed() // @calls feed
        }`,
    }));
});
