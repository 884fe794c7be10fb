package kotlinx.coroutines.channels
@Partial interface SendChannel<T> { fun send(element: T); fun trySend(element: T): Any }
@Partial interface ReceiveChannel<T> { fun receive(): T }
@Partial interface Channel<T> : SendChannel<T>, ReceiveChannel<T>
fun <T> Channel(capacity: Any = 0, onBufferOverflow: Any = 0, onUndeliveredElement: (T) -> Unit = 0): Channel<T>
