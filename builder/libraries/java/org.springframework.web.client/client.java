package org.springframework.web.client;
import org.springframework.core.ParameterizedTypeReference; import org.springframework.http.ResponseEntity;
@Partial interface RestOperations { <T> T getForObject(Object url, Class<T> type, Object... variables); }
@Partial class RestTemplate implements RestOperations { <T> T getForObject(Object url, Class<T> type, Object... variables);
  <T> ResponseEntity<T> getForEntity(Object url, Class<T> type, Object... variables);
  <T> T postForObject(Object url, Object request, Class<T> type, Object... variables);
  <T> ResponseEntity<T> postForEntity(Object url, Object request, Class<T> type, Object... variables);
  <T> ResponseEntity<T> exchange(Object request, Class<T> type); <T> ResponseEntity<T> exchange(Object request, ParameterizedTypeReference<T> type);
  <T> ResponseEntity<T> exchange(Object url, Object method, Object entity, Class<T> type, Object... variables);
  <T> ResponseEntity<T> exchange(Object url, Object method, Object entity, ParameterizedTypeReference<T> type, Object... variables); }
@Partial interface RestClient { RequestHeadersUriSpec get(Object... a); RequestHeadersUriSpec head(Object... a);
  RequestHeadersUriSpec delete(Object... a); RequestHeadersUriSpec options(Object... a); RequestBodyUriSpec post(Object... a);
  RequestBodyUriSpec put(Object... a); RequestBodyUriSpec patch(Object... a); RequestBodyUriSpec method(Object... a);
  static RestClient create(Object... a); static Builder builder(Object... a);
  @Partial interface Builder { Builder baseUrl(Object... a); Builder defaultHeader(Object... a); Builder defaultHeaders(Object... a);
  Builder requestFactory(Object... a); Builder requestInterceptor(Object... a); RestClient build(); }
  @Partial interface UriSpec<S> { S uri(Object... a); }
  @Partial interface RequestHeadersSpec<S> { S accept(Object... a); S header(Object... a); S headers(Object... a); S cookie(Object... a);
  S attribute(Object... a); ResponseSpec retrieve(); }
  @Partial interface RequestBodySpec extends RequestHeadersSpec<RequestBodySpec> { RequestBodySpec contentType(Object... a);
  RequestBodySpec body(Object... a); }
  interface RequestHeadersUriSpec extends UriSpec<RequestHeadersUriSpec>, RequestHeadersSpec<RequestHeadersUriSpec> {}
  interface RequestBodyUriSpec extends UriSpec<RequestBodySpec>, RequestBodySpec {}
  @Partial interface ResponseSpec { ResponseSpec onStatus(Object... a); <T> T body(Class<T> type); <T> T body(ParameterizedTypeReference<T> type);
  <T> ResponseEntity<T> toEntity(Class<T> type); <T> ResponseEntity<T> toEntity(ParameterizedTypeReference<T> type); } }
