package kotlin.io
fun print(vararg a: Any); fun println(vararg a: Any)
