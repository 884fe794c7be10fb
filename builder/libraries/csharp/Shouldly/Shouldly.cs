// Shouldly: the assertions that hand a value back, or give a collection's items to a lambda.
using System; using System.Collections.Generic; using System.Threading.Tasks;
namespace Shouldly { [Partial] static class Should { static T Throw<T>(params object[] a); static Task<T> ThrowAsync<T>(params object[] a); }
  [Partial] static class ShouldBeTestExtensions { static T ShouldBeOfType<T>(this object actual, string message = null);
    static T ShouldBeAssignableTo<T>(this object actual, string message = null); }
  [Partial] static class ShouldBeEnumerableTestExtensions { static T ShouldHaveSingleItem<T>(this IEnumerable<T> items, string message = null);
    static void ShouldAllBe<T>(this IEnumerable<T> items, Func<T, bool> p, string message = null); } }
