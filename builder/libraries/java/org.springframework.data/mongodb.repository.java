package org.springframework.data.mongodb.repository;
import org.springframework.data.repository.*; import org.springframework.data.repository.reactive.*;
@Partial interface MongoRepository<T, ID> extends ListPagingAndSortingRepository<T, ID>, ListCrudRepository<T, ID> {}
@Partial interface ReactiveMongoRepository<T, ID> extends ReactiveCrudRepository<T, ID> {}
