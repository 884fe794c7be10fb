namespace System;
[Partial] ref struct Span<T> { int Length; bool IsEmpty; static Span<T> Empty; T this[int i] { get; } T[] ToArray();
  Span<T> Slice(params object[] a); static implicit operator Span<T>(T[] a); static implicit operator ReadOnlySpan<T>(Span<T> s); }
  [Partial] ref struct ReadOnlySpan<T> { int Length; bool IsEmpty; static ReadOnlySpan<T> Empty; T this[int i] { get; } T[] ToArray();
  ReadOnlySpan<T> Slice(params object[] a); static implicit operator ReadOnlySpan<T>(T[] a); }
[Partial] struct Memory<T> { int Length; Span<T> Span; T[] ToArray();
  Memory<T> Slice(params object[] a); static implicit operator Memory<T>(T[] a); static implicit operator ReadOnlyMemory<T>(Memory<T> m); }
  [Partial] struct ReadOnlyMemory<T> { int Length; ReadOnlySpan<T> Span; T[] ToArray();
  ReadOnlyMemory<T> Slice(params object[] a); static implicit operator ReadOnlyMemory<T>(T[] a); }
[Partial] static class MemoryExtensions {
  static ReadOnlySpan<char> AsSpan(this string s, params object[] a); static Span<T> AsSpan<T>(this T[] s, params object[] a);
  static ReadOnlyMemory<char> AsMemory(this string s, params object[] a); static Memory<T> AsMemory<T>(this T[] s, params object[] a);
  static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> s, params object[] a);
  static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> s, params object[] a);
  static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> s, params object[] a);
  static int IndexOf<T>(this ReadOnlySpan<T> s, params object[] a); static int LastIndexOf<T>(this ReadOnlySpan<T> s, params object[] a);
  static int IndexOfAny<T>(this ReadOnlySpan<T> s, params object[] a); }
