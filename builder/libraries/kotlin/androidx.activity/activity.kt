package androidx.activity
fun <T> viewModels(relaxed: Any = 0, key: Any = 0, block: Any = 0): Lazy<T>
