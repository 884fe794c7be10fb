import { describe, expect, it } from 'vitest';
import { callsOf, linkFiles } from '../support/link.ts';
import { check, sitesOf } from './support.ts';

describe('HTTP clients', () => {
  it("reads Node's clients", () =>
    check({
      'urls.js': `(function () {
        var util = require('util');
        var domain = '';
        process.argv.forEach(function (value) { domain = '.' + value.split('=')[1]; });
        module.exports = { carts: util.format('http://carts%s/carts', domain) };
      }());`,
      'helpers.js': `(function () {
        var request = require('request');
        var helpers = {};
        helpers.relay = function (url, res) { request.get(url, function () {}); };
        module.exports = helpers;
      }());`,
      'a.js': `var request = require('request'), urls = require('./urls'), helpers = require('./helpers');
        const http = require('http'), needle = require('needle'), undici = require('undici');
        const api = require('request-promise').defaults({ baseUrl: 'http://users/v1' });
        function run(id, res) {
          request(urls.carts + '/' + id + '/items', function () {}); // @requests GET /carts/{}/items
          var options = { uri: urls.carts + '/' + id, method: 'DELETE' };
          request(options, function () {}); // @requests DELETE /carts/{}
          request.post({ url: 'http://a/orders' }).on('error', run); // @requests POST /orders
          request.del('http://a/orders/1'); // @requests DELETE /orders/1
          helpers.relay(urls.carts, res); // @requests GET /carts
          api('/me'); // @requests GET /v1/me
          api.put({ uri: '/me' }); // @requests PUT /v1/me
          request.jar();
          http.get('http://a/health', run); // @requests GET /health
          http.request({ hostname: 'api.example.com', path: '/x', method: 'POST' }, run); // @requests POST api.example.com/x
          http.createServer(run);
          needle('put', 'http://a/n'); // @requests PUT /n
          undici.request('http://a/u', { method: 'POST' }); // @requests POST /u
          new undici.Pool('http://a').request({ path: '/p', method: 'GET' }); // @requests GET /p
        }`,
    }));

  it("reads a page's clients, and k6", () =>
    check({
      'jq.js': `$.ajax({ url: 'cart', type: 'DELETE' }); // @requests DELETE /cart
        $.getJSON('/tags', {}, function () {}); // @requests GET /tags
        jQuery.post('/cart', { url: 'x' }); // @requests POST /cart
        Ext.Ajax.request({ url: '/cart' }); // @requests ?
        $('li').get(0);`,
      'ng.js': `angular.module('a').controller('C', ['$http', function ($http, $resource, $stateParams) {
          $http.get('api/owners/' + $stateParams.id); // @requests GET /api/owners/{}
          $http({ method: 'PUT', url: '/api/pets' }); // @requests PUT /api/pets
          $resource('/api/vets/:id', {}, { update: { method: 'PUT' } }); // @requests GET /api/vets/{}, PUT /api/vets/{}
        }]);`,
      'amplify.js': `import { API } from 'aws-amplify';
        import { post } from 'aws-amplify/api';
        API.del('notes', '/notes/1'); // @requests DELETE /notes/1
        post({ apiName: 'notes', path: '/notes' }); // @requests POST /notes
        API.graphql({});`,
      'vue.js': `import Vue from 'vue';
        Vue.http.post(location.protocol + '//' + location.host + '/login'); // @requests POST /login`,
      'store.js': `import { createApi, fetchBaseQuery } from '@reduxjs/toolkit/query/react';
        const plain = fetchBaseQuery({ baseUrl: '/v1/' });
        export const api = createApi({ baseQuery: (...all) => plain(...all), endpoints: () => ({}) });`,
      'carts.js': `import { api } from './store.js';
        import { createApi, fetchBaseQuery } from '@reduxjs/toolkit/query';
        api.injectEndpoints({ endpoints: (build) => ({
          cart: build.query({ query: (id) => 'carts/' + id }), // @requests GET /v1/carts/{}
          pay: build.mutation({ query(body) { return { url: '/pay', method: 'POST', body }; } }), // @requests POST /v1/pay
          graph: build.query({ query: () => ({ document: 'a' }) }),
        }) });
        createApi({ baseQuery: fetchBaseQuery({ baseUrl: '/v2' }), endpoints: (build) => ({
          tags: build.query({ query: () => 'tags' }), // @requests GET /v2/tags
        }) });`,
      'swr.js': `import useSWRInfinite from 'swr/infinite';
        useSWRInfinite((page, last) => (last ? null : \`/api/notes?page=\${page}\`)); // @requests GET /api/notes`,
      'load.js': `import http from 'k6/http';
        const base = __ENV.URL || 'http://proxy:8080';
        http.del(\`\${base}/api/cart\`); // @requests DELETE /api/cart
        http.batch([['POST', base + '/a'], base + '/b']); // @requests POST /a, GET /b`,
      'unread.js': `export function load(context, cache) {
          context.apiClient.post('/orders', {}); // @requests ?
          context.http.get(context.url); // @requests ?
          cache.get('/orders');
        }`,
    }));

  it("reads Python's and Rust's", () =>
    check({
      'locustfile.py': `from locust import HttpUser, task
def index(l):
    l.client.get("/product/" + l.pick())  # @requests GET /product/{}
class User(HttpUser):
    host = "http://shop/v1"
    @task
    def buy(self):
        self.client.post("/cart", {})  # @requests POST /v1/cart
`,
      'low.py': `import http.client, urllib3
urllib3.PoolManager().request("PUT", "http://a/x")  # @requests PUT /x
http.client.HTTPConnection("a", 80).request("GET", "/y")  # @requests GET /y
`,
      'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nawc = "3"\n',
      'src/main.rs': `use std::env;
        async fn quote() {
          let client = awc::Client::new();
          let address: String = format!("{}{}", env::var("QUOTE").unwrap_or_else(|_| "http://quote".to_string()).parse::<String>().expect("bad"), "/getquote");
          client.post(address).send().await; // @requests POST /getquote
        }`,
    }));

  it("reads the JVM's", () =>
    check({
      'A.java': `import feign.RequestLine;
        import java.net.URI;
        import org.apache.http.client.methods.HttpPost;
        import org.springframework.http.RequestEntity;
        import org.springframework.web.client.RestTemplate;
        import jakarta.ws.rs.client.ClientBuilder;
        import io.vertx.ext.web.client.WebClient;
        import io.micronaut.http.annotation.Get;
        import io.micronaut.http.client.annotation.Client;
        interface Users { @RequestLine("GET /users/{id}") String one(String id); } // @requests GET /users/{}
        @Client(id = "pets", path = "/pets") interface Pets { @Get("/{id}") String one(String id); } // @requests GET /pets/{}
        class Host {
          private final String name;
          Host(String name) { this.name = name; }
          public String toString() { return name; }
        }
        class A {
          RestTemplate template;
          void send(URI uri) {
            RequestEntity<String> request = RequestEntity.post(uri).accept(null).body("");
            template.exchange(request, String.class);
          }
          void run(WebClient vertx) {
            send(URI.create("http://" + new Host("payment").toString() + "/pay")); // @requests POST /pay
            new HttpPost("http://a/apache"); // @requests POST /apache
            ClientBuilder.newClient().target("http://a").path("rs").request().get(); // @requests GET /rs
            var plain = (java.net.HttpURLConnection) new java.net.URL("http://a/plain").openConnection(); // @requests PUT /plain
            plain.setRequestMethod("PUT");
            vertx.put(80, "a", "/vertx"); // @requests PUT /vertx
          }
        }`,
      'K.kt': `import io.ktor.client.HttpClient
import io.ktor.client.request.*
import io.ktor.client.plugins.defaultRequest
class K(private val given: HttpClient) {
  private val own = HttpClient { defaultRequest { url("http://a/v1/") } }
  suspend fun run(id: Int) {
    given.get("http://a/items/$id") // @requests GET /items/{}
    own.post("orders") { setBody(id) } // @requests POST /v1/orders
    given.delete { url("http://a/all") } // @requests DELETE /all
  }
}`,
    }));

  it("reads .NET's, with the base that each is registered with", () =>
    check({
      'A.cs': `using System; using System.Net.Http; using Refit; using RestSharp;
        interface IUsers { [Get("/users/{id}")] string One(int id); } // @requests GET /v2/users/{}
        static class Urls { public static string CombineUri(params string[] parts) { var uri = ""; foreach (var part in parts) uri += "/" + part; return uri; } }
        interface ISender { void Get(string uri); }
        class Sender(HttpClient http) : ISender { public void Get(string uri) { http.GetAsync(uri); } }
        class Catalog(HttpClient http, IHttpClientFactory factory, ISender sender) {
          void Run() {
            http.GetAsync("items"); // @requests GET /api/items
            new HttpRequestMessage(HttpMethod.Put, "items"); // @requests PUT /api/items
            factory.CreateClient("pay").PostAsync("charge", null); // @requests POST pay.example.com/charge
            sender.Get(Urls.CombineUri("http://a", "behind")); // @requests GET /behind
            new RestClient("http://a/r").ExecuteAsync(new RestRequest("x/{id}", Method.Put)); // @requests PUT /r/x/{}
          }
          static void Add(IServiceCollection services) {
            services.AddHttpClient<Catalog>(o => o.BaseAddress = new("https+http://catalog/api/"));
            services.AddHttpClient("pay", o => { o.BaseAddress = new Uri("https://pay.example.com"); });
            services.AddRefitClient<IUsers>().ConfigureHttpClient(c => c.BaseAddress = new Uri("http://users/v2"));
          }
        }`,
    }));

  it('lists libcurl, and reads a wrapper behind an interface', () =>
    check({
      'a.cpp': `#include <curl/curl.h>
        #include <string>
        void post(const std::string& path) {
          CURL* curl = curl_easy_init();
          std::string url = "http://a" + path;
          curl_easy_setopt(curl, CURLOPT_URL, url.c_str()); // @requests ?
          curl_easy_setopt(curl, CURLOPT_POSTFIELDS, "");
        }
        void run() { post("/orders"); }`,
      'go.mod': 'module a\n',
      'a.go': `package a
import "net/http"
type Getter interface { Fetch(path string) }
type client struct{ base string }
func (c *client) Fetch(path string) { http.Get(c.base + path) }
func Run(g Getter) { g.Fetch("/go") } // @requests GET /go
`,
      'a.ts': `interface Http { load(path: string): unknown }
        export class Real implements Http { load(path: string) { return fetch(path); } }
        export const run = (http: Http) => http.load('/ts'); // @requests GET /ts`,
    }));

  it('reads clients that are generated from OpenAPI', () =>
    check({
      'Kiota.cs': `using Microsoft.Kiota.Abstractions;
        class ItemBuilder : BaseRequestBuilder {
          public ItemBuilder(IRequestAdapter adapter) : base(adapter, "{+baseurl}/todos/{id}{?fields*}", null) {}
          public void GetAsync() {}
          public void DeleteAsync() {}
        }`,
      'Use.cs': `class Todos { public ItemBuilder this[int id] { get { return null; } } }
        class Use { void Run(Todos todos) { todos[1].GetAsync(); } } // @requests GET /todos/{}`,
      'NSwag.cs': `class Client {
          string _baseUrl;
          void Update(int id) {
            using (var request_ = new System.Net.Http.HttpRequestMessage()) { // @requests PUT /api/lists/{}/items
              request_.Method = new System.Net.Http.HttpMethod("PUT");
              var urlBuilder_ = new System.Text.StringBuilder();
              if (!string.IsNullOrEmpty(_baseUrl)) urlBuilder_.Append(_baseUrl);
              urlBuilder_.Append("api/lists/");
              urlBuilder_.Append(System.Uri.EscapeDataString(ConvertToString(id)));
              urlBuilder_.Append("/items");
              urlBuilder_.Append('?');
              urlBuilder_.Append(System.Uri.EscapeDataString("q")).Append('=');
            }
          }
        }`,
      'nswag.ts': `export class Client {
          private http: { fetch(url: RequestInfo, init?: RequestInit): Promise<Response> };
          private baseUrl: string;
          constructor(baseUrl?: string, http?: { fetch(url: RequestInfo, init?: RequestInit): Promise<Response> }) {
            this.http = http ? http : window as any;
            this.baseUrl = baseUrl ?? '';
          }
          remove(id: number, q: string) { // @requests DELETE /api/lists/{}
            let url_ = this.baseUrl + '/api/lists/{id}?';
            url_ = url_.replace('{id}', encodeURIComponent('' + id));
            url_ += 'q=' + encodeURIComponent('' + q) + '&';
            url_ = url_.replace(/[?&]$/, '');
            let options_: RequestInit = { method: 'DELETE' };
            return this.http.fetch(url_, options_);
          }
        }`,
      'axios.ts': `import axios from 'axios';
        export const PetApiAxiosParamCreator = function () {
          return {
            deletePet: async (id: number, options = {}) => { // @requests DELETE /pet/{}
              const localVarPath = \`/pet/{petId}\`.replace(\`{\${'petId'}}\`, encodeURIComponent(String(id)));
              const localVarRequestOptions = { method: 'DELETE', ...options };
              return { url: localVarPath, options: localVarRequestOptions };
            },
          };
        };
        export const version = axios.VERSION;`,
      'PetApi.java': `import okhttp3.Call;
        class PetApi {
          Call addCall(ApiClient client, long id) { // @requests POST /pet/{}/image
            String localVarPath = "/pet/{id}/image".replace("{" + "id" + "}", client.escape(id));
            return client.buildCall(null, localVarPath, "POST");
          }
        }`,
      'pet_api.py': `import urllib3
class PetApi:
    def _get_serialize(self):
        return self.api_client.param_serialize(method='GET', resource_path='/pet/{petId}')  # @requests GET /pet/{}
`,
      'go.mod': 'module a\n',
      'api.go': `package a
import ("net/http"; "strings")
func (a *Service) GetExecute(id string) { // @requests GET /store/{}
  var localVarHTTPMethod = http.MethodGet
  localVarPath := a.base() + "/store/{id}"
  localVarPath = strings.Replace(localVarPath, "{"+"id"+"}", id, -1)
  a.client.prepareRequest(localVarPath, localVarHTTPMethod)
}
`,
    }));
});

it("reads NSwag's Angular client, openapi-generator's for fetch and C#, Kiota's for TypeScript, and Ktor's URL blocks", () =>
  check({
    'nswag.ts': `import { HttpClient } from '@angular/common/http';
      export class Client { constructor(private http: HttpClient, private baseUrl?: string) {}
        add(id) { // @requests POST /lists/{}
          let url_ = this.baseUrl + "/lists/{id}";
          url_ = url_.replace("{id}", encodeURIComponent("" + id));
          url_ = url_.replace(/[?&]$/, "");
          return this.http.request("post", url_, {}); } }`,
    'fetch.ts': `// https://openapi-generator.tech
      export class StoreApi extends BaseAPI {
        async getRaw(p) { // @requests GET /store/{}
          let urlPath = '/store/{id}';
          urlPath = urlPath.replace('{id}', p.id);
          return this.request({ path: urlPath, method: 'GET' }); } }`,
    'Api.cs': `using System.Net.Http;
      class Api { void Get(object localVarRequestOptions) {
        this.Client.Get<Pet>("/pet/{id}", localVarRequestOptions, this.Configuration); } } // @requests GET /pet/{}`,
    'kiota/posts.ts': `import { apiClientProxifier } from '@microsoft/kiota-abstractions';
      export interface Posts { get(): unknown }
      export const template = '{+baseurl}/posts{?title*}';
      export function createClient(adapter) { return apiClientProxifier<{ posts: Posts }>(adapter); }`,
    'kiota/use.ts': `import { createClient } from './posts';
      createClient(null).posts.get(); // @requests GET /posts`,
    'K.kt': `import io.ktor.client.HttpClient
      suspend fun run(client: HttpClient) {
        client.get("http://shop") { url { appendPathSegments("api", "carts") } } // @requests GET /api/carts
        client.post { url { host = "shop"; path("api/orders") } } // @requests POST /api/orders
      }`,
  }));

describe('requests outside plain source', () => {
  const page = `<html><div id="cart"></div>
    <!-- <script>fetch('/commented')</script> -->
    <script src="/js/jquery.js"></script>
    <script type="text/template">fetch('/markup')</script>
    <script>const base = '/api', user = {{ user|tojson }};</script>
    <SCRIPT type="text/javascript">
      function load(id) { // it's here
        $.ajax({ url: base + '/carts/' + id, type: 'DELETE' }); // @requests DELETE /api/carts/{}
      }
      {% if user %}
      fetch("/orders/{{ order["id"] }}/lines"); // @requests GET /orders/{}/lines
      fetch('{% url 'pay' %}'); // @requests ?
      {% endif %}
    </SCRIPT></html>`;

  it("reads a page's inline scripts, around a template's placeholders", () => check({ 'public/cart.html': page }));

  it('gives such a page one node, and keeps its names to itself', async () => {
    const { graph } = await linkFiles({ 'cart.html': page, 'other.js': 'load(1);' });
    const own = graph.nodes.filter(
      ({ label, properties }) => label !== 'UnresolvedRef' && properties.file === 'cart.html',
    );
    expect(own.filter(({ label }) => label === 'Module').map(({ key }) => key)).toEqual(['cart.html']);
    expect(own.map(({ properties }) => properties.name)).toEqual(expect.arrayContaining(['cart', 'load']));
    expect(callsOf(graph).find(({ site }) => site === 'other.js:1').target).toBe('unresolved');
  });

  it("reads Artillery's scripts", async () => {
    const sites = await check({
      'load/shop.yml': `config:
  target: '{{ $env.SHOP_URL }}/v1'
before:
  flow:
    - post: { url: /login } # @requests POST /v1/login
scenarios:
  - name: buy
    flow:
      - log: start
      - loop:
          - get:
              url: '/items/{{ $loopElement }}?full=1' # @requests GET /v1/items/{}
          - parallel:
              - delete: { url: 'https://example.com/cart' } # @requests DELETE example.com/cart
      - get: { url: '{{ next }}' } # @requests ?`,
      'load/bare.yaml': 'scenarios:\n  - flow:\n      - get:\n          url: /home # @requests GET /home',
      'other.yaml': 'get:\n  url: /no',
    });
    expect(sites.find(({ path }) => path === '/v1/login')).toMatchObject({ address: '${SHOP_URL}', test: false });
  });

  it("counts the requests of a tool's configuration as a test's", async () => {
    const sites = await sitesOf({ 'vite.config.ts': "fetch('/a');", 'src/api.config.ts': "fetch('/b');" });
    expect(Object.fromEntries(sites.map(({ path, test }) => [path, test]))).toEqual({ '/a': true, '/b': false });
  });

  it("lists an operation of openapi-generator's Node clients once", async () => {
    const sites = await sitesOf({
      'package.json': '{"dependencies":{"request":"2","axios":"1"}}',
      'node.ts': `import localVarRequest from 'request';
        let defaultBasePath = 'http://localhost:8080';
        export class CartsApi {
          protected _basePath = defaultBasePath;
          constructor(basePath?: string) { if (basePath) this.basePath = basePath; }
          set basePath(basePath: string) { this._basePath = basePath; }
          get basePath() { return this._basePath; }
          public async getCart(id: string) {
            const localVarPath = this.basePath + '/carts/{id}'.replace('{' + 'id' + '}', encodeURIComponent(String(id)));
            let localVarRequestOptions: localVarRequest.Options = { method: 'GET', uri: localVarPath, json: true };
            return Promise.resolve().then(() => new Promise((resolve) => {
              localVarRequest(localVarRequestOptions, (error, response, body) => resolve(body));
            }));
          }
        }`,
      'use.ts': `import { CartsApi } from './node.ts';
        export const show = (id: string) => new CartsApi().getCart(id);
        export const mine = () => new CartsApi().getCart('me');`,
    });
    expect(sites.map(({ method, address, path }) => `${method} ${address}${path}`)).toEqual([
      'GET http://localhost:8080/carts/{}',
    ]);
  });
});
