package com.fasterxml.jackson.core.type;
@Partial abstract class TypeReference<T> {}
