package androidx.hilt.navigation.compose
fun <T> hiltViewModel(relaxed: Any = 0, key: Any = 0, block: Any = 0): T
