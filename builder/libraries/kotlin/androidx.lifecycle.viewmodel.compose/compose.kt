package androidx.lifecycle.viewmodel.compose
fun <T> viewModel(relaxed: Any = 0, key: Any = 0, block: Any = 0): T
