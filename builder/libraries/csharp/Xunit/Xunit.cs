// xUnit: the assertions that hand a value back, or give a collection's items to a lambda.
using System; using System.Collections.Generic; using System.Threading.Tasks;
namespace Xunit { [Partial] class Assert { static T IsType<T>(object o, bool exactly = true); static T IsAssignableFrom<T>(object o, bool exactly = true);
    static T Single<T>(IEnumerable<T> items, Func<T, bool> p = null); static void All<T>(IEnumerable<T> items, Action<T> check);
    static void Collection<T>(IEnumerable<T> items, params Action<T>[] checks);
    static void Contains<T>(IEnumerable<T> items, Func<T, bool> p); static void DoesNotContain<T>(IEnumerable<T> items, Func<T, bool> p);
    static T Throws<T>(params object[] a); static Task<T> ThrowsAsync<T>(params object[] a); } }
