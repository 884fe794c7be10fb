package com.fasterxml.jackson.databind;
import com.fasterxml.jackson.core.type.TypeReference;
@Partial class ObjectMapper { <T> T readValue(Object source, Class<T> type); <T> T readValue(Object source, TypeReference<T> type);
  <T> T convertValue(Object source, Class<T> type); <T> T convertValue(Object source, TypeReference<T> type);
  <T> T treeToValue(Object node, Class<T> type); String writeValueAsString(Object value); byte[] writeValueAsBytes(Object value); }
