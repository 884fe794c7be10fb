package com.google.common.collect; import java.util.*;
    @Partial abstract class ImmutableList<E> implements List<E> { static <T> ImmutableList<T> of(T... items);
    static <T> ImmutableList<T> copyOf(Iterable<T> items); }
    @Partial abstract class ImmutableSet<E> implements Set<E> { static <T> ImmutableSet<T> of(T... items);
    static <T> ImmutableSet<T> copyOf(Iterable<T> items); }
    @Partial abstract class ImmutableMap<K, V> implements Map<K, V> {}
