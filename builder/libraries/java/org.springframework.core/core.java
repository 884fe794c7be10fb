package org.springframework.core;
@Partial abstract class ParameterizedTypeReference<T> {}
