package androidx.fragment.app
fun <T> viewModels(relaxed: Any = 0, key: Any = 0, block: Any = 0): Lazy<T>; fun <T> activityViewModels(relaxed: Any = 0, key: Any = 0, block: Any = 0): Lazy<T>
