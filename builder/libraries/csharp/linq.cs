namespace System.Linq.Expressions { [Partial] class Expression {} [Partial] class LambdaExpression : Expression { Expression Body; }
  [Partial] sealed class Expression<T> : LambdaExpression { T Compile(); } }
namespace System.Linq { using System.Collections; using System.Collections.Generic;
interface IGrouping<out K, out T> : IEnumerable<T> { K Key { get; } } [Partial] interface IQueryable<out T> : IEnumerable<T> {}
[Partial] static class Queryable { static IQueryable<T> Where<T>(this IQueryable<T> s, Func<T, bool> p);
  static IQueryable<R> Select<T, R>(this IQueryable<T> s, Func<T, R> f); static IQueryable<R> Select<T, R>(this IQueryable<T> s, Func<T, int, R> f);
  static IQueryable<R> SelectMany<T, R>(this IQueryable<T> s, Func<T, IEnumerable<R>> f);
  static IQueryable<IGrouping<K, T>> GroupBy<T, K>(this IQueryable<T> s, Func<T, K> f);
  static IQueryable<T> SkipWhile<T>(this IQueryable<T> s, Func<T, bool> p); static IQueryable<T> TakeWhile<T>(this IQueryable<T> s, Func<T, bool> p);
  static IQueryable<R> Join<T, U, R>(this IQueryable<T> s, IEnumerable<U> other, Func<T, object> ours, Func<U, object> theirs, Func<T, U, R> f);
  static IQueryable<T> OrderBy<T>(this IQueryable<T> s, Func<T, object> f, object comparer = null);
  static IQueryable<T> OrderByDescending<T>(this IQueryable<T> s, Func<T, object> f, object comparer = null);
  static IQueryable<T> ThenBy<T>(this IQueryable<T> s, Func<T, object> f, object comparer = null);
  static IQueryable<T> ThenByDescending<T>(this IQueryable<T> s, Func<T, object> f, object comparer = null);
  static IQueryable<T> DistinctBy<T>(this IQueryable<T> s, Func<T, object> f, object comparer = null);
  static IQueryable<T> Skip<T>(this IQueryable<T> s, params object[] a); static IQueryable<T> Take<T>(this IQueryable<T> s, params object[] a);
  static IQueryable<T> Distinct<T>(this IQueryable<T> s, params object[] a); static IQueryable<T> Reverse<T>(this IQueryable<T> s, params object[] a);
  static IQueryable<T> Concat<T>(this IQueryable<T> s, params object[] a); static IQueryable<T> Union<T>(this IQueryable<T> s, params object[] a);
  static IQueryable<T> Except<T>(this IQueryable<T> s, params object[] a); static IQueryable<T> Intersect<T>(this IQueryable<T> s, params object[] a);
  static IQueryable<T> Append<T>(this IQueryable<T> s, params object[] a); static IQueryable<T> Prepend<T>(this IQueryable<T> s, params object[] a);
  static IQueryable<T> DefaultIfEmpty<T>(this IQueryable<T> s, params object[] a); static IQueryable<T> AsQueryable<T>(this IEnumerable<T> s); }
[Partial] static class Enumerable { static IEnumerable<T> Where<T>(this IEnumerable<T> s, Func<T, bool> p);
  static IEnumerable<R> Select<T, R>(this IEnumerable<T> s, Func<T, R> f); static IEnumerable<R> Select<T, R>(this IEnumerable<T> s, Func<T, int, R> f);
  static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> s, Func<T, IEnumerable<R>> f);
  static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> s, Func<T, K> f);
  static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> s, Func<T, bool> p); static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> s, Func<T, bool> p);
  static IEnumerable<R> Join<T, U, R>(this IEnumerable<T> s, IEnumerable<U> other, Func<T, object> ours, Func<U, object> theirs, Func<T, U, R> f);
  static IEnumerable<T> OrderBy<T>(this IEnumerable<T> s, Func<T, object> f, object comparer = null);
  static IEnumerable<T> OrderByDescending<T>(this IEnumerable<T> s, Func<T, object> f, object comparer = null);
  static IEnumerable<T> ThenBy<T>(this IEnumerable<T> s, Func<T, object> f, object comparer = null);
  static IEnumerable<T> ThenByDescending<T>(this IEnumerable<T> s, Func<T, object> f, object comparer = null);
  static IEnumerable<T> DistinctBy<T>(this IEnumerable<T> s, Func<T, object> f, object comparer = null);
  static IEnumerable<T> Skip<T>(this IEnumerable<T> s, params object[] a); static IEnumerable<T> Take<T>(this IEnumerable<T> s, params object[] a);
  static IEnumerable<T> Distinct<T>(this IEnumerable<T> s, params object[] a); static IEnumerable<T> Reverse<T>(this IEnumerable<T> s, params object[] a);
  static IEnumerable<T> Concat<T>(this IEnumerable<T> s, params object[] a); static IEnumerable<T> Union<T>(this IEnumerable<T> s, params object[] a);
  static IEnumerable<T> Except<T>(this IEnumerable<T> s, params object[] a); static IEnumerable<T> Intersect<T>(this IEnumerable<T> s, params object[] a);
  static IEnumerable<T> Append<T>(this IEnumerable<T> s, params object[] a); static IEnumerable<T> Prepend<T>(this IEnumerable<T> s, params object[] a);
  static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> s, params object[] a); static T First<T>(this IEnumerable<T> s, Func<T, bool> p = null);
  static T FirstOrDefault<T>(this IEnumerable<T> s, Func<T, bool> p = null); static T Single<T>(this IEnumerable<T> s, Func<T, bool> p = null);
  static T SingleOrDefault<T>(this IEnumerable<T> s, Func<T, bool> p = null); static T Last<T>(this IEnumerable<T> s, Func<T, bool> p = null);
  static T LastOrDefault<T>(this IEnumerable<T> s, Func<T, bool> p = null);
  static bool Any<T>(this IEnumerable<T> s, Func<T, bool> p = null); static bool All<T>(this IEnumerable<T> s, Func<T, bool> p = null);
  static int Count<T>(this IEnumerable<T> s, Func<T, bool> p = null);
  static double Average<T>(this IEnumerable<T> s, Func<T, object> f);
  static R Sum<T, R>(this IEnumerable<T> s, Func<T, R> f); static R Min<T, R>(this IEnumerable<T> s, Func<T, R> f);
  static R Max<T, R>(this IEnumerable<T> s, Func<T, R> f); static T ElementAt<T>(this IEnumerable<T> s, int i);
  static T ElementAtOrDefault<T>(this IEnumerable<T> s, int i); static T MinBy<T>(this IEnumerable<T> s, Func<T, object> f, object comparer = null);
  static T MaxBy<T>(this IEnumerable<T> s, Func<T, object> f, object comparer = null); static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> s);
  static bool Contains<T>(this IEnumerable<T> s, params object[] a); static bool SequenceEqual<T>(this IEnumerable<T> s, params object[] a);
  static List<T> ToList<T>(this IEnumerable<T> s); static T[] ToArray<T>(this IEnumerable<T> s); static HashSet<T> ToHashSet<T>(this IEnumerable<T> s);
  static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> s, Func<T, K> k);
  static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> s, Func<T, K> k, Func<T, V> v);
  static IEnumerable<R> OfType<R>(this IEnumerable s); static IEnumerable<R> Cast<R>(this IEnumerable s); static IEnumerable<T> Empty<T>(); } }
