package kotlinx.coroutines.flow
@Partial interface Flow<T>
@Partial interface SharedFlow<T> : Flow<T> { val replayCache: List<T> }
@Partial interface StateFlow<T> : SharedFlow<T> { val value: T }
@Partial interface FlowCollector<T>
@Partial interface MutableSharedFlow<T> : SharedFlow<T>, FlowCollector<T>
@Partial interface MutableStateFlow<T> : StateFlow<T>, MutableSharedFlow<T>
fun <T> MutableStateFlow(value: T): MutableStateFlow<T>
fun <T> MutableSharedFlow(replay: Int = 0, extraBufferCapacity: Int = 0, onBufferOverflow: Any = 0): MutableSharedFlow<T>
fun <T> flowOf(vararg items: T): Flow<T>; fun <T> emptyFlow(vararg items: T): Flow<T>
fun <T> MutableStateFlow<T>.update(function: (T) -> T): T; fun <T> MutableStateFlow<T>.updateAndGet(function: (T) -> T): T
fun <T> MutableStateFlow<T>.getAndUpdate(function: (T) -> T): T
fun <T, R> Flow<T>.collect(action: (T) -> Any = 0); fun <T, R> Flow<T>.collectLatest(action: (T) -> Any = 0)
fun <T, R> Flow<T>.first(predicate: (T) -> Any = 0): T; fun <T, R> Flow<T>.firstOrNull(predicate: (T) -> Any = 0): T
fun <T, R> Flow<T>.last(predicate: (T) -> Any = 0): T; fun <T, R> Flow<T>.single(predicate: (T) -> Any = 0): T
fun <T, R> Flow<T>.filter(action: (T) -> Any = 0): Flow<T>; fun <T, R> Flow<T>.filterNot(action: (T) -> Any = 0): Flow<T>
fun <T, R> Flow<T>.filterNotNull(action: (T) -> Any = 0): Flow<T>; fun <T, R> Flow<T>.onEach(action: (T) -> Any = 0): Flow<T>
fun <T, R> Flow<T>.takeWhile(action: (T) -> Any = 0): Flow<T>; fun <T, R> Flow<T>.dropWhile(action: (T) -> Any = 0): Flow<T>
fun <T, R> Flow<T>.distinctUntilChangedBy(action: (T) -> Any = 0): Flow<T>
fun <T, R> Flow<T>.flowOn(vararg a: Any): Flow<T>; fun <T, R> Flow<T>.take(vararg a: Any): Flow<T>; fun <T, R> Flow<T>.drop(vararg a: Any): Flow<T>
fun <T, R> Flow<T>.debounce(vararg a: Any): Flow<T>; fun <T, R> Flow<T>.sample(vararg a: Any): Flow<T>; fun <T, R> Flow<T>.conflate(vararg a: Any): Flow<T>
fun <T, R> Flow<T>.buffer(vararg a: Any): Flow<T>; fun <T, R> Flow<T>.distinctUntilChanged(vararg a: Any): Flow<T>
fun <T, R> Flow<T>.catch(action: FlowCollector<T>.(Throwable) -> Any): Flow<T>
fun <T, R> Flow<T>.onCompletion(action: FlowCollector<T>.(Throwable) -> Any): Flow<T>
fun <T, R> Flow<T>.onStart(action: FlowCollector<T>.() -> Any): Flow<T>
fun <T, R> Flow<T>.map(transform: (T) -> R): Flow<R>; fun <T, R> Flow<T>.mapNotNull(transform: (T) -> R): Flow<R>
fun <T, R> Flow<T>.mapLatest(transform: (T) -> R): Flow<R>
fun <T, R> Flow<T>.flatMapLatest(transform: (T) -> Flow<R>): Flow<R>; fun <T, R> Flow<T>.flatMapConcat(transform: (T) -> Flow<R>): Flow<R>
fun <T, R> Flow<T>.flatMapMerge(transform: (T) -> Flow<R>): Flow<R>
fun <T, R> Flow<T>.stateIn(scope: Any, started: Any = 0, initialValue: Any = 0): StateFlow<T>
fun <T, R> Flow<T>.shareIn(scope: Any, started: Any, replay: Int = 0): SharedFlow<T>
fun <T, R> Flow<T>.asStateFlow(): StateFlow<T>; fun <T, R> Flow<T>.asSharedFlow(): SharedFlow<T>; fun <T, R> Flow<T>.toList(): List<T>
fun <A, B, R> Flow<A>.combine(flow: Flow<B>, transform: (A, B) -> R): Flow<R>; fun <A, B, R> Flow<A>.zip(flow: Flow<B>, transform: (A, B) -> R): Flow<R>
fun <A, B, R> combine(flow: Flow<A>, flow2: Flow<B>, transform: (A, B) -> R): Flow<R>
fun <A, B, C, R> combine(flow: Flow<A>, flow2: Flow<B>, flow3: Flow<C>, transform: (A, B, C) -> R): Flow<R>
fun <A, B, C, D, R> combine(flow: Flow<A>, flow2: Flow<B>, flow3: Flow<C>, flow4: Flow<D>, transform: (A, B, C, D) -> R): Flow<R>
fun <A, B, C, D, E, R> combine(flow: Flow<A>, flow2: Flow<B>, flow3: Flow<C>, flow4: Flow<D>, flow5: Flow<E>, transform: (A, B, C, D,
    E) -> R): Flow<R>
fun <T> flow(block: FlowCollector<T>.() -> Unit): Flow<T>
fun <T> merge(vararg flows: Flow<T>): Flow<T>; fun <T> Iterable<T>.asFlow(): Flow<T>
fun <T, R> Flow<T>.transform(transform: FlowCollector<R>.(T) -> Unit): Flow<R>
fun <T, R> Flow<T>.transformLatest(transform: FlowCollector<R>.(T) -> Unit): Flow<R>
fun <T, R> Flow<T>.scan(initial: R, operation: (R, T) -> R): Flow<R>; fun <T, R> Flow<T>.fold(initial: R, operation: (R, T) -> R): R
fun <R> Flow<*>.filterIsInstance(): Flow<R>
fun <T> Flow<T>.retry(retries: Any = 0, predicate: (Throwable) -> Any = 0): Flow<T>
fun <T> Flow<T>.launchIn(scope: Any): kotlinx.coroutines.Job
fun <T> kotlinx.coroutines.channels.ReceiveChannel<T>.receiveAsFlow(): Flow<T>
