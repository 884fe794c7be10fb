package org.springframework.data.jpa.repository; import org.springframework.data.repository.*;
    @Partial interface JpaRepository<T, ID> extends ListCrudRepository<T, ID> { <S extends T> S saveAndFlush(S entity); T getReferenceById(ID id); }
