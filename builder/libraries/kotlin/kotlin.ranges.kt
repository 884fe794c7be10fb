package kotlin.ranges
interface ClosedRange<T> : Iterable<T>
typealias IntRange = ClosedRange<Int>; typealias LongRange = ClosedRange<Long>; typealias CharRange = ClosedRange<Char>
fun Int.until(end: Any): ClosedRange<Int>; fun Long.until(end: Any): ClosedRange<Long>; fun Int.downTo(end: Any): ClosedRange<Int>
fun Long.downTo(end: Any): ClosedRange<Long>
fun <T> T.coerceAtMost(vararg a: Any): T; fun <T> T.coerceAtLeast(vararg a: Any): T; fun <T> T.coerceIn(vararg a: Any): T
