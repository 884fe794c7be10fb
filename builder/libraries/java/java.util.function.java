package java.util.function;
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T t); default Consumer<T> andThen(Consumer<T> c) {} }
interface BiConsumer<T, U> { void accept(T t, U u); default BiConsumer<T, U> andThen(BiConsumer<T, U> c) {} }
interface Function<T, R> { R apply(T t); default <V> Function<T, V> andThen(Function<R, V> f) {}
  default <V> Function<V, R> compose(Function<V, T> f) {} static <V> Function<V, V> identity() {} }
interface BiFunction<T, U, R> { R apply(T t, U u); default <V> BiFunction<T, U, V> andThen(Function<R, V> f) {} }
interface UnaryOperator<T> extends Function<T, T> {} @Partial interface BinaryOperator<T> extends BiFunction<T, T, T> {}
@Partial interface Predicate<T> { boolean test(T t); default Predicate<T> and(Predicate<T> p) {} default Predicate<T> or(Predicate<T> p) {}
  default Predicate<T> negate() {} }
@Partial interface BiPredicate<T, U> { boolean test(T t, U u); }
interface ToIntFunction<T> { int applyAsInt(T t); } interface ToLongFunction<T> { long applyAsLong(T t); }
  interface ToDoubleFunction<T> { double applyAsDouble(T t); }
