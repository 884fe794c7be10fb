package java.util.stream;
import java.util.*; import java.util.function.*;
@Partial interface Stream<T> extends AutoCloseable { Stream<T> filter(Predicate<T> p); Stream<T> takeWhile(Predicate<T> p); Stream<T> dropWhile(Predicate<T> p);
  boolean anyMatch(Predicate<T> p); boolean allMatch(Predicate<T> p); boolean noneMatch(Predicate<T> p);
  IntStream mapToInt(ToIntFunction<T> f); LongStream mapToLong(ToLongFunction<T> f); DoubleStream mapToDouble(ToDoubleFunction<T> f);
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); Stream<T> peek(Consumer<T> c); Stream<T> distinct();
  Stream<T> sorted(); Stream<T> sorted(Comparator<T> c); Stream<T> limit(long n); Stream<T> skip(long n); Stream<T> parallel(); long count();
  void forEach(Consumer<T> c); void forEachOrdered(Consumer<T> c); Optional<T> findFirst(); Optional<T> findAny(); List<T> toList(); Iterator<T> iterator();
  Optional<T> min(Comparator<T> c); Optional<T> max(Comparator<T> c); Optional<T> reduce(BinaryOperator<T> f); T reduce(T t, BinaryOperator<T> f);
  <R> R collect(Collector<T, ?, R> c); static <U> Stream<U> of(U... items) {} static <U> Stream<U> concat(Stream<U> a, Stream<U> b) {} }
@Partial interface Collector<T, A, R> {}
@Partial final class Collectors { static <T> Collector<T, ?, List<T>> toList(); static <T> Collector<T, ?, Set<T>> toSet();
  static Collector<CharSequence, ?, String> joining(Object... a); }
