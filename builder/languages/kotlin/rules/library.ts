// Kotlin's standard library, as far as it carries a type from one call to the next. Its types are names for Java's.
import { each } from '../../../syntax/stubs.ts';
import { commonLibraries } from './common-libraries.ts';

const ANY = 'vararg a: Any';

const core = `package kotlin
typealias Any = java.lang.Object
typealias Array<T> = java.Array<T>
${each('Int Long Short Byte Char Float Double Boolean', (type) => `typealias ${type}Array = java.Array<${type}>`)}
${each('String CharSequence Number Throwable Exception RuntimeException', (type) => `typealias ${type} = java.lang.${type}`)}
${each('Comparable Enum', (type) => `typealias ${type}<T> = java.lang.${type}<T>`)}
typealias Comparator<T> = java.util.Comparator<T>
${each('Suppress Deprecated ReplaceWith OptIn JvmStatic JvmField JvmName JvmOverloads JvmInline Throws Volatile Synchronized', (name) => `class ${name}`)}
data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
class Lazy<T>(val value: T)
class Result<T>(val isSuccess: Boolean, val isFailure: Boolean)
${each('getOrNull getOrThrow getOrDefault', (name) => `fun <T> Result<T>.${name}(${ANY}): T`)}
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
${each('also takeIf takeUnless', (name) => `fun <T> T.${name}(f: (T) -> Any): T`)}
fun <R> synchronized(lock: Any, f: () -> R): R
fun repeat(times: Int, f: (Int) -> Unit)
${each('require check assert', (name) => `fun ${name}(value: Boolean, message: () -> Any = 0)`)}
${each('requireNotNull checkNotNull', (name) => `fun <T> ${name}(value: T, message: () -> Any = 0): T`)}
${each('error TODO', (name) => `fun ${name}(${ANY}): Nothing`)}
${each('arrayOf emptyArray', (name) => `fun <T> ${name}(vararg items: T): Array<T>`)}
${each('Int Long Byte Char Float Double', (type) => `fun ${type.toLowerCase()}ArrayOf(${ANY}): ${type}Array`)}
${each('Int Long Short Byte Char Float Double', (type) => each('Number Char', (from) => `fun ${from}.to${type}(): ${type}`))}
${each('and or xor shl shr ushr', (name) => each('Int Long', (type) => `fun ${type}.${name}(other: Any): ${type}`))}
fun <T> Array<T>.get(index: Int): T
val Char.code: Int
${each('Int Long', (type) => `fun ${type}.inv(): ${type}`)}
${each('Int Long Float Double', (type) => each('minOf maxOf', (name) => `fun ${name}(a: ${type}, b: ${type}, c: ${type} = 0): ${type}`))}
${each('copyOf copyOfRange sliceArray copyInto', (name) => `fun <T> Array<T>.${name}(${ANY}): Array<T>`)}
fun <T> arrayOfNulls(size: Int): Array<T>
fun <T, R> Result<T>.fold(onSuccess: (T) -> R, onFailure: (Throwable) -> R): R
val <T> Array<T>.size: Int
val <T> kotlin.reflect.KClass<T>.java: Class<T>
val <T> T.javaClass: Class<T>
`;

/** What arrays, iterables and sequences all have. `lazily` is the type that their steps give. */
const walking = (of: string, lazily: string): string => {
  const on = `fun <T, R> ${of}<T>.`;
  return `
${each('forEach', (name) => `${on}${name}(f: (T) -> Any)`)}
${on}forEachIndexed(f: (Int, T) -> Any)
${each('any all none', (name) => `${on}${name}(f: (T) -> Any = 0): Boolean`)}
${each('count indexOfFirst indexOfLast', (name) => `${on}${name}(f: (T) -> Any = 0): Int`)}
${each('first firstOrNull last lastOrNull single singleOrNull find findLast minBy maxBy minByOrNull maxByOrNull minOrNull maxOrNull random', (name) => `${on}${name}(f: (T) -> Any = 0): T`)}
${each('getOrNull elementAt', (name) => `${on}${name}(index: Int): T`)}
${each('filter filterNot filterNotNull onEach distinct distinctBy sorted sortedBy sortedByDescending takeWhile dropWhile', (name) => `${on}${name}(f: (T) -> Any = 0): ${lazily}<T>`)}
${each('take drop takeLast dropLast sortedWith asReversed reversed shuffled plus minus slice ifEmpty asList', (name) => `${on}${name}(${ANY}): ${lazily}<T>`)}
${each('map mapNotNull', (name) => `${on}${name}(f: (T) -> R): ${lazily}<R>`)}
${each('mapIndexed mapIndexedNotNull', (name) => `${on}${name}(f: (Int, T) -> R): ${lazily}<R>`)}
${each('filterIndexed onEachIndexed', (name) => `${on}${name}(f: (Int, T) -> Any): ${lazily}<T>`)}
${on}zip(other: Iterable<R>): ${lazily}<Pair<T, R>>
${on}chunked(size: Int): ${lazily}<List<T>>
fun <T> ${of}<Iterable<T>>.flatten(): ${lazily}<T>
${on}getOrElse(index: Int, f: (Int) -> Any): T
${on}asIterable(): Iterable<T>
val <T> ${of}<T>.lastIndex: Int
${on}flatMap(f: (T) -> Iterable<R>): ${lazily}<R>
fun <R> ${of}<*>.filterIsInstance(): ${lazily}<R>
${on}withIndex(): ${lazily}<IndexedValue<T>>
${each('sumOf minOf maxOf firstNotNullOfOrNull', (name) => `${on}${name}(f: (T) -> R): R`)}
${on}fold(initial: R, f: (R, T) -> R): R
${on}reduce(f: (T, T) -> T): T
${on}groupBy(f: (T) -> R): Map<R, List<T>>
${on}associateBy(f: (T) -> R): Map<R, T>
${on}associateWith(f: (T) -> R): Map<T, R>
fun <T, K, V> ${of}<T>.associate(f: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> ${of}<Pair<K, V>>.toMap(): Map<K, V>
${on}partition(f: (T) -> Any): Pair<List<T>, List<T>>
${on}joinToString(separator: Any = 0, prefix: Any = 0, postfix: Any = 0, limit: Any = 0, truncated: Any = 0, transform: (T) -> Any = 0): String
${each('List MutableList Set MutableSet', (type) => `${on}to${type}(): ${type}<T>`)}
${on}toTypedArray(): Array<T>
${on}asSequence(): Sequence<T>
val <T> ${of}<T>.indices: ClosedRange<Int>
${each('contains isEmpty isNotEmpty isNullOrEmpty', (name) => `${on}${name}(${ANY}): Boolean`)}`;
};

const collections = `package kotlin.collections
${each('List Set Collection Iterator', (type) => `typealias ${type}<T> = java.util.${type}<T>\ntypealias Mutable${type}<T> = java.util.${type}<T>`)}
${each('ArrayList HashSet LinkedHashSet ArrayDeque', (type) => `typealias ${type}<T> = java.util.${type}<T>`)}
${each('Map HashMap LinkedHashMap', (type) => `typealias ${type}<K, V> = java.util.${type}<K, V>`)}
typealias MutableMap<K, V> = java.util.Map<K, V>
typealias Iterable<T> = java.lang.Iterable<T>
data class IndexedValue<T>(val index: Int, val value: T)
${each('listOf listOfNotNull mutableListOf arrayListOf emptyList', (name) => `fun <T> ${name}(vararg items: T): List<T>`)}
${each('setOf mutableSetOf hashSetOf emptySet', (name) => `fun <T> ${name}(vararg items: T): Set<T>`)}
${each('mapOf mutableMapOf hashMapOf linkedMapOf emptyMap', (name) => `fun <K, V> ${name}(vararg items: Pair<K, V>): Map<K, V>`)}
${each('List Set Collection', (type) => `fun <T> build${type}(f: ${type}<T>.() -> Unit): ${type}<T>\nfun <T> ${type}<T>.orEmpty(): ${type}<T>`)}
${walking('Iterable', 'List')}
${walking('Array', 'List')}
fun <K, V> Map<K, V>.forEach(f: (Map.Entry<K, V>) -> Unit)
fun <K, V, R> Map<K, V>.map(f: (Map.Entry<K, V>) -> R): List<R>
fun <K, V, R> Map<K, V>.mapValues(f: (Map.Entry<K, V>) -> R): Map<K, R>
${each('filter filterNot onEach', (name) => `fun <K, V> Map<K, V>.${name}(f: (Map.Entry<K, V>) -> Any): Map<K, V>`)}
fun <K, V> Map<K, V>.filterKeys(f: (K) -> Any): Map<K, V>
fun <K, V> Map<K, V>.filterValues(f: (V) -> Any): Map<K, V>
fun <K, V, R> Map<K, V>.mapKeys(f: (Map.Entry<K, V>) -> R): Map<R, V>
fun <K, V, R> Map<K, V>.mapNotNull(f: (Map.Entry<K, V>) -> R): List<R>
fun <K, V> buildMap(f: Map<K, V>.() -> Unit): Map<K, V>
fun <K, V> Map<K, V>.getValue(key: K): V
${each('getOrPut getOrElse', (name) => `fun <K, V> Map<K, V>.${name}(key: K, f: () -> V): V`)}
${each('toMap toMutableMap orEmpty', (name) => `fun <K, V> Map<K, V>.${name}(): Map<K, V>`)}
fun <K, V> Map<K, V>.isNotEmpty(): Boolean
`;

const sequences = `package kotlin.sequences
interface Sequence<T> { fun iterator(): Iterator<T> }
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <T> generateSequence(seed: T, next: (T) -> T): Sequence<T>
${walking('Sequence', 'Sequence')}
`;

const text = `package kotlin.text
typealias StringBuilder = java.lang.StringBuilder
@Partial class Regex
fun buildString(f: StringBuilder.() -> Unit): String
fun StringBuilder.appendLine(${ANY}): StringBuilder
${each(
  `trimIndent trimMargin trimStart trimEnd lowercase uppercase removePrefix removeSuffix removeSurrounding substringBefore substringAfter
  substringBeforeLast substringAfterLast take drop takeLast dropLast padStart padEnd orEmpty format`,
  (name) => `fun CharSequence.${name}(${ANY}): String`,
)}
${each('isNotEmpty isNotBlank isNullOrEmpty isNullOrBlank', (name) => `fun CharSequence.${name}(): Boolean`)}
${each('Int Long Double Float Boolean', (type) => `fun String.to${type}(${ANY}): ${type}\nfun String.to${type}OrNull(${ANY}): ${type}`)}
fun String.toByteArray(${ANY}): ByteArray
fun String.toRegex(${ANY}): kotlin.text.Regex
fun CharSequence.get(index: Int): Char
`;

export const library: Readonly<Record<string, string>> = {
  ...commonLibraries,
  'kotlin/core.kt': core,
  'kotlin/collections.kt': collections,
  'kotlin/sequences.kt': sequences,
  'kotlin/text.kt': text,
  'kotlin/io.kt': `package kotlin.io\n${each('print println', (name) => `fun ${name}(${ANY})`)}\n`,
  'kotlin/ranges.kt': `package kotlin.ranges
interface ClosedRange<T> : Iterable<T>
${each('Int Long Char', (type) => `typealias ${type}Range = ClosedRange<${type}>`)}
${each('until downTo', (name) => each('Int Long', (type) => `fun ${type}.${name}(end: Any): ClosedRange<${type}>`))}
${each('coerceAtMost coerceAtLeast coerceIn', (name) => `fun <T> T.${name}(${ANY}): T`)}
`,
};
