// ASP.NET Core and its host: what a controller inherits, and the types that applications write extension methods for.
// The web SDK opens these namespaces with no `using`, so this file always loads.
using System; using System.Linq; using System.Collections.Generic; using System.Security.Claims; using System.Threading.Tasks;
using Microsoft.AspNetCore.Hosting; using Microsoft.AspNetCore.Http; using Microsoft.AspNetCore.Mvc.ModelBinding; using Microsoft.AspNetCore.Routing;
using Microsoft.Extensions.Configuration; using Microsoft.Extensions.DependencyInjection; using Microsoft.Extensions.Hosting;
namespace Microsoft.Extensions.Options { [Partial] interface IOptions<out T> { T Value { get; } }
  [Partial] interface IOptionsSnapshot<out T> : IOptions<T> { T Value { get; } }
  [Partial] interface IOptionsMonitor<out T> { T CurrentValue { get; } } }
namespace Microsoft.Extensions.Configuration { [Partial] interface IConfiguration { string this[string key] { get; }
  IConfigurationSection GetSection(string key); }
  [Partial] interface IConfigurationSection : IConfiguration { string Value { get; } }
  static class ConfigurationBinder { static T Get<T>(this IConfiguration c); static T GetValue<T>(this IConfiguration c, params object[] a); } }
namespace Microsoft.Extensions.DependencyInjection { [Partial] interface IServiceCollection : IList<ServiceDescriptor> {} [Partial] class ServiceDescriptor {}
  [Partial] class ServiceCollection : IServiceCollection {} [Partial] sealed class ServiceProvider : IServiceProvider, IDisposable, IAsyncDisposable {}
  [Partial] interface IServiceScope : IDisposable { IServiceProvider ServiceProvider { get; } }
  [Partial] struct AsyncServiceScope : IServiceScope, IAsyncDisposable {}
  [Partial] interface IServiceScopeFactory { IServiceScope CreateScope(); }
  static class ServiceCollectionServiceExtensions { static IServiceCollection AddSingleton(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddSingleton<A>(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddSingleton<A, B>(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddScoped(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddScoped<A>(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddScoped<A, B>(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddTransient(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddTransient<A>(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddTransient<A, B>(this IServiceCollection s, Func<IServiceProvider, object> make);
  static IServiceCollection AddSingleton(this IServiceCollection self, params object[] a);
  static IServiceCollection AddScoped(this IServiceCollection self, params object[] a);
  static IServiceCollection AddTransient(this IServiceCollection self, params object[] a); }
  static class OptionsServiceCollectionExtensions { static IServiceCollection Configure<T>(this IServiceCollection s, Action<T> set);
  static IServiceCollection Configure<T>(this IServiceCollection s, params object[] a); }
  static class ServiceCollectionContainerBuilderExtensions { static ServiceProvider BuildServiceProvider(this IServiceCollection s, params object[] a); }
  static class ServiceProviderKeyedServiceExtensions { static T GetKeyedService<T>(this IServiceProvider p, object key);
  static T GetRequiredKeyedService<T>(this IServiceProvider p, object key); static IEnumerable<T> GetKeyedServices<T>(this IServiceProvider p, object key); }
  static class ServiceProviderServiceExtensions { static T GetService<T>(this IServiceProvider p); static T GetRequiredService<T>(this IServiceProvider p);
    static IEnumerable<T> GetServices<T>(this IServiceProvider p); static IServiceScope CreateScope(this IServiceProvider p);
    static AsyncServiceScope CreateAsyncScope(this IServiceProvider p); static AsyncServiceScope CreateAsyncScope(this IServiceScopeFactory p); } }
namespace Microsoft.Extensions.Hosting { [Partial] interface IHostEnvironment {} [Partial] interface IHost : IDisposable { IServiceProvider Services { get; } }
  [Partial] interface IHostApplicationBuilder { IServiceCollection Services { get; } IConfiguration Configuration { get; }
  IHostEnvironment Environment { get; } }
  [Partial] sealed class HostApplicationBuilder : IHostApplicationBuilder { IHost Build(); } [Partial] interface IHostBuilder { IHost Build(); }
  [Partial] static class Host { static HostApplicationBuilder CreateApplicationBuilder(params object[] a);
  static IHostBuilder CreateDefaultBuilder(params object[] a); } }
namespace Microsoft.AspNetCore.Hosting { [Partial] interface IWebHostEnvironment : IHostEnvironment {} }
namespace Microsoft.AspNetCore.Routing { [Partial] interface IEndpointRouteBuilder {} [Partial] sealed class RouteGroupBuilder : IEndpointRouteBuilder {} }
namespace Microsoft.AspNetCore.Builder { [Partial] interface IApplicationBuilder { IServiceProvider ApplicationServices { get; } }
  [Partial] sealed class WebApplicationBuilder : IHostApplicationBuilder { IWebHostEnvironment Environment; WebApplication Build(); }
  [Partial] sealed class WebApplication : IHost, IApplicationBuilder, IEndpointRouteBuilder { IServiceProvider Services; IConfiguration Configuration;
  IWebHostEnvironment Environment; static WebApplicationBuilder CreateBuilder(params object[] a); }
  static class EndpointRouteBuilderExtensions { static RouteGroupBuilder MapGroup(this IEndpointRouteBuilder b, string prefix); } }
namespace System.Security.Claims { [Partial] class Claim { string Type, Value; }
  [Partial] class ClaimsPrincipal { IEnumerable<Claim> Claims; Claim FindFirst(params object[] a); } }
namespace Microsoft.AspNetCore.Http { [Partial] class HttpRequest { HttpContext HttpContext; } [Partial] class HttpResponse { HttpContext HttpContext; }
  [Partial] class HttpContext { HttpRequest Request; HttpResponse Response; ClaimsPrincipal User; IServiceProvider RequestServices; }
  [Partial] interface IHttpContextAccessor { HttpContext HttpContext { get; } } }
namespace Microsoft.AspNetCore.Mvc { [Partial] interface IUrlHelper {} [Partial] class ControllerBase { HttpContext HttpContext; HttpRequest Request;
  HttpResponse Response; ClaimsPrincipal User; IUrlHelper Url; ModelStateDictionary ModelState; } [Partial] class Controller : ControllerBase, IDisposable {}
  [Partial] class RouteAttribute {} [Partial] class AreaAttribute {} [Partial] class ApiControllerAttribute {} [Partial] class ActionNameAttribute {}
  [Partial] class NonActionAttribute {} [Partial] class NonControllerAttribute {} [Partial] class AcceptVerbsAttribute {} [Partial] class HttpGetAttribute {}
  [Partial] class HttpPostAttribute {} [Partial] class HttpPutAttribute {} [Partial] class HttpPatchAttribute {} [Partial] class HttpDeleteAttribute {}
  [Partial] class HttpHeadAttribute {} [Partial] class HttpOptionsAttribute {} }
namespace Microsoft.AspNetCore.Mvc.ModelBinding { [Partial] class ModelStateDictionary {} }
namespace Microsoft.AspNetCore.Mvc.RazorPages { [Partial] class PageModel { HttpContext HttpContext; HttpRequest Request; HttpResponse Response;
  ClaimsPrincipal User; IUrlHelper Url; ModelStateDictionary ModelState; } }
namespace Microsoft.AspNetCore.Mvc.Testing { [Partial] class WebApplicationFactory<T> { IServiceProvider Services;
  System.Net.Http.HttpClient CreateClient(params object[] options); } }
namespace Microsoft.AspNetCore.SignalR { [Partial] class HubCallerContext { ClaimsPrincipal User; }
  [Partial] class Hub : IDisposable { HubCallerContext Context; } [Partial] class Hub<T> : Hub {} }
namespace Microsoft.AspNetCore.Identity { [Partial] class IdentityResult {}
  [Partial] class UserManager<T> : IDisposable { IQueryable<T> Users; Task<T> FindByIdAsync(params object[] a); Task<T> FindByNameAsync(params object[] a);
  Task<T> FindByEmailAsync(params object[] a); Task<T> GetUserAsync(params object[] a); Task<IList<T>> GetUsersInRoleAsync(params object[] a);
    Task<IdentityResult> CreateAsync(params object[] a); Task<IdentityResult> UpdateAsync(params object[] a);
    Task<IdentityResult> DeleteAsync(params object[] a); Task<IdentityResult> AddToRoleAsync(params object[] a);
    Task<IdentityResult> AddToRolesAsync(params object[] a); Task<IList<string>> GetRolesAsync(params object[] a); } }
namespace Microsoft.AspNetCore.Mvc.Rendering { [Partial] interface IHtmlHelper {} [Partial] interface IHtmlHelper<TModel> : IHtmlHelper {} }
