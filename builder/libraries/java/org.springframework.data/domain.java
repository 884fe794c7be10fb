package org.springframework.data.domain; import java.util.*; import java.util.function.*;
    @Partial interface Page<T> extends Iterable<T> { List<T> getContent(); java.util.stream.Stream<T> stream(); <U> Page<U> map(Function<T, U> f); }
