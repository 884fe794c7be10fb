package org.springframework.data.jpa.repository;
import java.util.*; import org.springframework.data.domain.*; import org.springframework.data.repository.*;
import org.springframework.data.jpa.domain.Specification;
@Partial interface JpaRepository<T, ID> extends ListPagingAndSortingRepository<T, ID>, ListCrudRepository<T, ID> {
    <S extends T> S saveAndFlush(S entity); <S extends T> List<S> saveAllAndFlush(Iterable<S> entities); T getReferenceById(ID id); T getById(ID id);
  T getOne(ID id); <S extends T> List<S> findAll(Example<S> example); <S extends T> Optional<S> findOne(Example<S> example); void flush();
  void deleteAllInBatch(Object... a); }
@Partial interface JpaSpecificationExecutor<T> { Optional<T> findOne(Specification<T> spec); List<T> findAll(Specification<T> spec);
  Page<T> findAll(Specification<T> spec, Pageable pageable); List<T> findAll(Specification<T> spec, Sort sort); long count(Specification<T> spec);
  boolean exists(Specification<T> spec); long delete(Specification<T> spec); }
