package androidx.compose.runtime
@Partial interface State<T> { val value: T; fun getValue(): T }
@Partial interface MutableState<T> : State<T>
fun <T> remember(vararg keys: Any, calculation: () -> T): T
fun <T> mutableStateOf(value: T, policy: Any = 0): MutableState<T>
fun <T> derivedStateOf(calculation: () -> T): State<T>
fun <T> rememberUpdatedState(newValue: T): State<T>
fun <T> kotlinx.coroutines.flow.Flow<T>.collectAsState(initial: Any = 0, context: Any = 0): State<T>
@Partial class CompositionLocal<T> { val current: T }
@Partial class ProvidableCompositionLocal<T> : CompositionLocal<T>()
fun <T> compositionLocalOf(policy: Any = 0, defaultFactory: () -> T): ProvidableCompositionLocal<T>
fun <T> staticCompositionLocalOf(defaultFactory: () -> T): ProvidableCompositionLocal<T>
fun <T> produceState(initialValue: T, vararg keys: Any, producer: androidx.compose.runtime.ProduceStateScope<T>.() -> Unit): State<T>
fun <T> mutableStateListOf(vararg elements: T): List<T>
fun <T> snapshotFlow(block: () -> T): kotlinx.coroutines.flow.Flow<T>
