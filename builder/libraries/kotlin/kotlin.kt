// Kotlin's standard library, as far as it carries a type from one call to the next. Its types are names for Java's.
package kotlin
typealias Any = java.lang.Object
typealias Array<T> = java.Array<T>
typealias IntArray = java.Array<Int>; typealias LongArray = java.Array<Long>; typealias ShortArray = java.Array<Short>; typealias ByteArray = java.Array<Byte>
typealias CharArray = java.Array<Char>; typealias FloatArray = java.Array<Float>; typealias DoubleArray = java.Array<Double>
typealias BooleanArray = java.Array<Boolean>
typealias String = java.lang.String; typealias CharSequence = java.lang.CharSequence; typealias Number = java.lang.Number
typealias Throwable = java.lang.Throwable; typealias Exception = java.lang.Exception; typealias RuntimeException = java.lang.RuntimeException
typealias Comparable<T> = java.lang.Comparable<T>; typealias Enum<T> = java.lang.Enum<T>
typealias Comparator<T> = java.util.Comparator<T>
class Suppress; class Deprecated; class ReplaceWith; class OptIn; class JvmStatic; class JvmField; class JvmName; class JvmOverloads; class JvmInline
class Throws; class Volatile; class Synchronized
data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
class Lazy<T>(val value: T)
class Result<T>(val isSuccess: Boolean, val isFailure: Boolean)
fun <T> Result<T>.getOrNull(vararg a: Any): T; fun <T> Result<T>.getOrThrow(vararg a: Any): T; fun <T> Result<T>.getOrDefault(vararg a: Any): T
fun <T> Result<T>.getOrElse(f: (Throwable) -> Any): T
fun <T> Result<T>.onSuccess(f: (T) -> Unit): Result<T>
fun <T> Result<T>.onFailure(f: (Throwable) -> Unit): Result<T>
fun <T, R> Result<T>.map(f: (T) -> R): Result<R>
fun <R> runCatching(f: () -> R): Result<R>
fun <T> lazy(mode: Any = 0, f: () -> T): Lazy<T>
fun <A, B> A.to(that: B): Pair<A, B>
fun <T, R> T.let(f: (T) -> R): R
fun <T, R> T.use(f: (T) -> R): R
fun <T, R> T.run(f: T.() -> R): R
fun <R> run(f: () -> R): R
fun <R> suspend(f: () -> R): () -> R
fun <T> enumValues(): Array<T>
fun <T> enumValueOf(name: String): T
fun <T, R> with(receiver: T, f: T.() -> R): R
fun <T> T.apply(f: T.() -> Unit): T
fun <T> T.also(f: (T) -> Any): T; fun <T> T.takeIf(f: (T) -> Any): T; fun <T> T.takeUnless(f: (T) -> Any): T
fun <R> synchronized(lock: Any, f: () -> R): R
fun repeat(times: Int, f: (Int) -> Unit)
fun require(value: Boolean, message: () -> Any = 0); fun check(value: Boolean, message: () -> Any = 0); fun assert(value: Boolean, message: () -> Any = 0)
fun <T> requireNotNull(value: T, message: () -> Any = 0): T; fun <T> checkNotNull(value: T, message: () -> Any = 0): T
fun error(vararg a: Any): Nothing; fun TODO(vararg a: Any): Nothing
fun <T> arrayOf(vararg items: T): Array<T>; fun <T> emptyArray(vararg items: T): Array<T>
fun intArrayOf(vararg a: Any): IntArray; fun longArrayOf(vararg a: Any): LongArray; fun byteArrayOf(vararg a: Any): ByteArray
fun charArrayOf(vararg a: Any): CharArray; fun floatArrayOf(vararg a: Any): FloatArray; fun doubleArrayOf(vararg a: Any): DoubleArray
fun Number.toInt(): Int; fun Char.toInt(): Int; fun Number.toLong(): Long; fun Char.toLong(): Long; fun Number.toShort(): Short; fun Char.toShort(): Short
fun Number.toByte(): Byte; fun Char.toByte(): Byte; fun Number.toChar(): Char; fun Char.toChar(): Char; fun Number.toFloat(): Float; fun Char.toFloat(): Float
fun Number.toDouble(): Double; fun Char.toDouble(): Double
fun Int.and(other: Any): Int; fun Long.and(other: Any): Long; fun Int.or(other: Any): Int; fun Long.or(other: Any): Long; fun Int.xor(other: Any): Int
fun Long.xor(other: Any): Long; fun Int.shl(other: Any): Int; fun Long.shl(other: Any): Long; fun Int.shr(other: Any): Int; fun Long.shr(other: Any): Long
fun Int.ushr(other: Any): Int; fun Long.ushr(other: Any): Long
fun <T> Array<T>.get(index: Int): T
val Char.code: Int
fun Int.inv(): Int; fun Long.inv(): Long
fun minOf(a: Int, b: Int, c: Int = 0): Int; fun maxOf(a: Int, b: Int, c: Int = 0): Int; fun minOf(a: Long, b: Long, c: Long = 0): Long
fun maxOf(a: Long, b: Long, c: Long = 0): Long; fun minOf(a: Float, b: Float, c: Float = 0): Float; fun maxOf(a: Float, b: Float, c: Float = 0): Float
fun minOf(a: Double, b: Double, c: Double = 0): Double; fun maxOf(a: Double, b: Double, c: Double = 0): Double
fun <T> Array<T>.copyOf(vararg a: Any): Array<T>; fun <T> Array<T>.copyOfRange(vararg a: Any): Array<T>; fun <T> Array<T>.sliceArray(vararg a: Any): Array<T>
fun <T> Array<T>.copyInto(vararg a: Any): Array<T>
fun <T> arrayOfNulls(size: Int): Array<T>
fun <T, R> Result<T>.fold(onSuccess: (T) -> R, onFailure: (Throwable) -> R): R
val <T> Array<T>.size: Int
val <T> kotlin.reflect.KClass<T>.java: Class<T>
val <T> T.javaClass: Class<T>
