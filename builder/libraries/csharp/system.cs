// A type marked [Partial] has more members than are listed. Every relation among the listed types is stated, in this
// file and those beside it, since overloads are ruled out by it.
namespace System; using System.Collections; using System.Collections.Generic;
class Object { bool Equals(object o); int GetHashCode(); string ToString(); Type GetType(); object MemberwiseClone();
  static bool Equals(object a, object b); static bool ReferenceEquals(object a, object b); }
struct Void {} [Partial] sealed class Anonymous {} [Partial] struct ValueTuple<T> {}
  [Partial] class Enum : IFormattable, IComparable { static T[] GetValues<T>(); static T Parse<T>(string s, bool anyCase = false); } [Partial] class Delegate {}
interface IDisposable { void Dispose(); } interface IAsyncDisposable { object DisposeAsync(); } interface IFormatProvider { object GetFormat(Type t); }
interface IEquatable<T> { bool Equals(T o); } interface IComparable<in T> { int CompareTo(T o); } interface IComparable { int CompareTo(object o); }
[Partial] interface ISpanFormattable : IFormattable {} interface IFormattable { string ToString(string format, IFormatProvider p); }
  interface IServiceProvider { object GetService(Type t); }
[Partial] struct Boolean : IEquatable<Boolean>, IComparable<Boolean>, IComparable, ISpanFormattable {
    static Boolean MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static Boolean Parse(params object[] a); static Boolean NewGuid(); }
  [Partial] struct Char : IEquatable<Char>, IComparable<Char>, IComparable, ISpanFormattable { static Char MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero;
  static Char Parse(params object[] a); static Char NewGuid(); static char ToLower(params object[] a); static char ToUpper(params object[] a);
  static char ToLowerInvariant(params object[] a); static char ToUpperInvariant(params object[] a); }
  [Partial] struct SByte : IEquatable<SByte>, IComparable<SByte>, IComparable, ISpanFormattable {
    static SByte MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static SByte Parse(params object[] a); static SByte NewGuid(); }
  [Partial] struct Byte : IEquatable<Byte>, IComparable<Byte>, IComparable, ISpanFormattable { static Byte MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero;
  static Byte Parse(params object[] a); static Byte NewGuid(); }
  [Partial] struct Int16 : IEquatable<Int16>, IComparable<Int16>, IComparable, ISpanFormattable {
    static Int16 MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static Int16 Parse(params object[] a); static Int16 NewGuid(); }
  [Partial] struct UInt16 : IEquatable<UInt16>, IComparable<UInt16>, IComparable, ISpanFormattable {
    static UInt16 MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static UInt16 Parse(params object[] a); static UInt16 NewGuid(); }
  [Partial] struct Int32 : IEquatable<Int32>, IComparable<Int32>, IComparable, ISpanFormattable {
    static Int32 MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static Int32 Parse(params object[] a); static Int32 NewGuid(); }
  [Partial] struct UInt32 : IEquatable<UInt32>, IComparable<UInt32>, IComparable, ISpanFormattable {
    static UInt32 MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static UInt32 Parse(params object[] a); static UInt32 NewGuid(); }
  [Partial] struct Int64 : IEquatable<Int64>, IComparable<Int64>, IComparable, ISpanFormattable {
    static Int64 MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static Int64 Parse(params object[] a); static Int64 NewGuid(); }
  [Partial] struct UInt64 : IEquatable<UInt64>, IComparable<UInt64>, IComparable, ISpanFormattable {
    static UInt64 MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static UInt64 Parse(params object[] a); static UInt64 NewGuid(); }
  [Partial] struct Single : IEquatable<Single>, IComparable<Single>, IComparable, ISpanFormattable {
    static Single MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static Single Parse(params object[] a); static Single NewGuid(); }
  [Partial] struct Double : IEquatable<Double>, IComparable<Double>, IComparable, ISpanFormattable {
    static Double MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static Double Parse(params object[] a); static Double NewGuid(); }
  [Partial] struct Decimal : IEquatable<Decimal>, IComparable<Decimal>, IComparable, ISpanFormattable {
    static Decimal MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero; static Decimal Parse(params object[] a); static Decimal NewGuid(); }
  [Partial] struct Guid : IEquatable<Guid>, IComparable<Guid>, IComparable, ISpanFormattable { static Guid MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero;
  static Guid Parse(params object[] a); static Guid NewGuid(); }
  [Partial] struct TimeSpan : IEquatable<TimeSpan>, IComparable<TimeSpan>, IComparable, ISpanFormattable {
    static TimeSpan MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero;
  static TimeSpan Parse(params object[] a); static TimeSpan NewGuid(); static TimeSpan FromDays(params object[] a);
  static TimeSpan FromHours(params object[] a); static TimeSpan FromMinutes(params object[] a); static TimeSpan FromSeconds(params object[] a);
  static TimeSpan FromMilliseconds(params object[] a); double TotalSeconds, TotalMilliseconds; long Ticks; }
  [Partial] struct DateTime : IEquatable<DateTime>, IComparable<DateTime>, IComparable, ISpanFormattable {
    static DateTime MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero;
  static DateTime Parse(params object[] a); static DateTime NewGuid(); DateTime AddDays(params object[] a); DateTime AddHours(params object[] a);
  DateTime AddMinutes(params object[] a); DateTime AddSeconds(params object[] a); DateTime AddMilliseconds(params object[] a);
  DateTime AddMonths(params object[] a); DateTime AddYears(params object[] a); DateTime ToUniversalTime(params object[] a);
  DateTime ToLocalTime(params object[] a); DateTime Date; int Year, Month, Day, Hour, Minute, Second; long Ticks; }
  [Partial] struct DateTimeOffset : IEquatable<DateTimeOffset>, IComparable<DateTimeOffset>, IComparable, ISpanFormattable {
    static DateTimeOffset MinValue, MaxValue, NaN, Now, UtcNow, Empty, Zero;
  static DateTimeOffset Parse(params object[] a); static DateTimeOffset NewGuid(); DateTimeOffset AddDays(params object[] a);
  DateTimeOffset AddHours(params object[] a); DateTimeOffset AddMinutes(params object[] a); DateTimeOffset AddSeconds(params object[] a);
  DateTimeOffset AddMilliseconds(params object[] a); DateTimeOffset AddMonths(params object[] a); DateTimeOffset AddYears(params object[] a);
  DateTimeOffset ToUniversalTime(params object[] a); DateTimeOffset ToLocalTime(params object[] a);
  DateTime Date; int Year, Month, Day, Hour, Minute, Second; long Ticks; DateTime DateTime, UtcDateTime; static implicit operator DateTimeOffset(DateTime d); }
[Partial] struct Nullable<T> { T Value; bool HasValue; T GetValueOrDefault(T fallback = default); }
[Partial] sealed class String : IEnumerable<char>, IEquatable<string>, IComparable<string>, IComparable { int Length; static string Empty;
  char this[int i] { get; }
  string Substring(params object[] a); string Trim(params object[] a); string TrimStart(params object[] a); string TrimEnd(params object[] a);
  string Replace(params object[] a); string ReplaceLineEndings(params object[] a); string Remove(params object[] a); string Insert(params object[] a);
  string PadLeft(params object[] a); string PadRight(params object[] a); string Normalize(params object[] a); string ToLower(params object[] a);
  string ToUpper(params object[] a); string ToLowerInvariant(params object[] a); string ToUpperInvariant(params object[] a); string Format(params object[] a);
  string Join(params object[] a); string Concat(params object[] a);
  string[] Split(params object[] a); char[] ToCharArray(params object[] a); int IndexOf(params object[] a); int LastIndexOf(params object[] a);
  int IndexOfAny(params object[] a);
  bool Equals(params object[] a); bool Contains(params object[] a); bool StartsWith(params object[] a); bool EndsWith(params object[] a);
  bool IsNullOrEmpty(params object[] a); bool IsNullOrWhiteSpace(params object[] a); static implicit operator ReadOnlySpan<char>(string s); }
[Partial] class Array : IEnumerable { static T[] Empty<T>(); }
[Partial] sealed class Vector<T> : Array, IList<T>, IReadOnlyList<T> { int Length; T this[int i] { get; } }
[Partial] class Type : Reflection.MemberInfo { string FullName, Namespace; Type BaseType; Reflection.Assembly Assembly; Type[] GetInterfaces(params object[] a);
  Type[] GetGenericArguments(params object[] a);
  Type GetGenericTypeDefinition(params object[] a); Type MakeGenericType(params object[] a); Type GetElementType(params object[] a);
  Reflection.PropertyInfo GetProperty(params object[] a); Reflection.PropertyInfo[] GetProperties(params object[] a);
  Reflection.MethodInfo GetMethod(params object[] a); Reflection.MethodInfo[] GetMethods(params object[] a); }
[Partial] class Tuple<A> { A Item1; } [Partial] class Tuple<A, B> { A Item1; B Item2; }
[Partial] static class Tuple { static Tuple<A> Create<A>(A a); static Tuple<A, B> Create<A, B>(A a, B b); }
[Partial] static class Environment { static string NewLine, MachineName; static string GetEnvironmentVariable(params object[] a); }
[Partial] static class Convert { static Boolean ToBoolean(params object[] a); static Byte ToByte(params object[] a); static Int32 ToInt32(params object[] a);
  static UInt32 ToUInt32(params object[] a); static Int64 ToInt64(params object[] a); static Double ToDouble(params object[] a);
  static Decimal ToDecimal(params object[] a); static String ToString(params object[] a); static string ToBase64String(params object[] a); }
[Partial] sealed class Uri {} [Partial] static class Console {} [Partial] static class Math {}
[Partial] class Lazy<T> { Lazy(Func<T> f); T Value; } [Partial] class Attribute {} [Partial] class Exception { string Message; Exception InnerException; }
[Partial] class ArgumentException : Exception {} [Partial] class InvalidOperationException : Exception {} [Partial] class NotSupportedException : Exception {}
  [Partial] class NotImplementedException : Exception {}
delegate void Action(); delegate R Func<out R>(); delegate void Action<in T0>(T0 a0); delegate R Func<in T0,out R>(T0 a0);
  delegate void Action<in T0,in T1>(T0 a0,T1 a1); delegate R Func<in T0,in T1,out R>(T0 a0,T1 a1); delegate void Action<in T0,in T1,in T2>(T0 a0,T1 a1,T2 a2);
  delegate R Func<in T0,in T1,in T2,out R>(T0 a0,T1 a1,T2 a2); delegate void Action<in T0,in T1,in T2,in T3>(T0 a0,T1 a1,T2 a2,T3 a3);
  delegate R Func<in T0,in T1,in T2,in T3,out R>(T0 a0,T1 a1,T2 a2,T3 a3); delegate bool Predicate<in T>(T t); delegate int Comparison<in T>(T a, T b);
  delegate void EventHandler<T>(object sender, T e);
