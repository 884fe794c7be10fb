package org.springframework.test.web.servlet;
@Partial final class MockMvc { ResultActions perform(Object request); }
interface ResultActions { ResultActions andExpect(Object... a); ResultActions andExpectAll(Object... a); ResultActions andDo(Object... a);
  MvcResult andReturn(); }
@Partial interface RequestBuilder {}
