package org.springframework.data.repository
fun <T, ID> CrudRepository<T, ID>.findByIdOrNull(id: Any): T
