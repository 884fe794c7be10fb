// Members of widely used libraries that hand one of the caller's own types back. A tree that declares such a type wins.

const repository = (name: string, bases: string, members: string): string =>
  `@Partial interface ${name}<T, ID> extends ${bases} { ${members} }`;

const publisher = (
  name: string,
): string => `<R> ${name}<R> map(Function<T, R> f); <R> ${name}<R> mapNotNull(Function<T, R> f);
  <R> ${name}<R> cast(Class<R> type); <R> Flux<R> flatMapIterable(Function<T, Iterable<R>> f); <R> Mono<R> then(Mono<R> next); Mono<Void> then();
  ${name}<T> filter(Predicate<T> p); ${name}<T> filterWhen(Function<T, ?> f); ${name}<T> doOnNext(Consumer<T> c); static <U> ${name}<U> defer(Supplier<${name}<U>> s);
  ${['switchIfEmpty', 'defaultIfEmpty', 'onErrorResume', 'onErrorMap', 'doOnError', 'retryWhen', 'subscribeOn', 'publishOn', 'timeout', 'cache'].map((kept) => `${name}<T> ${kept}(Object... a);`).join(' ')}`;

export const frameworks: Readonly<Record<string, string>> = {
  'frameworks/junit.java': `package org.junit.jupiter.api; @Partial class Assertions {
    static <T> T assertThrows(Class<T> type, Object... a); static <T> T assertThrowsExactly(Class<T> type, Object... a);
    static <T> T assertInstanceOf(Class<T> type, Object... a); }`,
  'frameworks/mockito.java': `package org.mockito; @Partial class ArgumentMatchers { static <T> T eq(T value); static <T> T same(T value);
      static <T> T any(Class<T> type); static <T> T any(); static <T> T isA(Class<T> type); static String anyString(); static int anyInt();
      static long anyLong(); static boolean anyBoolean(); }
    @Partial class Mockito extends ArgumentMatchers { static <T> T mock(Class<T> type, Object... a); static <T> T spy(T real); static <T> T spy(Class<T> type);
      static <T> T verify(T mock, Object... mode);
      ${['doReturn', 'doThrow', 'doAnswer', 'doNothing', 'doCallRealMethod'].map((name) => `static org.mockito.stubbing.Stubber ${name}(Object... a);`).join(' ')} }
    @Partial interface InOrder { <T> T verify(T mock, Object... mode); }
    @Partial class ArgumentCaptor<T> { T getValue(); java.util.List<T> getAllValues(); static <U> ArgumentCaptor<U> forClass(Class<U> type); }`,
  'frameworks/stubbing.java': 'package org.mockito.stubbing; @Partial interface Stubber { <T> T when(T mock); }',
  'frameworks/repository.java': `package org.springframework.data.repository; import java.util.*; interface Repository<T, ID> {}
    ${repository('CrudRepository', 'Repository<T, ID>', 'Optional<T> findById(ID id); <S extends T> S save(S entity); Iterable<T> findAll();')}
    ${repository('ListCrudRepository', 'CrudRepository<T, ID>', 'List<T> findAll();')}`,
  'frameworks/jpa.java': `package org.springframework.data.jpa.repository; import org.springframework.data.repository.*;
    ${repository('JpaRepository', 'ListCrudRepository<T, ID>', '<S extends T> S saveAndFlush(S entity); T getReferenceById(ID id);')}`,
  'frameworks/page.java': `package org.springframework.data.domain; import java.util.*; import java.util.function.*;
    @Partial interface Page<T> extends Iterable<T> { List<T> getContent(); java.util.stream.Stream<T> stream(); <U> Page<U> map(Function<T, U> f); }`,
  'frameworks/reactor.java': `package reactor.core.publisher; import java.util.*; import java.util.function.*;
    @Partial abstract class Mono<T> { ${publisher('Mono')} <R> Mono<R> flatMap(Function<T, Mono<R>> f); <R> Flux<R> flatMapMany(Function<T, Flux<R>> f);
      T block(Object... timeout); Optional<T> blockOptional(Object... timeout); Mono<T> doOnSuccess(Consumer<T> c); <R> Mono<R> thenReturn(R value);
      static <U> Mono<U> just(U value); static <U> Mono<U> fromCallable(java.util.concurrent.Callable<U> c); static <U> Mono<U> fromSupplier(Supplier<U> s); }
    @Partial abstract class Flux<T> { ${publisher('Flux')}
      ${['flatMap', 'concatMap', 'flatMapSequential'].map((name) => `<R> Flux<R> ${name}(Function<T, Mono<R>> f);`).join(' ')}
      Mono<List<T>> collectList(); Mono<T> next(); Flux<T> sort(Comparator<T> c); static <U> Flux<U> just(U... values); static <U> Flux<U> fromIterable(Iterable<U> values); }`,
  'frameworks/guava.java': `package com.google.common.base; @Partial final class Preconditions { static <T> T checkNotNull(T t, Object... message); }`,
  'frameworks/collect.java': `package com.google.common.collect; import java.util.*;
    ${['List', 'Set'].map((kind) => `@Partial abstract class Immutable${kind}<E> implements ${kind}<E> { static <T> Immutable${kind}<T> of(T... items); static <T> Immutable${kind}<T> copyOf(Iterable<T> items); }`).join(' ')}
    @Partial abstract class ImmutableMap<K, V> implements Map<K, V> {}`,
};
