package retrofit2
fun <T> Retrofit.create(): T
fun <T> Call<T>.await(): T; fun <T> Call<T>.awaitResponse(): Response<T>
