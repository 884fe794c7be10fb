package org.reactivestreams;
@Partial interface Publisher<T> {}
