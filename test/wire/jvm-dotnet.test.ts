import { expect, test } from 'vitest';
import { check, matchRepositories } from './support.ts';

test('Spring in Kotlin: controllers, constants, clients and MockMvc', () =>
  check({
    'app/Paths.java': 'package app; class Paths { static final String OWNERS = "/owners"; }',
    'app/Owners.kt': `package app
      import org.springframework.web.bind.annotation.*
      import org.springframework.web.client.RestTemplate
      const val API = "/api"
      @RestController @RequestMapping(API + Paths.OWNERS)
      class Owners(private val rest: RestTemplate) {
        @GetMapping("/{id}") fun one(id: Int) = 1 // @serves GET /api/owners/{}
        @RequestMapping(value = ["/a", "/b"], method = [RequestMethod.PUT])
        fun both() {} // @serves PUT /api/owners/a, PUT /api/owners/b
        fun pets(id: Int) = rest.getForObject<String>("http://pets$API/pets/$id") // @requests GET /api/pets/{}
      }`,
    'app/OwnersTest.kt': `package app
      import org.springframework.test.web.servlet.MockMvc
      import org.springframework.test.web.servlet.get
      class OwnersTest(val mvc: MockMvc) {
        fun one() { mvc.get("/api/owners/1") { } } // @requests GET /api/owners/1
      }`,
  }));

test('Retrofit takes its base from the builder that creates the interface', () =>
  check({
    'app/Api.kt': `package app
      import retrofit2.Retrofit
      import retrofit2.http.*
      interface Users {
        @GET("users/{id}") suspend fun one(@Path("id") id: Int): String // @requests GET /v2/users/{}
        @POST("/login") fun login() // @requests POST /login
        @HTTP(method = "DELETE", path = "users") fun clear() // @requests DELETE /v2/users
        @GET fun any(@Url url: String) // @requests ?
      }
      val users = Retrofit.Builder().baseUrl("http://localhost:8080/v2/").build().create(Users::class.java)`,
    'app/Maps.java': `package app; import retrofit2.Retrofit; import retrofit2.http.GET;
      interface Maps {
        @GET("tiles") Object tiles(); // @requests GET maps.example.com/tiles
        static Maps make() { return new Retrofit.Builder().baseUrl("https://maps.example.com/").build().create(Maps.class); }
      }`,
  }));

const CONTROLLERS = `using Microsoft.AspNetCore.Mvc;
  [ApiController, Route("api/[controller]")] public abstract class Api : ControllerBase {}
  public class OrdersController : Api {
    [HttpGet] public void All() {} // @serves GET /api/Orders
    [HttpGet("{id:int}")] [HttpHead("{id}")] public void One(int id) {} // @serves GET /api/Orders/{}, HEAD /api/Orders/{}
    [HttpPost, Route("[action]")] public void CancelAsync() {} // @serves POST /api/Orders/Cancel
    [HttpGet("~/ping")] public void Ping() {} // @serves GET /ping
    [NonAction, HttpGet("no")] public void No() {}
  }
  public class HomeController : Controller { [HttpPost] public void ByConvention() {} }`;

test('ASP.NET: controllers, minimal APIs and groups', () =>
  check({
    'Orders.cs': CONTROLLERS,
    'Program.cs': `var builder = WebApplication.CreateBuilder(args);
      var app = builder.Build();
      app.MapGet("/health", () => "ok"); // @serves GET /health
      var todos = app.MapGroup("/todos").RequireAuthorization();
      todos.MapPut("/{id}", (int id) => id); // @serves PUT /todos/{}
      app.MapGroup("/v1").MapUsers();
      new Atlas().MapGet("/nowhere");
      class Atlas { public void MapGet(string key) {} }`,
    'Users.cs': `static class Users {
        public static void MapUsers(this RouteGroupBuilder group) {
          group.MapDelete("/users/{id}", Remove); // @serves DELETE /v1/users/{}
        }
        static void Remove(int id) {}
      }`,
  }));

const CLIENT = `using System.Net.Http.Json;
  class Shop(HttpClient http, IHttpClientFactory factory) {
    const string Orders = "api/orders";
    async Task Ask(int id, Dictionary<string, string> cache) {
      await http.GetFromJsonAsync<string>($"{Orders}/{id}"); // @requests GET /api/orders/{}
      await factory.CreateClient("shop").PostAsJsonAsync("/api/orders/cancel", id); // @requests POST /api/orders/cancel
      var rates = new HttpClient { BaseAddress = new Uri("https://rates.example.com/v1/") };
      await rates.GetStringAsync("latest"); // @requests GET rates.example.com/v1/latest
      var mail = new HttpClient();
      mail.BaseAddress = new Uri("https://mail.example.com");
      await mail.PutAsync("send", null); // @requests PUT mail.example.com/send
      await http.SendAsync(new HttpRequestMessage(HttpMethod.Delete, "api/carts")); // @requests DELETE /api/carts
      await cache.GetAsync("api/none");
    }
  }`;

test('HttpClient, however it is made', () => check({ 'Shop.cs': CLIENT }));

test('ASP.NET routes match in any case', async () => {
  const { matches } = await matchRepositories({ api: { 'Orders.cs': CONTROLLERS }, shop: { 'Shop.cs': CLIENT } });
  const reached = matches.flatMap(({ request, routes }) => routes.map(({ path }) => `${request.path} ${path}`));
  expect(reached.sort()).toEqual(['/api/orders/cancel /api/Orders/Cancel', '/api/orders/{} /api/Orders/{}']);
});
