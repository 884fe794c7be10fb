package org.springframework.data.util;
import java.util.*; import java.util.stream.Stream;
@Partial interface Streamable<T> extends Iterable<T> { Stream<T> stream(); Stream<T> get(); List<T> toList(); Set<T> toSet(); boolean isEmpty(); }
