package org.mockito;
import java.util.*; import org.mockito.stubbing.*; import org.mockito.verification.VerificationMode;
@Partial class ArgumentMatchers { static <T> T eq(T value); static <T> T same(T value); static <T> T any(Class<T> type); static <T> T any();
  static <T> T isA(Class<T> type); static <T> T nullable(Class<T> type); static String anyString(); static int anyInt(); static long anyLong();
  static double anyDouble(); static boolean anyBoolean(); static <T> List<T> anyList(); static <T> Set<T> anySet(); }
@Partial class Mockito extends ArgumentMatchers { static <T> T mock(Class<T> type, Object... a); static <T> T spy(T real);
  static <T> T spy(Class<T> type); static <T> T verify(T mock, Object... mode); static <T> OngoingStubbing<T> when(T call);
  static Stubber doReturn(Object... a); static Stubber doThrow(Object... a); static Stubber doAnswer(Object... a);
  static Stubber doNothing(Object... a); static Stubber doCallRealMethod(Object... a); static VerificationMode times(Object... a);
  static VerificationMode never(Object... a); static VerificationMode atLeast(Object... a); static VerificationMode atLeastOnce(Object... a);
  static VerificationMode atMost(Object... a); static VerificationMode only(Object... a); static InOrder inOrder(Object... a);
  static LenientStubber lenient(); static void reset(Object... a); static void verifyNoInteractions(Object... a);
  static void verifyNoMoreInteractions(Object... a); }
@Partial class BDDMockito extends Mockito { static <T> BDDMyOngoingStubbing<T> given(T call); static <T> Then<T> then(T mock);
  static BDDStubber willReturn(Object... a); static BDDStubber willThrow(Object... a); static BDDStubber willAnswer(Object... a);
  static BDDStubber willDoNothing(Object... a);
  @Partial interface BDDMyOngoingStubbing<T> { BDDMyOngoingStubbing<T> willReturn(Object... a); BDDMyOngoingStubbing<T> willThrow(Object... a);
  BDDMyOngoingStubbing<T> willAnswer(Object... a); }
  @Partial interface BDDStubber { <T> T given(T mock); }
  @Partial interface Then<T> { T should(Object... a); } }
@Partial interface InOrder { <T> T verify(T mock, Object... mode); }
@Partial class ArgumentCaptor<T> { T capture(); T getValue(); List<T> getAllValues(); static <U> ArgumentCaptor<U> forClass(Class<U> type); }
