package app.cash.turbine
@Partial interface ReceiveTurbine<T> { fun awaitItem(): T; fun expectMostRecentItem(): T }
fun <T> kotlinx.coroutines.flow.Flow<T>.test(timeout: Any = 0, name: Any = 0, validate: ReceiveTurbine<T>.() -> Unit)
