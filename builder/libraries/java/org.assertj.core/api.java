// These types are not marked as partial, so an assertion that is not listed stays in the ledger: it may be the tree's own.
package org.assertj.core.api;
import java.util.function.Consumer;
@Partial class Assertions { static <T> ObjectAssert<T> assertThat(T actual); }
abstract class AbstractAssert<SELF, ACTUAL> { ACTUAL actual; SELF myself; SELF satisfies(Consumer<ACTUAL>... checks);
  SELF matches(java.util.function.Predicate<ACTUAL> test); SELF as(Object... a); SELF describedAs(Object... a); SELF isEqualTo(Object... a);
  SELF isNotEqualTo(Object... a); SELF isNotNull(Object... a); SELF isSameAs(Object... a); SELF isNotSameAs(Object... a); SELF isIn(Object... a);
  SELF isNotIn(Object... a); SELF isInstanceOf(Object... a); SELF hasToString(Object... a); SELF hasSameHashCodeAs(Object... a);
  SELF usingComparator(Object... a); void isNull(); void failWithMessage(Object... a); }
class ObjectAssert<T> extends AbstractAssert<ObjectAssert<T>, T> {}
