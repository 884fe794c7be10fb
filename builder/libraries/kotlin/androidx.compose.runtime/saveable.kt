package androidx.compose.runtime.saveable
fun <T> rememberSaveable(vararg inputs: Any, saver: Any = 0, stateSaver: Any = 0, key: Any = 0, init: () -> T): T
