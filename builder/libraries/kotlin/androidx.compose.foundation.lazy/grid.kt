package androidx.compose.foundation.lazy.grid
import androidx.compose.foundation.lazy.grid.LazyGridItemScope
import androidx.compose.foundation.lazy.grid.LazyGridItemSpanScope
import androidx.compose.foundation.lazy.grid.LazyGridState
@Partial interface LazyGridScope {
  fun item(key: Any = 0, span: Any = 0, contentType: Any = 0, content: LazyGridItemScope.() -> Unit)
  fun items(count: Int, key: (Int) -> Any = 0, span: LazyGridItemSpanScope.(Int) -> Any = 0, contentType: (Int) -> Any = 0,
    itemContent: LazyGridItemScope.(Int) -> Unit)
}
fun <T> LazyGridScope.items(items: List<T>, key: (T) -> Any = 0, span: LazyGridItemSpanScope.(T) -> Any = 0, contentType: (T) -> Any = 0,
    itemContent: LazyGridItemScope.(T) -> Unit)
fun <T> LazyGridScope.itemsIndexed(items: List<T>, key: (Int, T) -> Any = 0, span: LazyGridItemSpanScope.(Int, T) -> Any = 0, contentType: (Int,
    T) -> Any = 0, itemContent: LazyGridItemScope.(Int, T) -> Unit)
fun <T> LazyGridScope.items(items: Array<T>, key: (T) -> Any = 0, span: LazyGridItemSpanScope.(T) -> Any = 0, contentType: (T) -> Any = 0,
    itemContent: LazyGridItemScope.(T) -> Unit)
fun <T> LazyGridScope.itemsIndexed(items: Array<T>, key: (Int, T) -> Any = 0, span: LazyGridItemSpanScope.(Int, T) -> Any = 0, contentType: (Int,
    T) -> Any = 0, itemContent: LazyGridItemScope.(Int, T) -> Unit)
fun LazyVerticalGrid(columns: Any, modifier: Any = 0, state: Any = 0, contentPadding: Any = 0, reverseLayout: Any = 0, verticalArrangement: Any = 0,
    horizontalArrangement: Any = 0, flingBehavior: Any = 0, userScrollEnabled: Any = 0, overscrollEffect: Any = 0, content: LazyGridScope.() -> Unit)
fun LazyHorizontalGrid(rows: Any, modifier: Any = 0, state: Any = 0, contentPadding: Any = 0, reverseLayout: Any = 0, horizontalArrangement: Any = 0,
    verticalArrangement: Any = 0, flingBehavior: Any = 0, userScrollEnabled: Any = 0, overscrollEffect: Any = 0, content: LazyGridScope.() -> Unit)
fun rememberLazyGridState(initialFirstVisibleItemIndex: Any = 0, initialFirstVisibleItemScrollOffset: Any = 0): LazyGridState
