package org.springframework.data.domain;
import java.util.*; import java.util.function.*; import java.io.Serializable; import org.springframework.data.util.Streamable;
@Partial interface Slice<T> extends Streamable<T> { List<T> getContent(); <U> Slice<U> map(Function<T, U> f); int getNumber(); int getSize();
  Pageable getPageable(); Sort getSort(); }
@Partial interface Page<T> extends Slice<T> { <U> Page<U> map(Function<T, U> f); long getTotalElements(); int getTotalPages(); }
@Partial class PageImpl<T> implements Page<T>, Serializable { PageImpl(List<T> content) {} PageImpl(List<T> content, Pageable pageable,
    long total) {} }
@Partial interface Pageable { int getPageNumber(); int getPageSize(); long getOffset(); Sort getSort(); boolean isPaged(); boolean isUnpaged();
  static Pageable unpaged(Object... a); static Pageable ofSize(Object... a); }
@Partial class PageRequest implements Pageable, Serializable { static PageRequest of(Object... a); static PageRequest ofSize(Object... a); }
@Partial class Sort implements Streamable<Sort.Order>, Serializable { static Sort by(Object... a); static Sort unsorted(Object... a);
  Sort and(Object... a); Sort ascending(Object... a); Sort descending(Object... a); boolean isSorted();
  @Partial static class Order implements Serializable { static Order asc(Object... a); static Order desc(Object... a); static Order by(Object... a);
  } }
@Partial interface Example<T> { static <U> Example<U> of(U probe, Object... matcher); }
