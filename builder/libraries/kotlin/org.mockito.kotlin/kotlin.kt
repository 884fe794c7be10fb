package org.mockito.kotlin
fun <T> mock(relaxed: Any = 0, key: Any = 0, block: Any = 0): T
