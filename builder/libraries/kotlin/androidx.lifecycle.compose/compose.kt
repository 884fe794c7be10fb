package androidx.lifecycle.compose
fun <T> kotlinx.coroutines.flow.Flow<T>.collectAsStateWithLifecycle(initialValue: Any = 0, lifecycle: Any = 0, lifecycleOwner: Any = 0,
    minActiveState: Any = 0, context: Any = 0): androidx.compose.runtime.State<T>
