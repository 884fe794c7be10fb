namespace NSubstitute { [Partial] static class Substitute { static T For<T>(params object[] a); static T ForPartsOf<T>(params object[] a); }
  [Partial] static class Arg { static T Any<T>(); }
  static class SubstituteExtensions { static T Received<T>(this T substitute, params object[] a);
  static T DidNotReceive<T>(this T substitute, params object[] a); static T ReceivedWithAnyArgs<T>(this T substitute, params object[] a);
  static T DidNotReceiveWithAnyArgs<T>(this T substitute, params object[] a); } }
