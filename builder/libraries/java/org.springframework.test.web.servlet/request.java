package org.springframework.test.web.servlet.request;
@Partial class MockMvcRequestBuilders { static MockHttpServletRequestBuilder get(Object... a);
  static MockHttpServletRequestBuilder post(Object... a); static MockHttpServletRequestBuilder put(Object... a);
  static MockHttpServletRequestBuilder patch(Object... a); static MockHttpServletRequestBuilder delete(Object... a);
  static MockHttpServletRequestBuilder options(Object... a); static MockHttpServletRequestBuilder head(Object... a);
  static MockHttpServletRequestBuilder request(Object... a); static MockMultipartHttpServletRequestBuilder multipart(Object... a); }
@Partial class MockHttpServletRequestBuilder implements org.springframework.test.web.servlet.RequestBuilder {
    MockHttpServletRequestBuilder content(Object... a); MockHttpServletRequestBuilder contentType(Object... a);
  MockHttpServletRequestBuilder accept(Object... a); MockHttpServletRequestBuilder header(Object... a);
  MockHttpServletRequestBuilder headers(Object... a); MockHttpServletRequestBuilder param(Object... a);
  MockHttpServletRequestBuilder params(Object... a); MockHttpServletRequestBuilder queryParam(Object... a);
  MockHttpServletRequestBuilder cookie(Object... a); MockHttpServletRequestBuilder with(Object... a);
  MockHttpServletRequestBuilder session(Object... a); MockHttpServletRequestBuilder flashAttr(Object... a);
  MockHttpServletRequestBuilder characterEncoding(Object... a); }
