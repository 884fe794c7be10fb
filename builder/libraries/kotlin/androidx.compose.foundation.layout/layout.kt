package androidx.compose.foundation.layout
import androidx.compose.foundation.layout.BoxScope
import androidx.compose.foundation.layout.ColumnScope
import androidx.compose.foundation.layout.RowScope
fun Column(modifier: Any = 0, verticalArrangement: Any = 0, horizontalAlignment: Any = 0, content: ColumnScope.() -> Unit)
fun Row(modifier: Any = 0, horizontalArrangement: Any = 0, verticalAlignment: Any = 0, content: RowScope.() -> Unit)
fun Box(modifier: Any = 0, contentAlignment: Any = 0, propagateMinConstraints: Any = 0, content: BoxScope.() -> Unit = 0)
