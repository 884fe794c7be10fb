package jakarta.persistence;
import jakarta.persistence.criteria.CriteriaQuery; import java.util.List; import java.util.stream.Stream;
@Partial interface EntityManager extends AutoCloseable { <T> T find(Class<T> type, Object... key); <T> T getReference(Class<T> type, Object key);
  <T> T merge(T entity); Query createQuery(String query); <T> TypedQuery<T> createQuery(CriteriaQuery<T> query);
  <T> TypedQuery<T> createQuery(String query, Class<T> type);
  Query createNamedQuery(String name); <T> TypedQuery<T> createNamedQuery(String name, Class<T> type); Query createNativeQuery(Object... a); }
@Partial interface Query { Query setParameter(Object... a); Query setHint(Object... a); Query setFirstResult(Object... a);
  Query setMaxResults(Object... a); }
@Partial interface TypedQuery<T> extends Query { List<T> getResultList(); Stream<T> getResultStream(); T getSingleResult();
  TypedQuery<T> setParameter(Object... a); TypedQuery<T> setHint(Object... a); TypedQuery<T> setFirstResult(Object... a);
  TypedQuery<T> setMaxResults(Object... a); }
