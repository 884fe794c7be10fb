// What carries an application's own types through coroutines, Compose, view models and mocks.
import { each } from '../../../syntax/stubs.ts';

const ANY = 'vararg a: Any';

const coroutines = `package kotlinx.coroutines
interface Deferred<T> : kotlinx.coroutines.Job { fun await(): T }
${each('withContext withTimeout withTimeoutOrNull', (name) => `fun <T> ${name}(first: Any, block: kotlinx.coroutines.CoroutineScope.() -> T): T`)}
${each('runBlocking coroutineScope supervisorScope', (name) => `fun <T> ${name}(context: Any = 0, block: kotlinx.coroutines.CoroutineScope.() -> T): T`)}
`;

const on = 'fun <T, R> Flow<T>.';
const flows = `package kotlinx.coroutines.flow
@Partial interface Flow<T>
@Partial interface SharedFlow<T> : Flow<T> { val replayCache: List<T> }
@Partial interface StateFlow<T> : SharedFlow<T> { val value: T }
@Partial interface FlowCollector<T>
@Partial interface MutableSharedFlow<T> : SharedFlow<T>, FlowCollector<T>
@Partial interface MutableStateFlow<T> : StateFlow<T>, MutableSharedFlow<T>
fun <T> MutableStateFlow(value: T): MutableStateFlow<T>
fun <T> MutableSharedFlow(replay: Int = 0, extraBufferCapacity: Int = 0, onBufferOverflow: Any = 0): MutableSharedFlow<T>
${each('flowOf emptyFlow', (name) => `fun <T> ${name}(vararg items: T): Flow<T>`)}
${each('update updateAndGet getAndUpdate', (name) => `fun <T> MutableStateFlow<T>.${name}(function: (T) -> T): T`)}
${each('collect collectLatest', (name) => `${on}${name}(action: (T) -> Any = 0)`)}
${each('first firstOrNull last single', (name) => `${on}${name}(predicate: (T) -> Any = 0): T`)}
${each('filter filterNot filterNotNull onEach takeWhile dropWhile distinctUntilChangedBy', (name) => `${on}${name}(action: (T) -> Any = 0): Flow<T>`)}
${each('flowOn take drop debounce sample conflate buffer distinctUntilChanged', (name) => `${on}${name}(${ANY}): Flow<T>`)}
${each('catch onCompletion', (name) => `${on}${name}(action: FlowCollector<T>.(Throwable) -> Any): Flow<T>`)}
${on}onStart(action: FlowCollector<T>.() -> Any): Flow<T>
${each('map mapNotNull mapLatest', (name) => `${on}${name}(transform: (T) -> R): Flow<R>`)}
${each('flatMapLatest flatMapConcat flatMapMerge', (name) => `${on}${name}(transform: (T) -> Flow<R>): Flow<R>`)}
${on}stateIn(scope: Any, started: Any = 0, initialValue: Any = 0): StateFlow<T>
${on}shareIn(scope: Any, started: Any, replay: Int = 0): SharedFlow<T>
${on}asStateFlow(): StateFlow<T>
${on}asSharedFlow(): SharedFlow<T>
${on}toList(): List<T>
${each('combine zip', (name) => `fun <A, B, R> Flow<A>.${name}(flow: Flow<B>, transform: (A, B) -> R): Flow<R>`)}
fun <A, B, R> combine(flow: Flow<A>, flow2: Flow<B>, transform: (A, B) -> R): Flow<R>
fun <A, B, C, R> combine(flow: Flow<A>, flow2: Flow<B>, flow3: Flow<C>, transform: (A, B, C) -> R): Flow<R>
`;

const compose = `package androidx.compose.runtime
@Partial interface State<T> { val value: T; fun getValue(): T }
@Partial interface MutableState<T> : State<T>
fun <T> remember(vararg keys: Any, calculation: () -> T): T
fun <T> mutableStateOf(value: T, policy: Any = 0): MutableState<T>
fun <T> derivedStateOf(calculation: () -> T): State<T>
fun <T> rememberUpdatedState(newValue: T): State<T>
fun <T> kotlinx.coroutines.flow.Flow<T>.collectAsState(initial: Any = 0, context: Any = 0): State<T>
`;

const lifecycle = `package androidx.lifecycle.compose
fun <T> kotlinx.coroutines.flow.Flow<T>.collectAsStateWithLifecycle(initialValue: Any = 0, lifecycle: Any = 0, lifecycleOwner: Any = 0, minActiveState: Any = 0, context: Any = 0): androidx.compose.runtime.State<T>
`;

/** Functions that give a value of their type argument, by package. */
const PROVIDERS: readonly [home: string, names: string, result: string][] = [
  ['androidx.activity', 'viewModels', 'Lazy<T>'],
  ['androidx.fragment.app', 'viewModels activityViewModels', 'Lazy<T>'],
  ['androidx.hilt.navigation.compose', 'hiltViewModel', 'T'],
  ['androidx.lifecycle.viewmodel.compose', 'viewModel', 'T'],
  ['io.mockk', 'mockk', 'T'],
  ['org.mockito.kotlin', 'mock', 'T'],
];

export const commonLibraries: Readonly<Record<string, string>> = {
  'kotlinx/coroutines.kt': coroutines,
  'kotlinx/flow.kt': flows,
  'androidx/compose.kt': compose,
  'androidx/lifecycle.kt': lifecycle,
  ...Object.fromEntries(
    PROVIDERS.map(([home, names, result]) => [
      `${home}.kt`,
      `package ${home}\n${each(names, (name) => `fun <T> ${name}(relaxed: Any = 0, key: Any = 0, block: Any = 0): ${result}`)}\n`,
    ]),
  ),
};
