package reactor.core.publisher; import java.util.*; import java.util.function.*;
    @Partial abstract class Mono<T> { <R> Mono<R> map(Function<T, R> f); <R> Mono<R> mapNotNull(Function<T, R> f);
  <R> Mono<R> cast(Class<R> type); <R> Flux<R> flatMapIterable(Function<T, Iterable<R>> f); <R> Mono<R> then(Mono<R> next); Mono<Void> then();
  Mono<T> filter(Predicate<T> p); Mono<T> filterWhen(Function<T, ?> f); Mono<T> doOnNext(Consumer<T> c); static <U> Mono<U> defer(Supplier<Mono<U>> s);
  Mono<T> switchIfEmpty(Object... a); Mono<T> defaultIfEmpty(Object... a); Mono<T> onErrorResume(Object... a); Mono<T> onErrorMap(Object... a);
  Mono<T> doOnError(Object... a); Mono<T> retryWhen(Object... a); Mono<T> subscribeOn(Object... a); Mono<T> publishOn(Object... a);
  Mono<T> timeout(Object... a); Mono<T> cache(Object... a); <R> Mono<R> flatMap(Function<T, Mono<R>> f); <R> Flux<R> flatMapMany(Function<T, Flux<R>> f);
      T block(Object... timeout); Optional<T> blockOptional(Object... timeout); Mono<T> doOnSuccess(Consumer<T> c); <R> Mono<R> thenReturn(R value);
      static <U> Mono<U> just(U value); static <U> Mono<U> fromCallable(java.util.concurrent.Callable<U> c); static <U> Mono<U> fromSupplier(Supplier<U> s); }
    @Partial abstract class Flux<T> { <R> Flux<R> map(Function<T, R> f); <R> Flux<R> mapNotNull(Function<T, R> f);
  <R> Flux<R> cast(Class<R> type); <R> Flux<R> flatMapIterable(Function<T, Iterable<R>> f); <R> Mono<R> then(Mono<R> next); Mono<Void> then();
  Flux<T> filter(Predicate<T> p); Flux<T> filterWhen(Function<T, ?> f); Flux<T> doOnNext(Consumer<T> c); static <U> Flux<U> defer(Supplier<Flux<U>> s);
  Flux<T> switchIfEmpty(Object... a); Flux<T> defaultIfEmpty(Object... a); Flux<T> onErrorResume(Object... a); Flux<T> onErrorMap(Object... a);
  Flux<T> doOnError(Object... a); Flux<T> retryWhen(Object... a); Flux<T> subscribeOn(Object... a); Flux<T> publishOn(Object... a);
  Flux<T> timeout(Object... a); Flux<T> cache(Object... a);
      <R> Flux<R> flatMap(Function<T, Mono<R>> f); <R> Flux<R> concatMap(Function<T, Mono<R>> f); <R> Flux<R> flatMapSequential(Function<T, Mono<R>> f);
      Mono<List<T>> collectList(); Mono<T> next(); Flux<T> sort(Comparator<T> c); static <U> Flux<U> just(U... values);
      static <U> Flux<U> fromIterable(Iterable<U> values); }
