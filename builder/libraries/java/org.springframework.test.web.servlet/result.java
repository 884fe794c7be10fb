package org.springframework.test.web.servlet.result;
@Partial class MockMvcResultMatchers { static StatusResultMatchers status(); static ContentResultMatchers content();
  static HeaderResultMatchers header(); static ModelResultMatchers model(); static ViewResultMatchers view(); static CookieResultMatchers cookie();
  static JsonPathResultMatchers jsonPath(String expression, Object... a); }
