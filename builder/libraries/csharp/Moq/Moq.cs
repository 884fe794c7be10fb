using System;
namespace Moq { [Partial] class Mock<T> { T Object; object Setup(Action<T> call, object times = null, object message = null); object Setup<R>(Func<T, R> call);
  object Verify(Action<T> call, object times = null, object message = null); object Verify<R>(Func<T, R> call); } }
