import { expect, test } from 'vitest';
import { check } from './support.ts';

const handlers = (sites) =>
  Object.fromEntries(sites.map(({ method, path, symbol }) => [`${method} ${path}`, symbol.split('.').at(-1)]));

test('Ktor follows blocks through the functions that extend them', () =>
  check({
    'App.kt': `import io.ktor.server.application.*
      import io.ktor.server.routing.*
      import io.ktor.resources.*
      import io.ktor.http.HttpMethod
      @Resource("/articles") class Articles { @Resource("{id}") class One(val parent: Articles, val id: Int) }
      class Order
      fun Application.module() {
        routing {
          get("/health") { get("/inner") { } } // @serves GET /health
          route("/api") { authenticate("jwt") { orders() } }
          get<Articles.One> { } // @serves GET /articles/{}
          route("/raw", HttpMethod.Put) { handle { } } // @serves PUT /raw
        }
      }
      fun Route.orders() = route("orders") {
        get { } // @serves GET /api/orders
        post<Order> { } // @serves POST /api/orders
        delete("{id}") { } // @serves DELETE /api/orders/{}
      }
      fun other(client: Any) { with(client) { get("/no") { } } }`,
  }));

test("Spring's functional routes, in Kotlin and with predicates", async () => {
  const sites = await check({
    'Routes.kt': `import org.springframework.web.reactive.function.server.*
      class Talks { fun all(r: ServerRequest) = 1
        fun one(r: ServerRequest) = 1 }
      class Routes(val talks: Talks) {
        fun api(): RouterFunction<ServerResponse> = coRouter {
          (accept(JSON) and "/api").nest {
            "/talks".nest {
              GET("", talks::all) // @serves GET /api/talks
              GET("/{id}", accept(JSON), talks::one) // @serves GET /api/talks/{}
            }
            POST("/ping") { ok() } // @serves POST /api/ping
          }
        }
      }`,
    'Plain.java': `import static org.springframework.web.reactive.function.server.RequestPredicates.*;
      import static org.springframework.web.reactive.function.server.RouterFunctions.*;
      import org.springframework.web.reactive.function.server.RouterFunction;
      class Plain {
        Object list(Object r) { return r; }
        RouterFunction routes() {
          return nest(path("/v1"),
            route(GET("/posts").and(accept(JSON)), this::list) // @serves GET /v1/posts
              .andRoute(POST("/posts"), this::list)); // @serves POST /v1/posts
        }
      }`,
  });
  expect(handlers(sites)).toMatchObject({
    'GET /api/talks': 'all',
    'GET /api/talks/{}': 'one',
    'GET /v1/posts': 'list',
  });
});

test('Spring Data REST serves a repository, less what a controller declares', () =>
  check({
    'pom.xml':
      '<project><dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-data-rest</artifactId></dependency></dependencies></project>',
    'src/main/java/Cities.java': `import org.springframework.data.repository.CrudRepository;
      import org.springframework.data.rest.core.annotation.*;
      public interface Cities extends CrudRepository<City, Long> { // @serves GET /cities, GET /cities/{}, PUT /cities/{}, PATCH /cities/{}
        @RestResource(path = "named") City findByName(String name); // @serves GET /cities/search/named
        @RestResource(exported = false) void deleteById(Long id);
      }
      @RepositoryRestResource(exported = false) interface Hidden extends CrudRepository<Secret, Long> {}`,
    'src/main/java/Own.java': `import org.springframework.web.bind.annotation.*;
      @RestController class Own { @PostMapping("/cities") void add() {} } // @serves POST /cities`,
  }));

test("a Spring controller's generated interface has the operations of the build's OpenAPI document", () =>
  check({
    'shop/pom.xml': '<project><inputSpec>${project.basedir}/spec/shop.yml</inputSpec></project>',
    'shop/spec/shop.yml': `openapi: 3.0.1\r\npaths:\r\n  /owners/{id}:\r\n    get: {operationId: get-owner}\r\n    delete: {operationId: dropOwner}\r\n`,
    'other/spec/shop.yml': 'openapi: 3.0.1\npaths: {/else: {get: {operationId: getOwner}}}\n',
    'shop/src/main/java/Owners.java': `import org.springframework.web.bind.annotation.*;
      import shop.api.OwnersApi;
      import shop.api.PetsApi;
      @RestController @RequestMapping("/api") class Owners implements OwnersApi {
        public String getOwner(int id) { return ""; } // @serves GET /api/owners/{}
        @DeleteMapping("/own") public void dropOwner(int id) {} // @serves DELETE /api/own
        public void helper() {}
      }
      @RestController class Pets implements PetsApi { // @serves * /{}
        public void listPets() {}
      }
      @RestController class Plain { public void getOwner() {} }`,
  }));

test("MockMvc's paths lie below the context path", () =>
  check({
    'src/main/resources/application.properties': 'server.servlet.context-path=/clinic/\n',
    'src/test/java/OwnersTest.java': `import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
      class OwnersTest {
        void bare() { get("/owners"); } // @requests GET /clinic/owners
        void stated() { get("/clinic/owners").contextPath("/clinic"); } // @requests GET /clinic/owners
      }`,
  }));

test("ASP.NET's conventional routes and Razor Pages", () =>
  check({
    'Web.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
    'Program.cs': `using Microsoft.AspNetCore.Builder;
      var app = WebApplication.CreateBuilder(args).Build();
      app.MapControllerRoute(name: "blog", pattern: "blog/{slug}", defaults: new { controller = "Home", action = "Post" });
      app.MapControllerRoute("areas", "{area:exists}/{controller}/{action:slugify}");
      app.MapDefaultControllerRoute();`,
    'Controllers.cs': `using Microsoft.AspNetCore.Mvc;
      public class HomeController : Controller {
        public void Index() {} // @serves * /, * /Home, * /Home/Index, * /Home/Index/{}
        [HttpPost] public void Post() {} // @serves POST /blog/{}, POST /Home/Post, POST /Home/Post/{}
        [NonAction] public void Helper() {}
        private void Hidden() {}
      }
      [Area("Admin")] public class UsersController : Controller {
        [HttpGet] public void ListAll() {} // @serves GET /Admin/Users/list-all
      }
      [Route("api/[controller]/[action]")] public class ItemsController : Controller {
        public void All() {} // @serves * /api/Items/All
      }`,
    'Pages/Basket/Index.cshtml': '@page "{handler?}"\n@model Shop.BasketModel\n',
    'Pages/Basket/Index.cshtml.cs': `using Microsoft.AspNetCore.Mvc.RazorPages;
      public class BasketModel : PageModel {
        public void OnGet() {} // @serves GET /Basket, GET /Basket/Index
        public void OnPostUpdateAsync() {} // @serves POST /Basket/Update, POST /Basket/Index/Update
      }`,
    'Pages/_Layout.cshtml': '<html></html>',
  }));

test('httprouter, hapi and aiohttp', () =>
  check({
    'main.go': `package main
import "github.com/julienschmidt/httprouter"
func show() {}
func main() {
  router := httprouter.New()
  router.GET("/books/:id", show) // @serves GET /books/{}
  router.HandlerFunc("POST", "/books", show) // @serves POST /books
}`,
    'server.js': `const Hapi = require('@hapi/hapi');
      const server = Hapi.server({});
      server.route([{ method: ['GET', 'PUT'], path: '/a/{id}', handler() {} }]); // @serves GET /a/{}, PUT /a/{}
      exports.register = (inner) => inner.route({ method: 'POST', path: '/b', options: { handler() {} } }); // @serves POST /b`,
    'app.py': `from aiohttp import web
routes = web.RouteTableDef()
@routes.get("/users/{id}") # @serves GET /admin/users/{}
async def user(request): pass
class Items(web.View):
    async def post(self): pass
admin = web.Application()
admin.add_routes(routes)
admin.add_routes([web.put("/users", user)]) # @serves PUT /admin/users
app = web.Application()
app.router.add_get("/", user) # @serves GET /
app.router.add_view("/items", Items) # @serves POST /items
app.get("db")
app.add_subapp("/admin", admin)`,
  }));

test("a listener of Node's own server has the routes that it tests for", () =>
  check({
    'server.js': `const http = require('http');
      http.createServer((req, res) => {
        const { pathname } = new URL(req.url, 'http://localhost');
        if (req.method === 'GET' && req.url === '/health') return res.end(); // @serves GET /health
        if (pathname === '/orders') {
          if (req.method === 'POST') { res.end(); } // @serves POST /orders
        }
        if (req.method === 'OPTIONS') res.end();
      });
      function other(link) { if (link.url === '/no') link.open(); }`,
  }));
