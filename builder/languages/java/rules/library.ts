// The JDK's containers and wrappers, as far as they carry a type from one call to the next. A type marked @Partial has
// more members than are listed. Every relation among the listed types is stated, since overloads are ruled out by it.

import { frameworks } from './frameworks.ts';

const kindsOf = (base: string, ...kinds: string[]): string =>
  kinds.map((kind) => `@Partial class ${kind}${base} extends ${base} {}`).join(' ');

const lang = `package java.lang;
import java.util.*; import java.util.function.*; import java.util.stream.*; import java.io.*;
class Object { boolean equals(Object o); int hashCode(); String toString(); Class<?> getClass(); Object clone();
  void finalize(); void notify(); void notifyAll(); void wait(); }
interface Cloneable {} interface AutoCloseable { void close(); } interface Runnable { void run(); }
interface Comparable<T> { int compareTo(T o); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> c) {} default Spliterator<T> spliterator() {} }
@Partial interface CharSequence { int length(); char charAt(int i); CharSequence subSequence(int a, int b); }
interface Appendable { Appendable append(CharSequence s); Appendable append(char c); Appendable append(CharSequence s, int a, int b); }
@Partial final class String implements CharSequence, Comparable<String>, Serializable {
  int length(); char charAt(int i); boolean isEmpty(); boolean isBlank(); boolean equals(Object o); int hashCode(); String toString();
  int compareTo(String s); int indexOf(Object... a); int lastIndexOf(Object... a); boolean contains(CharSequence s);
  boolean startsWith(Object... a); boolean endsWith(String s); boolean matches(String s); boolean equalsIgnoreCase(String s);
  String substring(int... a); String trim(); String strip(); String concat(String s); String repeat(int n); String intern();
  String toLowerCase(Object... a); String toUpperCase(Object... a); String replace(Object a, Object b);
  String replaceAll(String a, String b); String replaceFirst(String a, String b); String formatted(Object... a);
  String[] split(Object... a); char[] toCharArray(); byte[] getBytes(Object... a); Stream<String> lines();
  static String valueOf(Object... a); static String format(Object... a); static String join(Object... a); }
@Partial final class StringBuilder implements CharSequence, Appendable, Comparable<StringBuilder>, Serializable {
  StringBuilder append(Object o); StringBuilder append(CharSequence s); StringBuilder append(char c); StringBuilder insert(int i, Object o); int length(); String toString(); }
@Partial final class StringBuffer implements CharSequence, Appendable, Comparable<StringBuffer>, Serializable { int length(); }
abstract class Number implements Serializable { int intValue(); long longValue(); float floatValue(); double doubleValue(); short shortValue(); byte byteValue(); }
${[
  ['Integer', 'int', 'Int'],
  ['Long', 'long'],
  ['Short', 'short'],
  ['Byte', 'byte'],
  ['Float', 'float'],
  ['Double', 'double'],
]
  .map(
    ([box, primitive, short = box]) => `@Partial final class ${box} extends Number implements Comparable<${box}> {
  static ${primitive} MAX_VALUE, MIN_VALUE${primitive === 'float' || primitive === 'double' ? ', NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY' : ''};
  static Class<${box}> TYPE; static ${box} valueOf(Object... a); static ${primitive} parse${short}(Object... a); static int compare(${primitive} a, ${primitive} b);
  String toString(Object... a); ${primitive} ${primitive}Value(); }`,
  )
  .join('\n')}
@Partial final class Boolean implements Comparable<Boolean>, Serializable { static Boolean TRUE, FALSE; static Class<Boolean> TYPE; boolean booleanValue();
  static Boolean valueOf(Object o); static boolean parseBoolean(String s); String toString(Object... a); }
@Partial final class Character implements Comparable<Character>, Serializable { static Class<Character> TYPE; static char MIN_VALUE, MAX_VALUE; char charValue(); static Character valueOf(char c); }
@Partial final class Class<T> implements java.lang.reflect.Type, java.lang.reflect.AnnotatedElement, Serializable {
  T cast(Object o); T newInstance(); T[] getEnumConstants(); String getName(); String getSimpleName(); String getCanonicalName(); Package getPackage();
  java.lang.reflect.Type getGenericSuperclass(); Class<?> getComponentType(); InputStream getResourceAsStream(String name); Class<?> getSuperclass();
  <A> A getAnnotation(Class<A> type); boolean isInstance(Object o); boolean isAssignableFrom(Class<?> type); }
abstract class Enum<E> implements Comparable<E>, Serializable { String name(); int ordinal(); int compareTo(E o); Class<E> getDeclaringClass();
  Object describeConstable(); static <T> T valueOf(Class<T> type, String name); }
abstract class Record {}
class Throwable implements Serializable { String getMessage(); String getLocalizedMessage(); Throwable getCause(); Throwable initCause(Throwable t);
  void printStackTrace(Object... to); Throwable fillInStackTrace(); StackTraceElement[] getStackTrace(); void setStackTrace(Object trace);
  void addSuppressed(Throwable t); Throwable[] getSuppressed(); }
class Error extends Throwable {} class AssertionError extends Error {} class Exception extends Throwable {} class RuntimeException extends Exception {}
${['IllegalArgument', 'IllegalState', 'NullPointer', 'UnsupportedOperation', 'ClassCast', 'IndexOutOfBounds'].map((name) => `class ${name}Exception extends RuntimeException {}`).join(' ')}
class NumberFormatException extends IllegalArgumentException {}
class ThreadLocal<T> { T get(); void set(T t); void remove(); T initialValue(); static <S> ThreadLocal<S> withInitial(Supplier<S> s); }
@Partial final class System { static PrintStream out, err; static long currentTimeMillis(); static long nanoTime(); static String getProperty(String... a); }
@Partial final class Math { static double PI, E; ${['int', 'long', 'float', 'double'].map((t) => `static ${t} max(${t} a, ${t} b); static ${t} min(${t} a, ${t} b); static ${t} abs(${t} a);`).join(' ')} }`;

// Subtypes declare these again, and a call is keyed by the nearest declaration.
const OF_COLLECTION = `int size(); boolean isEmpty(); boolean contains(Object o); Iterator<E> iterator(); boolean add(E e);
  boolean remove(Object o); boolean addAll(Collection<E> c); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c); void clear();`;
const OF_LIST = 'E get(int i); E set(int i, E e); void add(int i, E e); E remove(int i); int indexOf(Object o);';
const OF_MAP = `int size(); boolean isEmpty(); boolean containsKey(Object k); boolean containsValue(Object v); V get(Object k); V put(K k, V v);
  V remove(Object k); void putAll(Map<K, V> m); void clear(); Set<K> keySet(); Collection<V> values(); Set<Map.Entry<K, V>> entrySet();`;

const util = `package java.util;
import java.util.function.*; import java.util.stream.*; import java.io.Serializable;
interface EventListener {}
interface Iterator<E> { boolean hasNext(); E next(); default void remove() {} default void forEachRemaining(Consumer<E> c) {} }
interface ListIterator<E> extends Iterator<E> { boolean hasPrevious(); E previous(); int nextIndex(); int previousIndex(); void set(E e); void add(E e); }
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); default Iterator<E> asIterator() {} }
@Partial interface Comparator<T> { int compare(T a, T b); default Comparator<T> reversed() {} default <U> Comparator<T> thenComparing(Function<T, U> f) {}
  static <T, U> Comparator<T> comparing(Function<T, U> f) {} }
interface Collection<E> extends Iterable<E> { int size(); boolean isEmpty(); boolean contains(Object o); Iterator<E> iterator();
  Object[] toArray(); <T> T[] toArray(T[] a); boolean add(E e); boolean remove(Object o); boolean containsAll(Collection<?> c);
  boolean addAll(Collection<E> c); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c); boolean removeIf(Predicate<E> p);
  void clear(); Stream<E> stream(); Stream<E> parallelStream(); }
interface List<E> extends Collection<E> { ${OF_COLLECTION} E get(int i); E set(int i, E e); void add(int i, E e); E remove(int i);
  boolean addAll(int i, Collection<E> c); int indexOf(Object o); int lastIndexOf(Object o); ListIterator<E> listIterator(); ListIterator<E> listIterator(int i);
  List<E> subList(int a, int b); void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f); E getFirst(); E getLast(); E removeFirst(); E removeLast();
  void addFirst(E e); void addLast(E e); List<E> reversed(); static <T> List<T> of(T... items) {} static <T> List<T> copyOf(Collection<T> c) {} }
interface Set<E> extends Collection<E> { ${OF_COLLECTION} static <T> Set<T> of(T... items) {} static <T> Set<T> copyOf(Collection<T> c) {} }
@Partial interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface Queue<E> extends Collection<E> { boolean add(E e); boolean offer(E e); E remove(); E poll(); E element(); E peek(); }
@Partial interface Deque<E> extends Queue<E> { void push(E e); E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast();
  E pollFirst(); E pollLast(); E removeFirst(); E removeLast(); }
abstract class AbstractCollection<E> implements Collection<E> { ${OF_COLLECTION} }
abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> { int modCount; void removeRange(int a, int b); ${OF_LIST} }
abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
@Partial class ArrayList<E> extends AbstractList<E> implements Cloneable, Serializable { ArrayList() {} ArrayList(int n) {} ArrayList(Collection<E> c) {} ${OF_COLLECTION} ${OF_LIST} }
@Partial class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable {}
@Partial class Vector<E> extends AbstractList<E> implements Cloneable, Serializable {} @Partial class Stack<E> extends Vector<E> { E push(E e); E pop(); E peek(); }
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {}
@Partial class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {}
@Partial abstract class EnumSet<E> extends AbstractSet<E> implements Cloneable, Serializable { static <T> EnumSet<T> of(T... items);
  static <T> EnumSet<T> allOf(Class<T> type); static <T> EnumSet<T> noneOf(Class<T> type); }
@Partial final class Locale implements Cloneable, Serializable { static Locale ROOT, US, UK, ENGLISH, GERMAN, GERMANY, FRENCH, FRANCE; static Locale getDefault(); }
@Partial final class UUID implements Serializable, Comparable<UUID> { static UUID randomUUID(); static UUID fromString(String s); }
@Partial class Date implements Serializable, Cloneable, Comparable<Date> { long getTime(); }
@Partial abstract class Calendar implements Serializable, Cloneable, Comparable<Calendar> { static Calendar getInstance(Object... a); Date getTime(); int get(int field); }
@Partial class GregorianCalendar extends Calendar {}
class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable { HashSet() {} HashSet(int n) {} HashSet(Collection<E> c) {} }
class LinkedHashSet<E> extends HashSet<E> {} class TreeSet<E> extends AbstractSet<E> implements SortedSet<E>, Cloneable, Serializable {}
interface Map<K, V> { ${OF_MAP} V getOrDefault(Object k, V v); V putIfAbsent(K k, V v); boolean remove(Object k, Object v); V replace(K k, V v);
  V computeIfAbsent(K k, Function<K, V> f); V computeIfPresent(K k, BiFunction<K, V, V> f); V compute(K k, BiFunction<K, V, V> f);
  V merge(K k, V v, BiFunction<V, V, V> f); void forEach(BiConsumer<K, V> c); void replaceAll(BiFunction<K, V, V> f);
  static <A, B> Map<A, B> of(A k, B v, Object... more) {} static <A, B> Map<A, B> copyOf(Map<A, B> m) {}
  static <A, B> Entry<A, B> entry(A k, B v) {} static <A, B> Map<A, B> ofEntries(Entry<A, B>... entries) {}
  @Partial interface Entry<K, V> { K getKey(); V getValue(); V setValue(V v); } }
@Partial interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
@Partial abstract class AbstractMap<K, V> implements Map<K, V> { ${OF_MAP} }
@Partial class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable { HashMap() {} HashMap(int n) {} HashMap(Map<K, V> m) {} ${OF_MAP} }
@Partial class LinkedHashMap<K, V> extends HashMap<K, V> {}
@Partial class TreeMap<K, V> extends AbstractMap<K, V> implements SortedMap<K, V>, Cloneable, Serializable {}
${['WeakHashMap', 'IdentityHashMap', 'EnumMap'].map((name) => `class ${name}<K, V> extends AbstractMap<K, V> {}`).join(' ')}
@Partial final class Optional<T> { T get(); T orElse(T t); T orElseGet(Supplier<T> s); T orElseThrow(Object... s); boolean isPresent(); boolean isEmpty();
  void ifPresent(Consumer<T> c); void ifPresentOrElse(Consumer<T> c, Runnable r); Optional<T> filter(Predicate<T> p); Optional<T> or(Object s);
  <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f); Stream<T> stream();
  static <U> Optional<U> of(U u); static <U> Optional<U> ofNullable(U u); static <U> Optional<U> empty(); }
@Partial final class Objects { static <T> T requireNonNull(T t, Object... message); static <T> T requireNonNullElse(T t, T other); static boolean equals(Object a, Object b); }
@Partial class Arrays { static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] items); static <A> A copyOf(A items, int n);
  static <T> void sort(T[] items, Comparator<T> c); static String toString(Object items); }
@Partial class Collections { static <T> void sort(List<T> list, Comparator<T> c); static <T> List<T> singletonList(T t); static <T> Set<T> singleton(T t);
  ${['List', 'Set'].map((name) => `static <T> ${name}<T> empty${name}(); static <T> ${name}<T> unmodifiable${name}(${name}<T> c);`).join(' ')}
  static <K, V> Map<K, V> emptyMap(); static <K, V> Map<K, V> singletonMap(K k, V v);
  static <T> Collection<T> unmodifiableCollection(Collection<T> c); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> m); }`;

const functions = `package java.util.function;
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T t); default Consumer<T> andThen(Consumer<T> c) {} }
interface BiConsumer<T, U> { void accept(T t, U u); default BiConsumer<T, U> andThen(BiConsumer<T, U> c) {} }
interface Function<T, R> { R apply(T t); default <V> Function<T, V> andThen(Function<R, V> f) {}
  default <V> Function<V, R> compose(Function<V, T> f) {} static <V> Function<V, V> identity() {} }
interface BiFunction<T, U, R> { R apply(T t, U u); default <V> BiFunction<T, U, V> andThen(Function<R, V> f) {} }
interface UnaryOperator<T> extends Function<T, T> {} @Partial interface BinaryOperator<T> extends BiFunction<T, T, T> {}
@Partial interface Predicate<T> { boolean test(T t); default Predicate<T> and(Predicate<T> p) {} default Predicate<T> or(Predicate<T> p) {} default Predicate<T> negate() {} }
@Partial interface BiPredicate<T, U> { boolean test(T t, U u); }
${['Int', 'Long', 'Double'].map((name) => `interface To${name}Function<T> { ${name.toLowerCase()} applyAs${name}(T t); }`).join(' ')}`;

const streams = `package java.util.stream;
import java.util.*; import java.util.function.*;
@Partial interface Stream<T> extends AutoCloseable { ${['filter', 'takeWhile', 'dropWhile'].map((name) => `Stream<T> ${name}(Predicate<T> p);`).join(' ')}
  ${['any', 'all', 'none'].map((name) => `boolean ${name}Match(Predicate<T> p);`).join(' ')}
  ${['Int', 'Long', 'Double'].map((name) => `${name}Stream mapTo${name}(To${name}Function<T> f);`).join(' ')}
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); Stream<T> peek(Consumer<T> c); Stream<T> distinct();
  Stream<T> sorted(); Stream<T> sorted(Comparator<T> c); Stream<T> limit(long n); Stream<T> skip(long n); Stream<T> parallel(); long count();
  void forEach(Consumer<T> c); void forEachOrdered(Consumer<T> c); Optional<T> findFirst(); Optional<T> findAny(); List<T> toList(); Iterator<T> iterator();
  Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c); Optional<T> reduce(BinaryOperator<T> f); T reduce(T t, BinaryOperator<T> f);
  <R> R collect(Collector<T, ?, R> c); static <U> Stream<U> of(U... items) {} static <U> Stream<U> concat(Stream<U> a, Stream<U> b) {} }
@Partial interface Collector<T, A, R> {}
@Partial final class Collectors { static <T> Collector<T, ?, List<T>> toList(); static <T> Collector<T, ?, Set<T>> toSet(); static Collector<CharSequence, ?, String> joining(Object... a); }`;

const concurrent = `package java.util.concurrent;
import java.util.*; import java.util.function.*;
interface Callable<V> { V call(); } @Partial interface Future<V> { V get(Object... timeout); }
@Partial interface CompletionStage<T> {}
@Partial class CompletableFuture<T> implements Future<T>, CompletionStage<T> { T join(); <U> CompletableFuture<U> thenApply(Function<T, U> f);
  <U> CompletableFuture<U> thenCompose(Function<T, CompletableFuture<U>> f); CompletableFuture<Void> thenAccept(Consumer<T> c);
  CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> c); static <U> CompletableFuture<U> completedFuture(U u);
  static <U> CompletableFuture<U> supplyAsync(Supplier<U> s, Object... executor); }
interface ConcurrentMap<K, V> extends Map<K, V> {} @Partial interface BlockingQueue<E> extends Queue<E> { E take(); }
@Partial class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, java.io.Serializable {}
@Partial class CopyOnWriteArrayList<E> implements List<E>, Cloneable, java.io.Serializable {}`;

export const library: Readonly<Record<string, string>> = {
  'jdk/array.java': 'package java; final class Array<T> implements Cloneable, java.io.Serializable { int length; }',
  'jdk/lang.java': lang,
  'jdk/util.java': util,
  'jdk/function.java': functions,
  'jdk/stream.java': streams,
  'jdk/concurrent.java': concurrent,
  'jdk/atomic.java':
    'package java.util.concurrent.atomic; @Partial class AtomicReference<V> implements java.io.Serializable { V get(); V getAndSet(V v); }' +
    '@Partial class AtomicInteger extends Number { int get(); int incrementAndGet(); int getAndIncrement(); }' +
    '@Partial class AtomicLong extends Number { long get(); long incrementAndGet(); long getAndIncrement(); }',
  'jdk/ref.java': `package java.lang.ref; @Partial abstract class Reference<T> { T get(); void clear(); }
    class WeakReference<T> extends Reference<T> { WeakReference(T t, Object... queue) {} } class SoftReference<T> extends Reference<T> {}`,
  'jdk/reflect.java':
    'package java.lang.reflect; interface Type { default String getTypeName() {} } @Partial interface AnnotatedElement {}',
  'jdk/io.java': `package java.io; interface Serializable {} interface Closeable extends AutoCloseable { void close(); }
    interface Flushable { void flush(); } class IOException extends Exception {}
    @Partial class File implements Serializable, Comparable<File> { java.nio.file.Path toPath(); String getName(); String getPath();
      String getAbsolutePath(); File getParentFile(); }
    @Partial abstract class InputStream implements Closeable {} @Partial abstract class OutputStream implements Closeable, Flushable {}
    @Partial abstract class Reader implements Closeable {} @Partial abstract class Writer implements Appendable, Closeable, Flushable {}
    ${kindsOf('InputStream', 'ByteArray', 'File', 'Buffered')} ${kindsOf('OutputStream', 'ByteArray', 'File', 'Buffered')}
    ${kindsOf('Reader', 'String', 'InputStream', 'Buffered', 'CharArray')}
    ${kindsOf('Writer', 'String', 'OutputStream', 'Buffered', 'CharArray', 'Print')}`,
  'jdk/file.java': `package java.nio.file; @Partial interface Path extends Comparable<Path>, Iterable<Path> { Path resolve(Object other);
      Path getParent(); java.io.File toFile(); static Path of(Object... parts) {} }
    @Partial final class Paths { static Path get(Object... parts); }`,
  'jdk/charset.java': `package java.nio.charset; @Partial abstract class Charset implements Comparable<Charset> { static Charset forName(String name);
      static Charset defaultCharset(); String name(); }
    final class StandardCharsets { static Charset UTF_8, UTF_16, UTF_16BE, UTF_16LE, US_ASCII, ISO_8859_1; }`,
  'jdk/regex.java': `package java.util.regex; @Partial final class Pattern implements java.io.Serializable { static Pattern compile(Object... a);
      Matcher matcher(CharSequence s); }
    @Partial final class Matcher { String group(Object... which); }`,
  'jdk/math.java': `package java.math; ${['BigInteger', 'BigDecimal']
    .map(
      (big) => `@Partial class ${big} extends Number implements Comparable<${big}> { static ${big} ZERO, ONE, TEN;
      ${['static _ valueOf', '_ add', '_ subtract', '_ multiply', '_ divide', '_ negate'].map((head) => `${head.replace('_', big)}(Object... a);`).join(' ')} }`,
    )
    .join(' ')}`,
  ...frameworks,
};
