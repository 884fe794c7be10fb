// .NET's containers and wrappers, as far as they carry a type from one call to the next. A type marked [Partial] has more
// members than are listed. Every relation among the listed types is stated, since overloads are ruled out by it.
import { each } from '../../../syntax/stubs.ts';
import { aspNet } from './asp-net.ts';
import { entityFramework } from './entity-framework.ts';
import { packages } from './packages.ts';
import { giving, over, PICKS } from './stubs.ts';

/** What the SDKs open in every file. */
export const IMPLICIT_USINGS = [
  'System',
  'System.Collections.Generic',
  'System.IO',
  'System.Linq',
  'System.Net.Http',
  'System.Net.Http.Json',
  'System.Threading',
  'System.Threading.Tasks',
  'Microsoft.AspNetCore.Builder',
  'Microsoft.AspNetCore.Hosting',
  'Microsoft.AspNetCore.Http',
  'Microsoft.AspNetCore.Routing',
  'Microsoft.Extensions.Configuration',
  'Microsoft.Extensions.DependencyInjection',
  'Microsoft.Extensions.Hosting',
  'Microsoft.Extensions.Logging',
];

const delegates = [0, 1, 2, 3, 4].map((count) => {
  const types = Array.from({ length: count }, (_, i) => `T${i}`);
  const params = types.map((type, i) => `${type} a${i}`).join();
  const taken = types.map((type) => `in ${type}`);
  return `delegate void Action${count ? `<${taken.join()}>` : ''}(${params}); delegate R Func<${[...taken, 'out R'].join()}>(${params});`;
});

const moment = (type: string): string =>
  `${giving(type, 'AddDays AddHours AddMinutes AddSeconds AddMilliseconds AddMonths AddYears ToUniversalTime ToLocalTime')}
  DateTime Date; int Year, Month, Day, Hour, Minute, Second; long Ticks;`;

const OWN_MEMBERS: Readonly<Record<string, string>> = {
  Char: giving('static char', 'ToLower ToUpper ToLowerInvariant ToUpperInvariant'),
  DateTime: moment('DateTime'),
  DateTimeOffset: `${moment('DateTimeOffset')} DateTime DateTime, UtcDateTime; static implicit operator DateTimeOffset(DateTime d);`,
  TimeSpan: `${giving('static TimeSpan', 'FromDays FromHours FromMinutes FromSeconds FromMilliseconds')} double TotalSeconds, TotalMilliseconds; long Ticks;`,
};

const spans = `namespace System;
${each(
  'Span ReadOnlySpan',
  (
    name,
  ) => `[Partial] ref struct ${name}<T> { int Length; bool IsEmpty; static ${name}<T> Empty; T this[int i] { get; } T[] ToArray();
  ${giving(`${name}<T>`, 'Slice')} static implicit operator ${name}<T>(T[] a); ${name === 'Span' ? 'static implicit operator ReadOnlySpan<T>(Span<T> s);' : ''} }`,
)}
${each(
  'Memory ReadOnlyMemory',
  (name) => `[Partial] struct ${name}<T> { int Length; ${name.replace('Memory', 'Span')}<T> Span; T[] ToArray();
  ${giving(`${name}<T>`, 'Slice')} static implicit operator ${name}<T>(T[] a); ${name === 'Memory' ? 'static implicit operator ReadOnlyMemory<T>(Memory<T> m);' : ''} }`,
)}
[Partial] static class MemoryExtensions {
  ${each('Span Memory', (name) => `static ReadOnly${name}<char> As${name}(this string s, params object[] a); static ${name}<T> As${name}<T>(this T[] s, params object[] a);`)}
  ${each('Trim TrimStart TrimEnd', (name) => `static ReadOnlySpan<char> ${name}(this ReadOnlySpan<char> s, params object[] a);`)}
  ${each('IndexOf LastIndexOf IndexOfAny', (name) => `static int ${name}<T>(this ReadOnlySpan<T> s, params object[] a);`)} }`;

const system = `namespace System; using System.Collections; using System.Collections.Generic;
class Object { bool Equals(object o); int GetHashCode(); string ToString(); Type GetType(); object MemberwiseClone();
  static bool Equals(object a, object b); static bool ReferenceEquals(object a, object b); }
struct Void {} [Partial] sealed class Anonymous {} [Partial] struct ValueTuple<T> {} [Partial] class Enum : IFormattable, IComparable { static T[] GetValues<T>(); static T Parse<T>(string s, bool anyCase = false); } [Partial] class Delegate {}
interface IDisposable { void Dispose(); } interface IAsyncDisposable { object DisposeAsync(); } interface IFormatProvider { object GetFormat(Type t); }
interface IEquatable<T> { bool Equals(T o); } interface IComparable<in T> { int CompareTo(T o); } interface IComparable { int CompareTo(object o); }
[Partial] interface ISpanFormattable : IFormattable {} interface IFormattable { string ToString(string format, IFormatProvider p); } interface IServiceProvider { object GetService(Type t); }
${each('Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double Decimal Guid TimeSpan DateTime DateTimeOffset', (name) => `[Partial] struct ${name} : IEquatable<${name}>, IComparable<${name}>, IComparable, ISpanFormattable { static ${name} MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static ${name} Parse(params object[] a); static ${name} NewGuid(); ${OWN_MEMBERS[name] ?? ''} }`)}
[Partial] struct Nullable<T> { T Value; bool HasValue; T GetValueOrDefault(T fallback = default); }
[Partial] sealed class String : IEnumerable<char>, IEquatable<string>, IComparable<string>, IComparable { int Length; static string Empty; char this[int i] { get; }
  ${giving('string', 'Substring Trim TrimStart TrimEnd Replace ReplaceLineEndings Remove Insert PadLeft PadRight Normalize ToLower ToUpper ToLowerInvariant ToUpperInvariant Format Join Concat')}
  ${giving('string[]', 'Split')} ${giving('char[]', 'ToCharArray')} ${giving('int', 'IndexOf LastIndexOf IndexOfAny')}
  ${giving('bool', 'Equals Contains StartsWith EndsWith IsNullOrEmpty IsNullOrWhiteSpace')} static implicit operator ReadOnlySpan<char>(string s); }
[Partial] class Array : IEnumerable { static T[] Empty<T>(); }
[Partial] sealed class Vector<T> : Array, IList<T>, IReadOnlyList<T> { int Length; T this[int i] { get; } }
[Partial] class Type : Reflection.MemberInfo { string FullName, Namespace; Type BaseType; Reflection.Assembly Assembly; ${giving('Type[]', 'GetInterfaces GetGenericArguments')}
  ${giving('Type', 'GetGenericTypeDefinition MakeGenericType GetElementType')} ${giving('Reflection.PropertyInfo', 'GetProperty')} ${giving('Reflection.PropertyInfo[]', 'GetProperties')}
  ${giving('Reflection.MethodInfo', 'GetMethod')} ${giving('Reflection.MethodInfo[]', 'GetMethods')} }
[Partial] class Tuple<A> { A Item1; } [Partial] class Tuple<A, B> { A Item1; B Item2; }
[Partial] static class Tuple { static Tuple<A> Create<A>(A a); static Tuple<A, B> Create<A, B>(A a, B b); }
[Partial] static class Environment { static string NewLine, MachineName; ${giving('static string', 'GetEnvironmentVariable')} }
[Partial] static class Convert { ${each('Boolean Byte Int32 UInt32 Int64 Double Decimal String', (name) => giving(`static ${name}`, `To${name}`))} ${giving('static string', 'ToBase64String')} }
 [Partial] sealed class Uri {} [Partial] static class Console {} [Partial] static class Math {}
[Partial] class Lazy<T> { Lazy(Func<T> f); T Value; } [Partial] class Attribute {} [Partial] class Exception { string Message; Exception InnerException; }
${each('Argument InvalidOperation NotSupported NotImplemented', (name) => `[Partial] class ${name}Exception : Exception {}`)}
${delegates.join(' ')} delegate bool Predicate<in T>(T t); delegate int Comparison<in T>(T a, T b); delegate void EventHandler<T>(object sender, T e);`;

const collections = `namespace System.Collections { interface IEnumerable { object GetEnumerator(); } }
namespace System.Collections.Generic {
interface IComparer<in T> { int Compare(T a, T b); } interface IEqualityComparer<in T> { bool Equals(T a, T b); int GetHashCode(T t); }
interface IEnumerable<out T> : IEnumerable { IEnumerator<T> GetEnumerator(); } interface IEnumerator<out T> : IDisposable { T Current { get; } bool MoveNext(); void Reset(); }
[Partial] interface IAsyncEnumerable<out T> {} [Partial] struct KeyValuePair<K, V> { K Key; V Value; }
interface IReadOnlyCollection<out T> : IEnumerable<T> { int Count { get; } } interface IReadOnlyList<out T> : IReadOnlyCollection<T> { T this[int i] { get; } }
[Partial] interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T t); bool Contains(T t); }
[Partial] interface IList<T> : ICollection<T> { T this[int i] { get; } } [Partial] interface ISet<T> : ICollection<T> {}
[Partial] class List<T> : IList<T>, IReadOnlyList<T> { void Add(T t); T Find(Predicate<T> p); T FindLast(Predicate<T> p); bool Exists(Predicate<T> p); bool TrueForAll(Predicate<T> p); List<T> FindAll(Predicate<T> p); int RemoveAll(Predicate<T> p);
  void ForEach(Action<T> a); void Sort(Comparison<T> c); T[] ToArray(); IReadOnlyList<T> AsReadOnly(); }
[Partial] class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
[Partial] class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); } [Partial] class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); }
${each('IDictionary IReadOnlyDictionary', (name) => `[Partial] interface ${name}<K, V> : IEnumerable<KeyValuePair<K, V>> { V this[K k] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } bool TryGetValue(K k, out V v); }`)}
[Partial] class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {} }
namespace System.Collections.Concurrent { using System.Collections.Generic;
[Partial] class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { V GetOrAdd(K k, params object[] a); } }`;

/** The operators that keep a sequence what it is. */
const operators = (
  of: string,
): string => `${over(`${of}<T>`, 'Where<T>', 'Func<T, bool> p', of)} ${over(`${of}<R>`, 'Select<T, R>', 'Func<T, R> f', of)}
  ${over(`${of}<R>`, 'Select<T, R>', 'Func<T, int, R> f', of)} ${over(`${of}<R>`, 'SelectMany<T, R>', 'Func<T, IEnumerable<R>> f', of)}
  ${over(`${of}<IGrouping<K, T>>`, 'GroupBy<T, K>', 'Func<T, K> f', of)} ${each('SkipWhile TakeWhile', (name) => over(`${of}<T>`, `${name}<T>`, 'Func<T, bool> p', of))}
  ${over(`${of}<R>`, 'Join<T, U, R>', 'IEnumerable<U> other, Func<T, object> ours, Func<U, object> theirs, Func<T, U, R> f', of)}
  ${each('OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy', (name) => over(`${of}<T>`, `${name}<T>`, 'Func<T, object> f, object comparer = null', of))}
  ${each('Skip Take Distinct Reverse Concat Union Except Intersect Append Prepend DefaultIfEmpty', (name) => over(`${of}<T>`, `${name}<T>`, 'params object[] a', of))}`;

const linq = `namespace System.Linq.Expressions { [Partial] class Expression {} [Partial] class LambdaExpression : Expression { Expression Body; }
  [Partial] sealed class Expression<T> : LambdaExpression { T Compile(); } }
namespace System.Linq { using System.Collections; using System.Collections.Generic;
interface IGrouping<out K, out T> : IEnumerable<T> { K Key { get; } } [Partial] interface IQueryable<out T> : IEnumerable<T> {}
[Partial] static class Queryable { ${operators('IQueryable')} ${over('IQueryable<T>', 'AsQueryable<T>')} }
[Partial] static class Enumerable { ${operators('IEnumerable')} ${each(PICKS, (name) => over('T', `${name}<T>`, 'Func<T, bool> p = null'))}
  ${each('Any All', (name) => over('bool', `${name}<T>`, 'Func<T, bool> p = null'))} ${over('int', 'Count<T>', 'Func<T, bool> p = null')}
  ${each('Sum Min Max', (name) => over('R', `${name}<T, R>`, 'Func<T, R> f'))} ${each('ElementAt ElementAtOrDefault', (name) => over('T', `${name}<T>`, 'int i'))}
  ${each('MinBy MaxBy', (name) => over('T', `${name}<T>`, 'Func<T, object> f, object comparer = null'))} ${over('IEnumerable<T>', 'AsEnumerable<T>')}
  ${each('Contains SequenceEqual', (name) => over('bool', `${name}<T>`, 'params object[] a'))}
  ${over('List<T>', 'ToList<T>')} ${over('T[]', 'ToArray<T>')} ${over('HashSet<T>', 'ToHashSet<T>')}
  ${over('Dictionary<K, T>', 'ToDictionary<T, K>', 'Func<T, K> k')} ${over('Dictionary<K, V>', 'ToDictionary<T, K, V>', 'Func<T, K> k, Func<T, V> v')}
  ${each('OfType Cast', (name) => `static IEnumerable<R> ${name}<R>(this IEnumerable s);`)} static IEnumerable<T> Empty<T>(); } }`;

const runtime = `namespace System.Threading { [Partial] struct CancellationToken { static CancellationToken None; } }
namespace System.Threading.Tasks { [Partial] class Task { static Task<T> FromResult<T>(T t); }
  [Partial] class Task<T> : Task { T Result; Task<T> ConfigureAwait(bool b); } [Partial] struct ValueTask<T> { T Result; ValueTask<T> ConfigureAwait(bool b); } }
namespace System.Reflection { [Partial] class MemberInfo { string Name; Type DeclaringType; } [Partial] class Assembly { Type[] GetTypes(); }
  [Partial] class PropertyInfo : MemberInfo { Type PropertyType; } [Partial] class FieldInfo : MemberInfo { Type FieldType; }
  [Partial] class MethodBase : MemberInfo { ParameterInfo[] GetParameters(); } [Partial] class MethodInfo : MethodBase { Type ReturnType; }
  [Partial] class ConstructorInfo : MethodBase {} [Partial] class ParameterInfo { string Name; Type ParameterType; } }
namespace System.Text.RegularExpressions { [Partial] class Regex { ${giving('string', 'Replace Escape')} ${giving('bool', 'IsMatch')} } }
namespace System.Text.Json { [Partial] static class JsonSerializer { static T Deserialize<T>(object json, object options = null); ${giving('static string', 'Serialize')} } }
namespace System.Text { [Partial] sealed class StringBuilder { int Length; char this[int i] { get; } ${giving('StringBuilder', 'Append AppendLine AppendFormat Insert Remove Replace Clear')} } }
namespace System.IO { [Partial] static class Path { ${giving('static string', 'Combine Join GetFileName GetFileNameWithoutExtension GetDirectoryName GetExtension GetFullPath')} }
  [Partial] static class Directory { ${giving('static string', 'GetCurrentDirectory')} ${giving('static string[]', 'GetFiles GetDirectories')} }
  [Partial] static class File { ${giving('static string', 'ReadAllText')} ${giving('static string[]', 'ReadAllLines')} ${giving('static byte[]', 'ReadAllBytes')} }
  ${each('Stream TextWriter TextReader', (name) => `[Partial] class ${name} : IDisposable, IAsyncDisposable {}`)}
  [Partial] class MemoryStream : Stream {} [Partial] class StringWriter : TextWriter {} [Partial] class StringReader : TextReader {} }
namespace System.Net.Http { [Partial] class HttpRequestMessage : IDisposable {}
  [Partial] class HttpClient : IDisposable { ${giving('Threading.Tasks.Task<HttpResponseMessage>', 'GetAsync PostAsync PutAsync PatchAsync DeleteAsync SendAsync')} }
  [Partial] class HttpResponseMessage : IDisposable { HttpContent Content; } [Partial] class HttpContent : IDisposable { ${giving('Threading.Tasks.Task<string>', 'ReadAsStringAsync')} }
  [Partial] class HttpMethod {} [Partial] interface IHttpClientFactory { HttpClient CreateClient(params object[] name); } }`;

export const library: Readonly<Record<string, string>> = {
  'dotnet/system.cs': system,
  'dotnet/spans.cs': spans,
  'dotnet/collections.cs': collections,
  'dotnet/linq.cs': linq,
  'dotnet/runtime.cs': runtime,
  'dotnet/asp-net.cs': aspNet,
  'dotnet/packages.cs': packages,
  'dotnet/entity-framework.cs': entityFramework,
};
