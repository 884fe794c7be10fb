package org.springframework.data.r2dbc.repository;
@Partial interface R2dbcRepository<T, ID> extends org.springframework.data.repository.reactive.ReactiveCrudRepository<T, ID> {}
