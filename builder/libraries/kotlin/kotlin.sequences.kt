package kotlin.sequences
interface Sequence<T> { fun iterator(): Iterator<T> }
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <T> generateSequence(seed: T, next: (T) -> T): Sequence<T>
fun <T, R> Sequence<T>.forEach(f: (T) -> Any)
fun <T, R> Sequence<T>.forEachIndexed(f: (Int, T) -> Any)
fun <T, R> Sequence<T>.any(f: (T) -> Any = 0): Boolean; fun <T, R> Sequence<T>.all(f: (T) -> Any = 0): Boolean
fun <T, R> Sequence<T>.none(f: (T) -> Any = 0): Boolean; fun <T, R> Sequence<T>.count(f: (T) -> Any = 0): Int
fun <T, R> Sequence<T>.indexOfFirst(f: (T) -> Any = 0): Int; fun <T, R> Sequence<T>.indexOfLast(f: (T) -> Any = 0): Int
fun <T, R> Sequence<T>.first(f: (T) -> Any = 0): T; fun <T, R> Sequence<T>.firstOrNull(f: (T) -> Any = 0): T; fun <T, R> Sequence<T>.last(f: (T) -> Any = 0): T
fun <T, R> Sequence<T>.lastOrNull(f: (T) -> Any = 0): T; fun <T, R> Sequence<T>.single(f: (T) -> Any = 0): T
fun <T, R> Sequence<T>.singleOrNull(f: (T) -> Any = 0): T; fun <T, R> Sequence<T>.find(f: (T) -> Any = 0): T
fun <T, R> Sequence<T>.findLast(f: (T) -> Any = 0): T; fun <T, R> Sequence<T>.minBy(f: (T) -> Any = 0): T; fun <T, R> Sequence<T>.maxBy(f: (T) -> Any = 0): T
fun <T, R> Sequence<T>.minByOrNull(f: (T) -> Any = 0): T; fun <T, R> Sequence<T>.maxByOrNull(f: (T) -> Any = 0): T
fun <T, R> Sequence<T>.minOrNull(f: (T) -> Any = 0): T; fun <T, R> Sequence<T>.maxOrNull(f: (T) -> Any = 0): T
fun <T, R> Sequence<T>.random(f: (T) -> Any = 0): T
fun <T, R> Sequence<T>.getOrNull(index: Int): T; fun <T, R> Sequence<T>.elementAt(index: Int): T
fun <T, R> Sequence<T>.filter(f: (T) -> Any = 0): Sequence<T>; fun <T, R> Sequence<T>.filterNot(f: (T) -> Any = 0): Sequence<T>
fun <T, R> Sequence<T>.filterNotNull(f: (T) -> Any = 0): Sequence<T>; fun <T, R> Sequence<T>.onEach(f: (T) -> Any = 0): Sequence<T>
fun <T, R> Sequence<T>.distinct(f: (T) -> Any = 0): Sequence<T>; fun <T, R> Sequence<T>.distinctBy(f: (T) -> Any = 0): Sequence<T>
fun <T, R> Sequence<T>.sorted(f: (T) -> Any = 0): Sequence<T>; fun <T, R> Sequence<T>.sortedBy(f: (T) -> Any = 0): Sequence<T>
fun <T, R> Sequence<T>.sortedByDescending(f: (T) -> Any = 0): Sequence<T>; fun <T, R> Sequence<T>.takeWhile(f: (T) -> Any = 0): Sequence<T>
fun <T, R> Sequence<T>.dropWhile(f: (T) -> Any = 0): Sequence<T>
fun <T, R> Sequence<T>.take(vararg a: Any): Sequence<T>; fun <T, R> Sequence<T>.drop(vararg a: Any): Sequence<T>
fun <T, R> Sequence<T>.takeLast(vararg a: Any): Sequence<T>; fun <T, R> Sequence<T>.dropLast(vararg a: Any): Sequence<T>
fun <T, R> Sequence<T>.sortedWith(vararg a: Any): Sequence<T>; fun <T, R> Sequence<T>.asReversed(vararg a: Any): Sequence<T>
fun <T, R> Sequence<T>.reversed(vararg a: Any): Sequence<T>; fun <T, R> Sequence<T>.shuffled(vararg a: Any): Sequence<T>
fun <T, R> Sequence<T>.plus(vararg a: Any): Sequence<T>; fun <T, R> Sequence<T>.minus(vararg a: Any): Sequence<T>
fun <T, R> Sequence<T>.slice(vararg a: Any): Sequence<T>; fun <T, R> Sequence<T>.ifEmpty(vararg a: Any): Sequence<T>
fun <T, R> Sequence<T>.asList(vararg a: Any): Sequence<T>
fun <T, R> Sequence<T>.map(f: (T) -> R): Sequence<R>; fun <T, R> Sequence<T>.mapNotNull(f: (T) -> R): Sequence<R>
fun <T, R> Sequence<T>.mapIndexed(f: (Int, T) -> R): Sequence<R>; fun <T, R> Sequence<T>.mapIndexedNotNull(f: (Int, T) -> R): Sequence<R>
fun <T, R> Sequence<T>.filterIndexed(f: (Int, T) -> Any): Sequence<T>; fun <T, R> Sequence<T>.onEachIndexed(f: (Int, T) -> Any): Sequence<T>
fun <T, R> Sequence<T>.zip(other: Iterable<R>): Sequence<Pair<T, R>>
fun <T, R> Sequence<T>.chunked(size: Int): Sequence<List<T>>
fun <T> Sequence<Iterable<T>>.flatten(): Sequence<T>
fun <T, R> Sequence<T>.getOrElse(index: Int, f: (Int) -> Any): T
fun <T, R> Sequence<T>.asIterable(): Iterable<T>
val <T> Sequence<T>.lastIndex: Int
fun <T, R> Sequence<T>.flatMap(f: (T) -> Iterable<R>): Sequence<R>
fun <R> Sequence<*>.filterIsInstance(): Sequence<R>
fun <T, R> Sequence<T>.withIndex(): Sequence<IndexedValue<T>>
fun <T, R> Sequence<T>.sumOf(f: (T) -> R): R; fun <T, R> Sequence<T>.minOf(f: (T) -> R): R; fun <T, R> Sequence<T>.maxOf(f: (T) -> R): R
fun <T, R> Sequence<T>.firstNotNullOfOrNull(f: (T) -> R): R
fun <T, R> Sequence<T>.fold(initial: R, f: (R, T) -> R): R
fun <T, R> Sequence<T>.reduce(f: (T, T) -> T): T
fun <T, R> Sequence<T>.groupBy(f: (T) -> R): Map<R, List<T>>; fun <T, R> Sequence<T>.associateBy(f: (T) -> R): Map<R, T>
fun <T, R> Sequence<T>.associateWith(f: (T) -> R): Map<T, R>
fun <T, K, V> Sequence<T>.associate(f: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> Sequence<Pair<K, V>>.toMap(): Map<K, V>
fun <T, R> Sequence<T>.partition(f: (T) -> Any): Pair<List<T>, List<T>>
fun <T, R> Sequence<T>.joinToString(separator: Any = 0, prefix: Any = 0, postfix: Any = 0, limit: Any = 0, truncated: Any = 0,
    transform: (T) -> Any = 0): String
fun <T, R> Sequence<T>.toList(): List<T>; fun <T, R> Sequence<T>.toMutableList(): MutableList<T>; fun <T, R> Sequence<T>.toSet(): Set<T>
fun <T, R> Sequence<T>.toMutableSet(): MutableSet<T>; fun <T, R> Sequence<T>.toTypedArray(): Array<T>; fun <T, R> Sequence<T>.asSequence(): Sequence<T>
val <T> Sequence<T>.indices: ClosedRange<Int>
fun <T, R> Sequence<T>.contains(vararg a: Any): Boolean; fun <T, R> Sequence<T>.isEmpty(vararg a: Any): Boolean
fun <T, R> Sequence<T>.isNotEmpty(vararg a: Any): Boolean; fun <T, R> Sequence<T>.isNullOrEmpty(vararg a: Any): Boolean
