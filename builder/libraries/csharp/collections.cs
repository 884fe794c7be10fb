namespace System.Collections { interface IEnumerable { object GetEnumerator(); } }
namespace System.Collections.Generic {
interface IComparer<in T> { int Compare(T a, T b); } interface IEqualityComparer<in T> { bool Equals(T a, T b); int GetHashCode(T t); }
interface IEnumerable<out T> : IEnumerable { IEnumerator<T> GetEnumerator(); } interface IEnumerator<out T> : IDisposable { T Current { get; } bool MoveNext();
  void Reset(); }
[Partial] interface IAsyncEnumerable<out T> {} [Partial] struct KeyValuePair<K, V> { K Key; V Value; }
interface IReadOnlyCollection<out T> : IEnumerable<T> { int Count { get; } } interface IReadOnlyList<out T> : IReadOnlyCollection<T> { T this[int i] { get; } }
[Partial] interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T t); bool Contains(T t); }
[Partial] interface IList<T> : ICollection<T> { T this[int i] { get; } } [Partial] interface ISet<T> : ICollection<T> {}
[Partial] class List<T> : IList<T>, IReadOnlyList<T> { void Add(T t); T Find(Predicate<T> p); T FindLast(Predicate<T> p); bool Exists(Predicate<T> p);
  bool TrueForAll(Predicate<T> p); List<T> FindAll(Predicate<T> p); int RemoveAll(Predicate<T> p);
  void ForEach(Action<T> a); void Sort(Comparison<T> c); T[] ToArray(); IReadOnlyList<T> AsReadOnly(); }
[Partial] class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
[Partial] class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); } [Partial] class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); }
[Partial] interface IDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> { V this[K k] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; }
  bool TryGetValue(K k, out V v); } [Partial] interface IReadOnlyDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> { V this[K k] { get; }
  IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } bool TryGetValue(K k, out V v); }
[Partial] class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {} }
namespace System.Collections.Concurrent { using System.Collections.Generic;
[Partial] class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { V GetOrAdd(K k, params object[] a); } }
