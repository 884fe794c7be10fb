// ASP.NET Core and its host: what a controller inherits, and the types that applications write extension methods for.
import { each } from '../../../syntax/stubs.ts';
import { chaining, giving } from './stubs.ts';

const REQUEST =
  'HttpContext HttpContext; HttpRequest Request; HttpResponse Response; ClaimsPrincipal User; IUrlHelper Url; ModelStateDictionary ModelState;';

const lifetimes = each('AddSingleton AddScoped AddTransient', (name) =>
  ['', '<A>', '<A, B>']
    .map(
      (types) =>
        `static IServiceCollection ${name}${types}(this IServiceCollection s, Func<IServiceProvider, object> make);`,
    )
    .join(' '),
);

const hosting = `namespace Microsoft.Extensions.Options { ${each('IOptions IOptionsSnapshot', (name) => `[Partial] interface ${name}<out T> ${name === 'IOptions' ? '' : ': IOptions<T>'} { T Value { get; } }`)}
  [Partial] interface IOptionsMonitor<out T> { T CurrentValue { get; } } }
namespace Microsoft.Extensions.Configuration { [Partial] interface IConfiguration { string this[string key] { get; } IConfigurationSection GetSection(string key); }
  [Partial] interface IConfigurationSection : IConfiguration { string Value { get; } } }
namespace Microsoft.Extensions.DependencyInjection { [Partial] interface IServiceCollection : IList<ServiceDescriptor> {} [Partial] class ServiceDescriptor {}
  [Partial] class ServiceCollection : IServiceCollection {} [Partial] sealed class ServiceProvider : IServiceProvider, IDisposable, IAsyncDisposable {}
  [Partial] interface IServiceScope : IDisposable { IServiceProvider ServiceProvider { get; } } [Partial] struct AsyncServiceScope : IServiceScope, IAsyncDisposable {}
  [Partial] interface IServiceScopeFactory { IServiceScope CreateScope(); }
  static class ServiceCollectionServiceExtensions { ${lifetimes} ${chaining('IServiceCollection', 'AddSingleton AddScoped AddTransient')} }
  static class ServiceCollectionContainerBuilderExtensions { static ServiceProvider BuildServiceProvider(this IServiceCollection s, params object[] a); }
  static class ServiceProviderKeyedServiceExtensions { ${each('GetKeyedService GetRequiredKeyedService', (name) => `static T ${name}<T>(this IServiceProvider p, object key);`)}
    static IEnumerable<T> GetKeyedServices<T>(this IServiceProvider p, object key); }
  static class ServiceProviderServiceExtensions { ${each('GetService GetRequiredService', (name) => `static T ${name}<T>(this IServiceProvider p);`)}
    static IEnumerable<T> GetServices<T>(this IServiceProvider p); static IServiceScope CreateScope(this IServiceProvider p);
    ${each('IServiceProvider IServiceScopeFactory', (type) => `static AsyncServiceScope CreateAsyncScope(this ${type} p);`)} } }
namespace Microsoft.Extensions.Hosting { [Partial] interface IHostEnvironment {} [Partial] interface IHost : IDisposable { IServiceProvider Services { get; } }
  [Partial] interface IHostApplicationBuilder { IServiceCollection Services { get; } IConfiguration Configuration { get; } IHostEnvironment Environment { get; } }
  [Partial] sealed class HostApplicationBuilder : IHostApplicationBuilder { IHost Build(); } [Partial] interface IHostBuilder { IHost Build(); }
  [Partial] static class Host { ${giving('static HostApplicationBuilder', 'CreateApplicationBuilder')} ${giving('static IHostBuilder', 'CreateDefaultBuilder')} } }
namespace Microsoft.AspNetCore.Hosting { [Partial] interface IWebHostEnvironment : IHostEnvironment {} }
namespace Microsoft.AspNetCore.Routing { [Partial] interface IEndpointRouteBuilder {} [Partial] sealed class RouteGroupBuilder : IEndpointRouteBuilder {} }
namespace Microsoft.AspNetCore.Builder { [Partial] interface IApplicationBuilder { IServiceProvider ApplicationServices { get; } }
  [Partial] sealed class WebApplicationBuilder : IHostApplicationBuilder { IWebHostEnvironment Environment; WebApplication Build(); }
  [Partial] sealed class WebApplication : IHost, IApplicationBuilder, IEndpointRouteBuilder { IServiceProvider Services; IConfiguration Configuration; IWebHostEnvironment Environment;
    static WebApplicationBuilder CreateBuilder(params object[] a); }
  static class EndpointRouteBuilderExtensions { static RouteGroupBuilder MapGroup(this IEndpointRouteBuilder b, string prefix); } }`;

const requests = `namespace System.Security.Claims { [Partial] class Claim { string Type, Value; }
  [Partial] class ClaimsPrincipal { IEnumerable<Claim> Claims; ${giving('Claim', 'FindFirst')} } }
namespace Microsoft.AspNetCore.Http { [Partial] class HttpRequest { HttpContext HttpContext; } [Partial] class HttpResponse { HttpContext HttpContext; }
  [Partial] class HttpContext { HttpRequest Request; HttpResponse Response; ClaimsPrincipal User; IServiceProvider RequestServices; }
  [Partial] interface IHttpContextAccessor { HttpContext HttpContext { get; } } }
namespace Microsoft.AspNetCore.Mvc { [Partial] interface IUrlHelper {} [Partial] class ControllerBase { ${REQUEST} } [Partial] class Controller : ControllerBase, IDisposable {}
  ${each('Route Area ApiController ActionName NonAction NonController AcceptVerbs HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead HttpOptions', (name) => `[Partial] class ${name}Attribute {}`)} }
namespace Microsoft.AspNetCore.Mvc.ModelBinding { [Partial] class ModelStateDictionary {} }
namespace Microsoft.AspNetCore.Mvc.RazorPages { [Partial] class PageModel { ${REQUEST} } }
namespace Microsoft.AspNetCore.Mvc.Testing { [Partial] class WebApplicationFactory<T> { IServiceProvider Services; System.Net.Http.HttpClient CreateClient(params object[] options); } }
namespace Microsoft.AspNetCore.SignalR { [Partial] class HubCallerContext { ClaimsPrincipal User; } [Partial] class Hub : IDisposable { HubCallerContext Context; } [Partial] class Hub<T> : Hub {} }
namespace Microsoft.AspNetCore.Identity { [Partial] class IdentityResult {}
  [Partial] class UserManager<T> : IDisposable { IQueryable<T> Users; ${giving('Task<T>', 'FindByIdAsync FindByNameAsync FindByEmailAsync GetUserAsync')}
    ${giving('Task<IdentityResult>', 'CreateAsync UpdateAsync DeleteAsync AddToRoleAsync AddToRolesAsync')} ${giving('Task<IList<string>>', 'GetRolesAsync')} } }`;

export const aspNet = `using System; using System.Linq; using System.Collections.Generic; using System.Security.Claims; using System.Threading.Tasks;
using Microsoft.AspNetCore.Hosting; using Microsoft.AspNetCore.Http; using Microsoft.AspNetCore.Mvc.ModelBinding; using Microsoft.AspNetCore.Routing;
using Microsoft.Extensions.Configuration; using Microsoft.Extensions.DependencyInjection; using Microsoft.Extensions.Hosting;
${hosting}
${requests}`;
