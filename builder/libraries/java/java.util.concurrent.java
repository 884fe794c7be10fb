package java.util.concurrent;
import java.util.*; import java.util.function.*;
interface Callable<V> { V call(); } @Partial interface Future<V> { V get(Object... timeout); }
@Partial interface CompletionStage<T> {}
@Partial class CompletableFuture<T> implements Future<T>, CompletionStage<T> { T join(); <U> CompletableFuture<U> thenApply(Function<T, U> f);
  <U> CompletableFuture<U> thenCompose(Function<T, CompletableFuture<U>> f); CompletableFuture<Void> thenAccept(Consumer<T> c);
  CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> c); static <U> CompletableFuture<U> completedFuture(U u);
  static <U> CompletableFuture<U> supplyAsync(Supplier<U> s, Object... executor); }
interface ConcurrentMap<K, V> extends Map<K, V> {} @Partial interface BlockingQueue<E> extends Queue<E> { E take(); }
@Partial class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, java.io.Serializable {}
@Partial class CopyOnWriteArrayList<E> implements List<E>, Cloneable, java.io.Serializable {}
