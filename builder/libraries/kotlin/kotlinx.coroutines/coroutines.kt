package kotlinx.coroutines
interface Deferred<T> : kotlinx.coroutines.Job { fun await(): T }
fun <T> withContext(first: Any, block: kotlinx.coroutines.CoroutineScope.() -> T): T
fun <T> withTimeout(first: Any, block: kotlinx.coroutines.CoroutineScope.() -> T): T
fun <T> withTimeoutOrNull(first: Any, block: kotlinx.coroutines.CoroutineScope.() -> T): T
fun <T> runBlocking(context: Any = 0, block: kotlinx.coroutines.CoroutineScope.() -> T): T
fun <T> coroutineScope(context: Any = 0, block: kotlinx.coroutines.CoroutineScope.() -> T): T
fun <T> supervisorScope(context: Any = 0, block: kotlinx.coroutines.CoroutineScope.() -> T): T
fun <T> Any.async(context: Any = 0, start: Any = 0, block: kotlinx.coroutines.CoroutineScope.() -> T): Deferred<T>
fun <T> Iterable<Deferred<T>>.awaitAll(): List<T>; fun <T> awaitAll(vararg deferreds: Deferred<T>): List<T>
