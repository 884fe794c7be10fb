package androidx.compose.foundation.lazy.staggeredgrid
import androidx.compose.foundation.lazy.staggeredgrid.LazyStaggeredGridItemScope
import androidx.compose.foundation.lazy.staggeredgrid.LazyStaggeredGridState
@Partial interface LazyStaggeredGridScope {
  fun item(key: Any = 0, contentType: Any = 0, span: Any = 0, content: LazyStaggeredGridItemScope.() -> Unit)
  fun items(count: Int, key: (Int) -> Any = 0, contentType: (Int) -> Any = 0, span: (Int) -> Any = 0,
    itemContent: LazyStaggeredGridItemScope.(Int) -> Unit)
}
fun <T> LazyStaggeredGridScope.items(items: List<T>, key: (T) -> Any = 0, contentType: (T) -> Any = 0, span: (T) -> Any = 0,
    itemContent: LazyStaggeredGridItemScope.(T) -> Unit)
fun <T> LazyStaggeredGridScope.itemsIndexed(items: List<T>, key: (Int, T) -> Any = 0, contentType: (Int, T) -> Any = 0, span: (Int, T) -> Any = 0,
    itemContent: LazyStaggeredGridItemScope.(Int, T) -> Unit)
fun <T> LazyStaggeredGridScope.items(items: Array<T>, key: (T) -> Any = 0, contentType: (T) -> Any = 0, span: (T) -> Any = 0,
    itemContent: LazyStaggeredGridItemScope.(T) -> Unit)
fun <T> LazyStaggeredGridScope.itemsIndexed(items: Array<T>, key: (Int, T) -> Any = 0, contentType: (Int, T) -> Any = 0, span: (Int, T) -> Any = 0,
    itemContent: LazyStaggeredGridItemScope.(Int, T) -> Unit)
fun LazyVerticalStaggeredGrid(columns: Any, modifier: Any = 0, state: Any = 0, contentPadding: Any = 0, reverseLayout: Any = 0,
    verticalItemSpacing: Any = 0, horizontalArrangement: Any = 0, flingBehavior: Any = 0, userScrollEnabled: Any = 0, overscrollEffect: Any = 0,
    content: LazyStaggeredGridScope.() -> Unit)
fun LazyHorizontalStaggeredGrid(rows: Any, modifier: Any = 0, state: Any = 0, contentPadding: Any = 0, reverseLayout: Any = 0,
    verticalArrangement: Any = 0, horizontalItemSpacing: Any = 0, flingBehavior: Any = 0, userScrollEnabled: Any = 0, overscrollEffect: Any = 0,
    content: LazyStaggeredGridScope.() -> Unit)
fun rememberLazyStaggeredGridState(initialFirstVisibleItemIndex: Any = 0, initialFirstVisibleItemScrollOffset: Any = 0): LazyStaggeredGridState
