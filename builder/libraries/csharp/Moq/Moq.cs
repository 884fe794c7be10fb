// Moq: the lambdas that name a mocked type's members, and those that are given a call's arguments.
using System; using Moq.Language.Flow;
namespace Moq {
  [Partial] class Mock { static T Of<T>(); static T Of<T>(Func<T, bool> state); static Mock<T> Get<T>(T mocked); }
  [Partial] class Mock<T> : Mock { T Object; Mock<I> As<I>(); ISetup Setup(Action<T> call); ISetup Setup<R>(Func<T, R> call);
    ISetup SetupGet<R>(Func<T, R> read); ISetup SetupSequence(Action<T> call); ISetup SetupSequence<R>(Func<T, R> call);
    ISetup SetupSet(Action<T> write); ISetup SetupAdd(Action<T> write); ISetup SetupRemove(Action<T> write);
    Mock<T> SetupProperty<R>(Func<T, R> read, object initial = null); void Raise(Action<T> subscribe, params object[] a);
    void Verify<R>(Func<T, R> call, object times = null, object message = null); void VerifyGet<R>(Func<T, R> read, object times = null, object message = null);
    void Verify(Action<T> call, object times = null, object message = null);
    void VerifySet(Action<T> call, object times = null, object message = null);
    void VerifyAdd(Action<T> call, object times = null, object message = null);
    void VerifyRemove(Action<T> call, object times = null, object message = null); }
  [Partial] static class It { static T IsAny<T>(); static T IsNotNull<T>(); static T Is<T>(Func<T, bool> match); } }
namespace Moq.Language.Flow {
  [Partial] interface ISetup { ISetup Callback<A>(Action<A> act); ISetup Callback<A, B>(Action<A, B> act); ISetup Callback<A, B, C>(Action<A, B, C> act);
    ISetup Returns<A>(Func<A, object> make); ISetup Returns<A, B>(Func<A, B, object> make);
    ISetup Callback(params object[] a); ISetup Returns(params object[] a); ISetup ReturnsAsync(params object[] a); ISetup Throws(params object[] a);
    ISetup ThrowsAsync(params object[] a); } }
