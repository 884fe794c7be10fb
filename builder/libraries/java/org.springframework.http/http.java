package org.springframework.http;
import java.util.Optional;
@Partial class HttpEntity<T> { HttpEntity() {} HttpEntity(T body, Object... headers) {} T getBody(); HttpHeaders getHeaders(); }
@Partial class ResponseEntity<T> extends HttpEntity<T> { ResponseEntity(Object status) {} ResponseEntity(T body, Object status,
    Object... more) {} HttpStatusCode getStatusCode(); static <U> ResponseEntity<U> ok(U body); static <U> ResponseEntity<U> of(Optional<U> body);
  static BodyBuilder ok(); static BodyBuilder status(Object... a); static BodyBuilder created(Object... a); static BodyBuilder accepted(Object... a);
  static BodyBuilder badRequest(Object... a); static BodyBuilder internalServerError(Object... a);
  static BodyBuilder unprocessableEntity(Object... a); static HeadersBuilder<HeadersBuilder> noContent(Object... a);
  static HeadersBuilder<HeadersBuilder> notFound(Object... a);
  @Partial interface HeadersBuilder<B> { B header(Object... a); B headers(Object... a); B location(Object... a); B eTag(Object... a);
  B lastModified(Object... a); B cacheControl(Object... a); <U> ResponseEntity<U> build(); }
  @Partial interface BodyBuilder extends HeadersBuilder<BodyBuilder> { BodyBuilder contentType(Object... a); BodyBuilder contentLength(Object... a);
  <U> ResponseEntity<U> body(U body); } }
