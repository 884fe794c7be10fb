package org.springframework.data.repository; import java.util.*; interface Repository<T, ID> {}
    @Partial interface CrudRepository<T, ID> extends Repository<T, ID> { Optional<T> findById(ID id); <S extends T> S save(S entity); Iterable<T> findAll(); }
    @Partial interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> { List<T> findAll(); }
