namespace System.Threading { [Partial] struct CancellationToken { static CancellationToken None; } }
namespace System.Threading.Tasks { [Partial] class Task { static Task<T> FromResult<T>(T t); }
  [Partial] class Task<T> : Task { T Result; Task<T> ConfigureAwait(bool b); } [Partial] struct ValueTask<T> { T Result;
  ValueTask<T> ConfigureAwait(bool b); } }
namespace System.Reflection { [Partial] class MemberInfo { string Name; Type DeclaringType; } [Partial] class Assembly { Type[] GetTypes(); }
  [Partial] class PropertyInfo : MemberInfo { Type PropertyType; } [Partial] class FieldInfo : MemberInfo { Type FieldType; }
  [Partial] class MethodBase : MemberInfo { ParameterInfo[] GetParameters(); } [Partial] class MethodInfo : MethodBase { Type ReturnType; }
  [Partial] class ConstructorInfo : MethodBase {} [Partial] class ParameterInfo { string Name; Type ParameterType; } }
namespace System.Text.RegularExpressions { [Partial] class Regex { string Replace(params object[] a); string Escape(params object[] a);
  bool IsMatch(params object[] a); } }
namespace System.Text.Json { [Partial] static class JsonSerializer { static T Deserialize<T>(object json, object options = null);
  static string Serialize(params object[] a); } }
namespace System.Net.Http.Json { static class HttpContentJsonExtensions { static Threading.Tasks.Task<T> ReadFromJsonAsync<T>(this object content, params object[] a); }
  static class HttpClientJsonExtensions { static Threading.Tasks.Task<T> GetFromJsonAsync<T>(this HttpClient client, params object[] a); } }
namespace System.Reflection { static class CustomAttributeExtensions { static T GetCustomAttribute<T>(this object element, bool inherit = true);
  static Collections.Generic.IEnumerable<T> GetCustomAttributes<T>(this object element, bool inherit = true); } }
namespace System.Text { [Partial] sealed class StringBuilder { int Length; char this[int i] { get; } StringBuilder Append(params object[] a);
  StringBuilder AppendLine(params object[] a); StringBuilder AppendFormat(params object[] a); StringBuilder Insert(params object[] a);
  StringBuilder Remove(params object[] a); StringBuilder Replace(params object[] a); StringBuilder Clear(params object[] a); } }
namespace System.IO { [Partial] static class Path { static string Combine(params object[] a); static string Join(params object[] a);
  static string GetFileName(params object[] a); static string GetFileNameWithoutExtension(params object[] a); static string GetDirectoryName(params object[] a);
  static string GetExtension(params object[] a); static string GetFullPath(params object[] a); }
  [Partial] static class Directory { static string GetCurrentDirectory(params object[] a); static string[] GetFiles(params object[] a);
  static string[] GetDirectories(params object[] a); }
  [Partial] static class File { static string ReadAllText(params object[] a); static string[] ReadAllLines(params object[] a);
  static byte[] ReadAllBytes(params object[] a); }
  [Partial] class Stream : IDisposable, IAsyncDisposable {} [Partial] class TextWriter : IDisposable, IAsyncDisposable {}
  [Partial] class TextReader : IDisposable, IAsyncDisposable {}
  [Partial] class MemoryStream : Stream {} [Partial] class StringWriter : TextWriter {} [Partial] class StringReader : TextReader {} }
namespace System.Net.Http { [Partial] class HttpRequestMessage : IDisposable {}
  [Partial] class HttpClient : IDisposable { Threading.Tasks.Task<HttpResponseMessage> GetAsync(params object[] a);
  Threading.Tasks.Task<HttpResponseMessage> PostAsync(params object[] a); Threading.Tasks.Task<HttpResponseMessage> PutAsync(params object[] a);
  Threading.Tasks.Task<HttpResponseMessage> PatchAsync(params object[] a); Threading.Tasks.Task<HttpResponseMessage> DeleteAsync(params object[] a);
  Threading.Tasks.Task<HttpResponseMessage> SendAsync(params object[] a); }
  [Partial] class HttpResponseMessage : IDisposable { HttpContent Content; }
  [Partial] class HttpContent : IDisposable { Threading.Tasks.Task<string> ReadAsStringAsync(params object[] a); }
  [Partial] class HttpMethod {} [Partial] interface IHttpClientFactory { HttpClient CreateClient(params object[] name); } }
