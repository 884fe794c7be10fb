package androidx.compose.foundation.lazy
import androidx.compose.foundation.lazy.LazyItemScope
import androidx.compose.foundation.lazy.LazyListState
@Partial interface LazyListScope {
  fun item(key: Any = 0, contentType: Any = 0, content: LazyItemScope.() -> Unit)
  fun items(count: Int, key: (Int) -> Any = 0, contentType: (Int) -> Any = 0, itemContent: LazyItemScope.(Int) -> Unit)
}
fun <T> LazyListScope.items(items: List<T>, key: (T) -> Any = 0, contentType: (T) -> Any = 0, itemContent: LazyItemScope.(T) -> Unit)
fun <T> LazyListScope.itemsIndexed(items: List<T>, key: (Int, T) -> Any = 0, contentType: (Int, T) -> Any = 0, itemContent: LazyItemScope.(Int,
    T) -> Unit)
fun <T> LazyListScope.items(items: Array<T>, key: (T) -> Any = 0, contentType: (T) -> Any = 0, itemContent: LazyItemScope.(T) -> Unit)
fun <T> LazyListScope.itemsIndexed(items: Array<T>, key: (Int, T) -> Any = 0, contentType: (Int, T) -> Any = 0, itemContent: LazyItemScope.(Int,
    T) -> Unit)
fun LazyColumn(modifier: Any = 0, state: Any = 0, contentPadding: Any = 0, reverseLayout: Any = 0, verticalArrangement: Any = 0,
    horizontalAlignment: Any = 0, flingBehavior: Any = 0, userScrollEnabled: Any = 0, overscrollEffect: Any = 0, content: LazyListScope.() -> Unit)
fun LazyRow(modifier: Any = 0, state: Any = 0, contentPadding: Any = 0, reverseLayout: Any = 0, horizontalArrangement: Any = 0,
    verticalAlignment: Any = 0, flingBehavior: Any = 0, userScrollEnabled: Any = 0, overscrollEffect: Any = 0, content: LazyListScope.() -> Unit)
fun rememberLazyListState(initialFirstVisibleItemIndex: Any = 0, initialFirstVisibleItemScrollOffset: Any = 0): LazyListState
