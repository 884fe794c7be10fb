// Members of widely used libraries that hand one of the caller's own types back. A tree that declares such a type wins.

const repository = (name: string, bases: string, members: string): string =>
  `@Partial interface ${name}<T, ID> extends ${bases} { ${members} }`;

export const frameworks: Readonly<Record<string, string>> = {
  'frameworks/junit.java': `package org.junit.jupiter.api; @Partial class Assertions {
    static <T> T assertThrows(Class<T> type, Object... a); static <T> T assertThrowsExactly(Class<T> type, Object... a);
    static <T> T assertInstanceOf(Class<T> type, Object... a); }`,
  'frameworks/mockito.java': `package org.mockito; @Partial class Mockito { static <T> T mock(Class<T> type, Object... a);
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
  'frameworks/guava.java': `package com.google.common.base; @Partial final class Preconditions { static <T> T checkNotNull(T t, Object... message); }`,
  'frameworks/collect.java': `package com.google.common.collect; import java.util.*;
    ${['List', 'Set'].map((kind) => `@Partial abstract class Immutable${kind}<E> implements ${kind}<E> { static <T> Immutable${kind}<T> of(T... items); static <T> Immutable${kind}<T> copyOf(Iterable<T> items); }`).join(' ')}
    @Partial abstract class ImmutableMap<K, V> implements Map<K, V> {}`,
};
