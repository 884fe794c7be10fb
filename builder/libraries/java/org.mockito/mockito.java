package org.mockito; @Partial class ArgumentMatchers { static <T> T eq(T value); static <T> T same(T value);
      static <T> T any(Class<T> type); static <T> T any(); static <T> T isA(Class<T> type); static String anyString(); static int anyInt();
      static long anyLong(); static boolean anyBoolean(); }
    @Partial class Mockito extends ArgumentMatchers { static <T> T mock(Class<T> type, Object... a); static <T> T spy(T real); static <T> T spy(Class<T> type);
      static <T> T verify(T mock, Object... mode);
      static org.mockito.stubbing.Stubber doReturn(Object... a); static org.mockito.stubbing.Stubber doThrow(Object... a);
      static org.mockito.stubbing.Stubber doAnswer(Object... a); static org.mockito.stubbing.Stubber doNothing(Object... a);
      static org.mockito.stubbing.Stubber doCallRealMethod(Object... a); }
    @Partial interface InOrder { <T> T verify(T mock, Object... mode); }
    @Partial class ArgumentCaptor<T> { T getValue(); java.util.List<T> getAllValues(); static <U> ArgumentCaptor<U> forClass(Class<U> type); }
