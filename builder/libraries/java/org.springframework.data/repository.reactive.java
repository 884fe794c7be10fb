package org.springframework.data.repository.reactive;
import reactor.core.publisher.*;
@Partial interface ReactiveCrudRepository<T, ID> extends org.springframework.data.repository.Repository<T, ID> { Mono<T> findById(ID id);
  <S extends T> Mono<S> save(S entity); Flux<T> saveAll(Object... a); Flux<T> findAll(Object... a); Flux<T> findAllById(Object... a);
  Mono<Boolean> existsById(ID id); Mono<Long> count(); Mono<Void> deleteById(ID id); Mono<Void> delete(T entity); Mono<Void> deleteAll(Object... a); }
