package io.mockk
fun <T> mockk(relaxed: Any = 0, key: Any = 0, block: Any = 0): T
