package org.mockito.stubbing;
@Partial interface Stubber { <T> T when(T mock); Stubber doReturn(Object... a); Stubber doThrow(Object... a); Stubber doAnswer(Object... a);
  Stubber doNothing(Object... a); }
@Partial interface LenientStubber { <T> OngoingStubbing<T> when(T call); Stubber doReturn(Object... a); Stubber doThrow(Object... a);
  Stubber doAnswer(Object... a); Stubber doNothing(Object... a); }
@Partial interface OngoingStubbing<T> { OngoingStubbing<T> thenReturn(Object... a); OngoingStubbing<T> thenThrow(Object... a);
  OngoingStubbing<T> thenAnswer(Object... a); OngoingStubbing<T> then(Object... a); }
