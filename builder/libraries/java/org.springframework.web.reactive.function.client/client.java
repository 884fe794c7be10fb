package org.springframework.web.reactive.function.client;
import reactor.core.publisher.*; import org.springframework.core.ParameterizedTypeReference; import org.springframework.http.ResponseEntity;
@Partial interface WebClient { RequestHeadersUriSpec get(Object... a); RequestHeadersUriSpec head(Object... a);
  RequestHeadersUriSpec delete(Object... a); RequestHeadersUriSpec options(Object... a); RequestBodyUriSpec post(Object... a);
  RequestBodyUriSpec put(Object... a); RequestBodyUriSpec patch(Object... a); RequestBodyUriSpec method(Object... a);
  static WebClient create(Object... a); static Builder builder(Object... a);
  @Partial interface Builder { Builder baseUrl(Object... a); Builder defaultHeader(Object... a); Builder defaultHeaders(Object... a);
  Builder filter(Object... a); Builder clientConnector(Object... a); Builder codecs(Object... a); WebClient build(); }
  @Partial interface UriSpec<S> { S uri(Object... a); }
  @Partial interface RequestHeadersSpec<S> { S accept(Object... a); S header(Object... a); S headers(Object... a); S cookie(Object... a);
  S attribute(Object... a); ResponseSpec retrieve(); }
  @Partial interface RequestBodySpec extends RequestHeadersSpec<RequestBodySpec> { RequestBodySpec contentType(Object... a);
  RequestBodySpec body(Object... a); RequestBodySpec bodyValue(Object... a); }
  interface RequestHeadersUriSpec extends UriSpec<RequestHeadersUriSpec>, RequestHeadersSpec<RequestHeadersUriSpec> {}
  interface RequestBodyUriSpec extends UriSpec<RequestBodySpec>, RequestBodySpec {}
  @Partial interface ResponseSpec { ResponseSpec onStatus(Object... a); <T> Mono<T> bodyToMono(Class<T> type);
  <T> Mono<T> bodyToMono(ParameterizedTypeReference<T> type); <T> Flux<T> bodyToFlux(Class<T> type);
  <T> Flux<T> bodyToFlux(ParameterizedTypeReference<T> type); <T> Mono<ResponseEntity<T>> toEntity(Class<T> type);
  <T> Mono<ResponseEntity<T>> toEntity(ParameterizedTypeReference<T> type); } }
