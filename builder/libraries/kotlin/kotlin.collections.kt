package kotlin.collections
typealias List<T> = java.util.List<T>; typealias MutableList<T> = java.util.List<T>; typealias Set<T> = java.util.Set<T>
typealias MutableSet<T> = java.util.Set<T>; typealias Collection<T> = java.util.Collection<T>; typealias MutableCollection<T> = java.util.Collection<T>
typealias Iterator<T> = java.util.Iterator<T>; typealias MutableIterator<T> = java.util.Iterator<T>; typealias ArrayList<T> = java.util.ArrayList<T>
typealias HashSet<T> = java.util.HashSet<T>; typealias LinkedHashSet<T> = java.util.LinkedHashSet<T>; typealias ArrayDeque<T> = java.util.ArrayDeque<T>
typealias Map<K, V> = java.util.Map<K, V>; typealias HashMap<K, V> = java.util.HashMap<K, V>; typealias LinkedHashMap<K, V> = java.util.LinkedHashMap<K, V>
typealias MutableMap<K, V> = java.util.Map<K, V>; typealias Iterable<T> = java.lang.Iterable<T>
data class IndexedValue<T>(val index: Int, val value: T)
fun <T> listOf(vararg items: T): List<T>; fun <T> listOfNotNull(vararg items: T): List<T>; fun <T> mutableListOf(vararg items: T): List<T>
fun <T> arrayListOf(vararg items: T): List<T>; fun <T> emptyList(vararg items: T): List<T>; fun <T> setOf(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): Set<T>; fun <T> hashSetOf(vararg items: T): Set<T>; fun <T> emptySet(vararg items: T): Set<T>
fun <K, V> mapOf(vararg items: Pair<K, V>): Map<K, V>; fun <K, V> mutableMapOf(vararg items: Pair<K, V>): Map<K, V>
fun <K, V> hashMapOf(vararg items: Pair<K, V>): Map<K, V>; fun <K, V> linkedMapOf(vararg items: Pair<K, V>): Map<K, V>
fun <K, V> emptyMap(vararg items: Pair<K, V>): Map<K, V>
fun <T> buildList(f: List<T>.() -> Unit): List<T>
fun <T> List<T>.orEmpty(): List<T>
fun <T> buildSet(f: Set<T>.() -> Unit): Set<T>
fun <T> Set<T>.orEmpty(): Set<T>
fun <T> buildCollection(f: Collection<T>.() -> Unit): Collection<T>
fun <T> Collection<T>.orEmpty(): Collection<T>
fun <T, R> Iterable<T>.forEach(f: (T) -> Any)
fun <T, R> Iterable<T>.forEachIndexed(f: (Int, T) -> Any)
fun <T, R> Iterable<T>.any(f: (T) -> Any = 0): Boolean; fun <T, R> Iterable<T>.all(f: (T) -> Any = 0): Boolean
fun <T, R> Iterable<T>.none(f: (T) -> Any = 0): Boolean; fun <T, R> Iterable<T>.count(f: (T) -> Any = 0): Int
fun <T, R> Iterable<T>.indexOfFirst(f: (T) -> Any = 0): Int; fun <T, R> Iterable<T>.indexOfLast(f: (T) -> Any = 0): Int
fun <T, R> Iterable<T>.first(f: (T) -> Any = 0): T; fun <T, R> Iterable<T>.firstOrNull(f: (T) -> Any = 0): T; fun <T, R> Iterable<T>.last(f: (T) -> Any = 0): T
fun <T, R> Iterable<T>.lastOrNull(f: (T) -> Any = 0): T; fun <T, R> Iterable<T>.single(f: (T) -> Any = 0): T
fun <T, R> Iterable<T>.singleOrNull(f: (T) -> Any = 0): T; fun <T, R> Iterable<T>.find(f: (T) -> Any = 0): T
fun <T, R> Iterable<T>.findLast(f: (T) -> Any = 0): T; fun <T, R> Iterable<T>.minBy(f: (T) -> Any = 0): T; fun <T, R> Iterable<T>.maxBy(f: (T) -> Any = 0): T
fun <T, R> Iterable<T>.minByOrNull(f: (T) -> Any = 0): T; fun <T, R> Iterable<T>.maxByOrNull(f: (T) -> Any = 0): T
fun <T, R> Iterable<T>.minOrNull(f: (T) -> Any = 0): T; fun <T, R> Iterable<T>.maxOrNull(f: (T) -> Any = 0): T
fun <T, R> Iterable<T>.random(f: (T) -> Any = 0): T
fun <T, R> Iterable<T>.getOrNull(index: Int): T; fun <T, R> Iterable<T>.elementAt(index: Int): T
fun <T, R> Iterable<T>.filter(f: (T) -> Any = 0): List<T>; fun <T, R> Iterable<T>.filterNot(f: (T) -> Any = 0): List<T>
fun <T, R> Iterable<T>.filterNotNull(f: (T) -> Any = 0): List<T>; fun <T, R> Iterable<T>.onEach(f: (T) -> Any = 0): List<T>
fun <T, R> Iterable<T>.distinct(f: (T) -> Any = 0): List<T>; fun <T, R> Iterable<T>.distinctBy(f: (T) -> Any = 0): List<T>
fun <T, R> Iterable<T>.sorted(f: (T) -> Any = 0): List<T>; fun <T, R> Iterable<T>.sortedBy(f: (T) -> Any = 0): List<T>
fun <T, R> Iterable<T>.sortedByDescending(f: (T) -> Any = 0): List<T>; fun <T, R> Iterable<T>.takeWhile(f: (T) -> Any = 0): List<T>
fun <T, R> Iterable<T>.dropWhile(f: (T) -> Any = 0): List<T>
fun <T, R> Iterable<T>.take(vararg a: Any): List<T>; fun <T, R> Iterable<T>.drop(vararg a: Any): List<T>
fun <T, R> Iterable<T>.takeLast(vararg a: Any): List<T>; fun <T, R> Iterable<T>.dropLast(vararg a: Any): List<T>
fun <T, R> Iterable<T>.sortedWith(vararg a: Any): List<T>; fun <T, R> Iterable<T>.asReversed(vararg a: Any): List<T>
fun <T, R> Iterable<T>.reversed(vararg a: Any): List<T>; fun <T, R> Iterable<T>.shuffled(vararg a: Any): List<T>
fun <T, R> Iterable<T>.plus(vararg a: Any): List<T>; fun <T, R> Iterable<T>.minus(vararg a: Any): List<T>; fun <T, R> Iterable<T>.slice(vararg a: Any): List<T>
fun <T, R> Iterable<T>.ifEmpty(vararg a: Any): List<T>; fun <T, R> Iterable<T>.asList(vararg a: Any): List<T>
fun <T, R> Iterable<T>.map(f: (T) -> R): List<R>; fun <T, R> Iterable<T>.mapNotNull(f: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(f: (Int, T) -> R): List<R>; fun <T, R> Iterable<T>.mapIndexedNotNull(f: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.filterIndexed(f: (Int, T) -> Any): List<T>; fun <T, R> Iterable<T>.onEachIndexed(f: (Int, T) -> Any): List<T>
fun <T, R> Iterable<T>.zip(other: Iterable<R>): List<Pair<T, R>>
fun <T, R> Iterable<T>.chunked(size: Int): List<List<T>>
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <T, R> Iterable<T>.getOrElse(index: Int, f: (Int) -> Any): T
fun <T, R> Iterable<T>.asIterable(): Iterable<T>
val <T> Iterable<T>.lastIndex: Int
fun <T, R> Iterable<T>.flatMap(f: (T) -> Iterable<R>): List<R>
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T, R> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T, R> Iterable<T>.sumOf(f: (T) -> R): R; fun <T, R> Iterable<T>.minOf(f: (T) -> R): R; fun <T, R> Iterable<T>.maxOf(f: (T) -> R): R
fun <T, R> Iterable<T>.firstNotNullOfOrNull(f: (T) -> R): R
fun <T, R> Iterable<T>.fold(initial: R, f: (R, T) -> R): R
fun <T, R> Iterable<T>.reduce(f: (T, T) -> T): T
fun <T, R> Iterable<T>.groupBy(f: (T) -> R): Map<R, List<T>>; fun <T, R> Iterable<T>.associateBy(f: (T) -> R): Map<R, T>
fun <T, R> Iterable<T>.associateWith(f: (T) -> R): Map<T, R>
fun <T, K, V> Iterable<T>.associate(f: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T, R> Iterable<T>.partition(f: (T) -> Any): Pair<List<T>, List<T>>
fun <T, R> Iterable<T>.joinToString(separator: Any = 0, prefix: Any = 0, postfix: Any = 0, limit: Any = 0, truncated: Any = 0,
    transform: (T) -> Any = 0): String
fun <T, R> Iterable<T>.toList(): List<T>; fun <T, R> Iterable<T>.toMutableList(): MutableList<T>; fun <T, R> Iterable<T>.toSet(): Set<T>
fun <T, R> Iterable<T>.toMutableSet(): MutableSet<T>; fun <T, R> Iterable<T>.toTypedArray(): Array<T>; fun <T, R> Iterable<T>.asSequence(): Sequence<T>
val <T> Iterable<T>.indices: ClosedRange<Int>
fun <T, R> Iterable<T>.contains(vararg a: Any): Boolean; fun <T, R> Iterable<T>.isEmpty(vararg a: Any): Boolean
fun <T, R> Iterable<T>.isNotEmpty(vararg a: Any): Boolean; fun <T, R> Iterable<T>.isNullOrEmpty(vararg a: Any): Boolean
fun <T, R> Array<T>.forEach(f: (T) -> Any)
fun <T, R> Array<T>.forEachIndexed(f: (Int, T) -> Any)
fun <T, R> Array<T>.any(f: (T) -> Any = 0): Boolean; fun <T, R> Array<T>.all(f: (T) -> Any = 0): Boolean; fun <T, R> Array<T>.none(f: (T) -> Any = 0): Boolean
fun <T, R> Array<T>.count(f: (T) -> Any = 0): Int; fun <T, R> Array<T>.indexOfFirst(f: (T) -> Any = 0): Int
fun <T, R> Array<T>.indexOfLast(f: (T) -> Any = 0): Int; fun <T, R> Array<T>.first(f: (T) -> Any = 0): T; fun <T, R> Array<T>.firstOrNull(f: (T) -> Any = 0): T
fun <T, R> Array<T>.last(f: (T) -> Any = 0): T; fun <T, R> Array<T>.lastOrNull(f: (T) -> Any = 0): T; fun <T, R> Array<T>.single(f: (T) -> Any = 0): T
fun <T, R> Array<T>.singleOrNull(f: (T) -> Any = 0): T; fun <T, R> Array<T>.find(f: (T) -> Any = 0): T; fun <T, R> Array<T>.findLast(f: (T) -> Any = 0): T
fun <T, R> Array<T>.minBy(f: (T) -> Any = 0): T; fun <T, R> Array<T>.maxBy(f: (T) -> Any = 0): T; fun <T, R> Array<T>.minByOrNull(f: (T) -> Any = 0): T
fun <T, R> Array<T>.maxByOrNull(f: (T) -> Any = 0): T; fun <T, R> Array<T>.minOrNull(f: (T) -> Any = 0): T; fun <T, R> Array<T>.maxOrNull(f: (T) -> Any = 0): T
fun <T, R> Array<T>.random(f: (T) -> Any = 0): T
fun <T, R> Array<T>.getOrNull(index: Int): T; fun <T, R> Array<T>.elementAt(index: Int): T
fun <T, R> Array<T>.filter(f: (T) -> Any = 0): List<T>; fun <T, R> Array<T>.filterNot(f: (T) -> Any = 0): List<T>
fun <T, R> Array<T>.filterNotNull(f: (T) -> Any = 0): List<T>; fun <T, R> Array<T>.onEach(f: (T) -> Any = 0): List<T>
fun <T, R> Array<T>.distinct(f: (T) -> Any = 0): List<T>; fun <T, R> Array<T>.distinctBy(f: (T) -> Any = 0): List<T>
fun <T, R> Array<T>.sorted(f: (T) -> Any = 0): List<T>; fun <T, R> Array<T>.sortedBy(f: (T) -> Any = 0): List<T>
fun <T, R> Array<T>.sortedByDescending(f: (T) -> Any = 0): List<T>; fun <T, R> Array<T>.takeWhile(f: (T) -> Any = 0): List<T>
fun <T, R> Array<T>.dropWhile(f: (T) -> Any = 0): List<T>
fun <T, R> Array<T>.take(vararg a: Any): List<T>; fun <T, R> Array<T>.drop(vararg a: Any): List<T>; fun <T, R> Array<T>.takeLast(vararg a: Any): List<T>
fun <T, R> Array<T>.dropLast(vararg a: Any): List<T>; fun <T, R> Array<T>.sortedWith(vararg a: Any): List<T>
fun <T, R> Array<T>.asReversed(vararg a: Any): List<T>; fun <T, R> Array<T>.reversed(vararg a: Any): List<T>
fun <T, R> Array<T>.shuffled(vararg a: Any): List<T>; fun <T, R> Array<T>.plus(vararg a: Any): List<T>; fun <T, R> Array<T>.minus(vararg a: Any): List<T>
fun <T, R> Array<T>.slice(vararg a: Any): List<T>; fun <T, R> Array<T>.ifEmpty(vararg a: Any): List<T>; fun <T, R> Array<T>.asList(vararg a: Any): List<T>
fun <T, R> Array<T>.map(f: (T) -> R): List<R>; fun <T, R> Array<T>.mapNotNull(f: (T) -> R): List<R>
fun <T, R> Array<T>.mapIndexed(f: (Int, T) -> R): List<R>; fun <T, R> Array<T>.mapIndexedNotNull(f: (Int, T) -> R): List<R>
fun <T, R> Array<T>.filterIndexed(f: (Int, T) -> Any): List<T>; fun <T, R> Array<T>.onEachIndexed(f: (Int, T) -> Any): List<T>
fun <T, R> Array<T>.zip(other: Iterable<R>): List<Pair<T, R>>
fun <T, R> Array<T>.chunked(size: Int): List<List<T>>
fun <T> Array<Iterable<T>>.flatten(): List<T>
fun <T, R> Array<T>.getOrElse(index: Int, f: (Int) -> Any): T
fun <T, R> Array<T>.asIterable(): Iterable<T>
val <T> Array<T>.lastIndex: Int
fun <T, R> Array<T>.flatMap(f: (T) -> Iterable<R>): List<R>
fun <R> Array<*>.filterIsInstance(): List<R>
fun <T, R> Array<T>.withIndex(): List<IndexedValue<T>>
fun <T, R> Array<T>.sumOf(f: (T) -> R): R; fun <T, R> Array<T>.minOf(f: (T) -> R): R; fun <T, R> Array<T>.maxOf(f: (T) -> R): R
fun <T, R> Array<T>.firstNotNullOfOrNull(f: (T) -> R): R
fun <T, R> Array<T>.fold(initial: R, f: (R, T) -> R): R
fun <T, R> Array<T>.reduce(f: (T, T) -> T): T
fun <T, R> Array<T>.groupBy(f: (T) -> R): Map<R, List<T>>; fun <T, R> Array<T>.associateBy(f: (T) -> R): Map<R, T>
fun <T, R> Array<T>.associateWith(f: (T) -> R): Map<T, R>
fun <T, K, V> Array<T>.associate(f: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> Array<Pair<K, V>>.toMap(): Map<K, V>
fun <T, R> Array<T>.partition(f: (T) -> Any): Pair<List<T>, List<T>>
fun <T, R> Array<T>.joinToString(separator: Any = 0, prefix: Any = 0, postfix: Any = 0, limit: Any = 0, truncated: Any = 0, transform: (T) -> Any = 0): String
fun <T, R> Array<T>.toList(): List<T>; fun <T, R> Array<T>.toMutableList(): MutableList<T>; fun <T, R> Array<T>.toSet(): Set<T>
fun <T, R> Array<T>.toMutableSet(): MutableSet<T>; fun <T, R> Array<T>.toTypedArray(): Array<T>; fun <T, R> Array<T>.asSequence(): Sequence<T>
val <T> Array<T>.indices: ClosedRange<Int>
fun <T, R> Array<T>.contains(vararg a: Any): Boolean; fun <T, R> Array<T>.isEmpty(vararg a: Any): Boolean
fun <T, R> Array<T>.isNotEmpty(vararg a: Any): Boolean; fun <T, R> Array<T>.isNullOrEmpty(vararg a: Any): Boolean
fun <K, V> Map<K, V>.forEach(f: (Map.Entry<K, V>) -> Unit)
fun <K, V, R> Map<K, V>.map(f: (Map.Entry<K, V>) -> R): List<R>; fun <K, V, R> Map<K, V>.mapValues(f: (Map.Entry<K, V>) -> R): Map<K, R>
fun <K, V> Map<K, V>.filter(f: (Map.Entry<K, V>) -> Any): Map<K, V>; fun <K, V> Map<K, V>.filterNot(f: (Map.Entry<K, V>) -> Any): Map<K, V>
fun <K, V> Map<K, V>.onEach(f: (Map.Entry<K, V>) -> Any): Map<K, V>
fun <K, V> Map<K, V>.filterKeys(f: (K) -> Any): Map<K, V>
fun <K, V> Map<K, V>.filterValues(f: (V) -> Any): Map<K, V>
fun <K, V, R> Map<K, V>.mapKeys(f: (Map.Entry<K, V>) -> R): Map<R, V>; fun <K, V, R> Map<K, V>.mapNotNull(f: (Map.Entry<K, V>) -> R): List<R>
fun <K, V> buildMap(f: Map<K, V>.() -> Unit): Map<K, V>
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.getOrPut(key: K, f: () -> V): V; fun <K, V> Map<K, V>.getOrElse(key: K, f: () -> V): V
fun <K, V> Map<K, V>.toMap(): Map<K, V>; fun <K, V> Map<K, V>.toMutableMap(): Map<K, V>; fun <K, V> Map<K, V>.orEmpty(): Map<K, V>
fun <K, V> Map<K, V>.isNotEmpty(): Boolean
