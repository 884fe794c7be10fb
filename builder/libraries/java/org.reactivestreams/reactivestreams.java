package org.reactivestreams;
interface Publisher<T> { void subscribe(Subscriber<T> subscriber); }
