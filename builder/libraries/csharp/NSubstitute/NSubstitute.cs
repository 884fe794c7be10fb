namespace NSubstitute { [Partial] static class Substitute { static T For<T>(params object[] a); static T ForPartsOf<T>(params object[] a); }
  [Partial] static class Arg { static T Any<T>(); static T Is<T>(System.Func<T, bool> match); static T Is<T>(T value);
  static T Do<T>(System.Action<T> use); }
  static class SubstituteExtensions { static T Received<T>(this T substitute, params object[] a);
  static T DidNotReceive<T>(this T substitute, params object[] a); static T ReceivedWithAnyArgs<T>(this T substitute, params object[] a);
  static T DidNotReceiveWithAnyArgs<T>(this T substitute, params object[] a); } }
