// Subtypes declare a collection's methods again, because a call is keyed by the nearest declaration.
package java.util;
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
interface List<E> extends Collection<E> { int size(); boolean isEmpty(); boolean contains(Object o); Iterator<E> iterator(); boolean add(E e);
  boolean remove(Object o); boolean addAll(Collection<E> c); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c); void clear(); E get(int i);
  E set(int i, E e); void add(int i, E e); E remove(int i);
  boolean addAll(int i, Collection<E> c); int indexOf(Object o); int lastIndexOf(Object o); ListIterator<E> listIterator(); ListIterator<E> listIterator(int i);
  List<E> subList(int a, int b); void sort(Comparator<E> c); void replaceAll(UnaryOperator<E> f); E getFirst(); E getLast(); E removeFirst(); E removeLast();
  void addFirst(E e); void addLast(E e); List<E> reversed(); static <T> List<T> of(T... items) {} static <T> List<T> copyOf(Collection<T> c) {} }
interface Set<E> extends Collection<E> { int size(); boolean isEmpty(); boolean contains(Object o); Iterator<E> iterator(); boolean add(E e);
  boolean remove(Object o); boolean addAll(Collection<E> c); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c); void clear();
  static <T> Set<T> of(T... items) {} static <T> Set<T> copyOf(Collection<T> c) {} }
@Partial interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface Queue<E> extends Collection<E> { boolean add(E e); boolean offer(E e); E remove(); E poll(); E element(); E peek(); }
@Partial interface Deque<E> extends Queue<E> { void push(E e); E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast();
  E pollFirst(); E pollLast(); E removeFirst(); E removeLast(); }
abstract class AbstractCollection<E> implements Collection<E> { int size(); boolean isEmpty(); boolean contains(Object o); Iterator<E> iterator();
  boolean add(E e);
  boolean remove(Object o); boolean addAll(Collection<E> c); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c); void clear(); }
abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> { int modCount; void removeRange(int a, int b); E get(int i); E set(int i, E e);
  void add(int i, E e); E remove(int i); int indexOf(Object o); }
abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
@Partial class ArrayList<E> extends AbstractList<E> implements Cloneable, Serializable { ArrayList() {} ArrayList(int n) {} ArrayList(Collection<E> c) {}
  int size(); boolean isEmpty(); boolean contains(Object o); Iterator<E> iterator(); boolean add(E e);
  boolean remove(Object o); boolean addAll(Collection<E> c); boolean removeAll(Collection<?> c); boolean retainAll(Collection<?> c); void clear(); E get(int i);
  E set(int i, E e); void add(int i, E e); E remove(int i); int indexOf(Object o); }
@Partial class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable {}
@Partial class Vector<E> extends AbstractList<E> implements Cloneable, Serializable {} @Partial class Stack<E> extends Vector<E> { E push(E e); E pop();
  E peek(); }
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {}
@Partial class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {}
@Partial abstract class EnumSet<E> extends AbstractSet<E> implements Cloneable, Serializable { static <T> EnumSet<T> of(T... items);
  static <T> EnumSet<T> allOf(Class<T> type); static <T> EnumSet<T> noneOf(Class<T> type); }
@Partial final class Locale implements Cloneable, Serializable { static Locale ROOT, US, UK, ENGLISH, GERMAN, GERMANY, FRENCH, FRANCE;
  static Locale getDefault(); }
@Partial final class UUID implements Serializable, Comparable<UUID> { static UUID randomUUID(); static UUID fromString(String s); }
@Partial class Date implements Serializable, Cloneable, Comparable<Date> { long getTime(); }
@Partial abstract class Calendar implements Serializable, Cloneable, Comparable<Calendar> { static Calendar getInstance(Object... a); Date getTime();
  int get(int field); }
@Partial class GregorianCalendar extends Calendar {}
class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable { HashSet() {} HashSet(int n) {} HashSet(Collection<E> c) {} }
class LinkedHashSet<E> extends HashSet<E> {} class TreeSet<E> extends AbstractSet<E> implements SortedSet<E>, Cloneable, Serializable {}
interface Map<K, V> { int size(); boolean isEmpty(); boolean containsKey(Object k); boolean containsValue(Object v); V get(Object k); V put(K k, V v);
  V remove(Object k); void putAll(Map<K, V> m); void clear(); Set<K> keySet(); Collection<V> values(); Set<Map.Entry<K, V>> entrySet();
  V getOrDefault(Object k, V v); V putIfAbsent(K k, V v); boolean remove(Object k, Object v); V replace(K k, V v);
  V computeIfAbsent(K k, Function<K, V> f); V computeIfPresent(K k, BiFunction<K, V, V> f); V compute(K k, BiFunction<K, V, V> f);
  V merge(K k, V v, BiFunction<V, V, V> f); void forEach(BiConsumer<K, V> c); void replaceAll(BiFunction<K, V, V> f);
  static <A, B> Map<A, B> of(A k, B v, Object... more) {} static <A, B> Map<A, B> copyOf(Map<A, B> m) {}
  static <A, B> Entry<A, B> entry(A k, B v) {} static <A, B> Map<A, B> ofEntries(Entry<A, B>... entries) {}
  @Partial interface Entry<K, V> { K getKey(); V getValue(); V setValue(V v); } }
@Partial interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
@Partial abstract class AbstractMap<K, V> implements Map<K, V> { int size(); boolean isEmpty(); boolean containsKey(Object k); boolean containsValue(Object v);
  V get(Object k); V put(K k, V v);
  V remove(Object k); void putAll(Map<K, V> m); void clear(); Set<K> keySet(); Collection<V> values(); Set<Map.Entry<K, V>> entrySet(); }
@Partial class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable { HashMap() {} HashMap(int n) {} HashMap(Map<K, V> m) {} int size();
  boolean isEmpty(); boolean containsKey(Object k); boolean containsValue(Object v); V get(Object k); V put(K k, V v);
  V remove(Object k); void putAll(Map<K, V> m); void clear(); Set<K> keySet(); Collection<V> values(); Set<Map.Entry<K, V>> entrySet(); }
@Partial class LinkedHashMap<K, V> extends HashMap<K, V> {}
@Partial class TreeMap<K, V> extends AbstractMap<K, V> implements SortedMap<K, V>, Cloneable, Serializable {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {} class IdentityHashMap<K, V> extends AbstractMap<K, V> {} class EnumMap<K, V> extends AbstractMap<K, V> {}
@Partial final class Optional<T> { T get(); T orElse(T t); T orElseGet(Supplier<T> s); T orElseThrow(Object... s); boolean isPresent(); boolean isEmpty();
  void ifPresent(Consumer<T> c); void ifPresentOrElse(Consumer<T> c, Runnable r); Optional<T> filter(Predicate<T> p); Optional<T> or(Object s);
  <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f); Stream<T> stream();
  static <U> Optional<U> of(U u); static <U> Optional<U> ofNullable(U u); static <U> Optional<U> empty(); }
@Partial final class Objects { static <T> T requireNonNull(T t, Object... message); static <T> T requireNonNullElse(T t, T other);
  static boolean equals(Object a, Object b); }
@Partial class Arrays { static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] items); static <A> A copyOf(A items, int n);
  static <T> void sort(T[] items, Comparator<T> c); static String toString(Object items); }
@Partial class Collections { static <T> void sort(List<T> list, Comparator<T> c); static <T> List<T> singletonList(T t); static <T> Set<T> singleton(T t);
  static <T> List<T> emptyList(); static <T> List<T> unmodifiableList(List<T> c); static <T> Set<T> emptySet(); static <T> Set<T> unmodifiableSet(Set<T> c);
  static <K, V> Map<K, V> emptyMap(); static <K, V> Map<K, V> singletonMap(K k, V v);
  static <T> Collection<T> unmodifiableCollection(Collection<T> c); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> m); }
