package org.springframework.data.repository;
import java.util.*; import org.springframework.data.domain.*;
interface Repository<T, ID> {}
interface CrudRepository<T, ID> extends Repository<T, ID> { Optional<T> findById(ID id); <S extends T> S save(S entity);
  <S extends T> Iterable<S> saveAll(Iterable<S> entities); Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids);
  boolean existsById(ID id); long count(); void deleteById(ID id); void delete(T entity); void deleteAllById(Iterable<ID> ids); void deleteAll();
  void deleteAll(Iterable<T> entities); }
interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> { List<T> findAll(); List<T> findAllById(Iterable<ID> ids);
  <S extends T> List<S> saveAll(Iterable<S> entities); }
// Before Spring Data 3 this one extended CrudRepository, so those members must be found through it.
interface PagingAndSortingRepository<T, ID> extends CrudRepository<T, ID> { Iterable<T> findAll(Sort sort); Page<T> findAll(Pageable pageable); }
interface ListPagingAndSortingRepository<T, ID> extends PagingAndSortingRepository<T, ID> { List<T> findAll(Sort sort); }
