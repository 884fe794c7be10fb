import { expect, test } from 'vitest';
import { checkReach, wireOf } from './support.ts';

const server = (name, path = '/status') => ({
  'package.json': `{"name":"${name}","dependencies":{"express":"4"}}`,
  Dockerfile: 'FROM node\nCOPY . .\nCMD ["node", "server.js"]',
  'server.js': `const app = require('express')();
    function ${name}(req, res) {} // @handler ${name}
    app.get('${path}', ${name});
    app.listen(80);`,
});
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`${folder}/${file}`, text]));
const deployment = (name, container = '', namespace = 'shop') => `
apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name}-v2, namespace: ${namespace} }
spec:
  template:
    metadata: { labels: { app: ${name} } }
    spec:
      containers: [{ name: main, image: "acme/${name}:1", ${container} }]
---`;
const service = (name, spec, namespace = 'shop') => `
apiVersion: v1
kind: Service
metadata: { name: ${name}, namespace: ${namespace} }
spec: { ${spec} }
---`;
const decided = ({ matches }) => matches.map(({ request, decidedBy }) => `${request.line} ${decidedBy}`).sort();

test("follows Compose's names and variables", async () => {
  const found = await checkReach({
    mono: {
      'compose.yaml': `
services:
  catalog:
    build: ./books
    container_name: shop-catalog
    ports: ["8001:80"]
    networks: { default: { aliases: [library] } }
  inventory: { build: ./parts }
  legacy: { image: acme/legacy }
  web:
    build: ./web
    links: ["inventory:stock"]
    env_file: web.conf
    environment:
      - ITEMS_URL=http://user:hunter2@catalog:80/v1
      - OUTSIDE_URL=https://api.example.com/v1
      - WHOLE_URL=http://inventory/v1/status`,
      'compose.override.yaml': 'services: { web: { environment: ["STOCK_HOST=stock"] } }',
      'compose.test.yaml': 'services: { web: { environment: { ITEMS_URL: "http://inventory/v1" } } }',
      'web.conf': 'FILED_URL=http://library/v1',
      ...under('books', server('books', '/v1/status')),
      ...under('parts', server('parts', '/v1/status')),
      ...under('web', server('web', '/v1/status')),
      'web/calls.js': `const { env } = process;
        fetch((env.ITEMS_URL ?? 'http://inventory/old') + '/status'); // @reaches books
        fetch('http://' + env.STOCK_HOST + '/v1/status'); // @reaches parts
        fetch(env.FILED_URL + '/status'); // @reaches books
        fetch(env.WHOLE_URL); // @reaches parts
        fetch('http://shop-catalog/v1/status'); // @reaches books
        fetch('http://localhost:8001/v1/status'); // @reaches books
        fetch(env.OUTSIDE_URL + '/status');
        fetch('http://legacy/v1/status');
        fetch('http://nobody/v1/status');
        fetch('/v1/status'); // @reaches web
        fetch(env.UNSET + '/v1/status'); // @reaches books, parts
        fetch(env.CATALOG_SERVICE_URL + '/v1/status'); // @reaches books`,
    },
  });
  expect(decided(found)).toEqual(expect.arrayContaining(['2 address', '7 address', '11 caller', '12 path', '13 path']));
  expect(found.matches.find(({ request }) => request.line === 2).address).toBe('http://catalog:80/v1');
});

test('follows Kubernetes manifests in another plane, each environment by itself', () =>
  checkReach({
    books: server('books'),
    parts: server('parts'),
    mock: server('mock'),
    web: {
      ...server('web', '/'),
      'calls.js': `const { env } = process;
        fetch(env.A_URL + '/status'); // @reaches books
        fetch(env.B_URL + '/status'); // @reaches parts
        fetch('http://' + env.MAP_C_HOST + '/status'); // @reaches books
        fetch('http://catalog.shop/status'); // @reaches books
        fetch('http://catalog/status'); // @reaches books
        fetch('http://payments/status');
        fetch('http://mock/status'); // @reaches mock
        fetch('http://catalog.com/status');`,
    },
    ops: {
      'envs/prod/apps.yaml': [
        deployment('books'),
        deployment('parts'),
        deployment(
          'web',
          `envFrom: [{ prefix: MAP_, configMapRef: { name: urls } }], env: [
            { name: A_URL, valueFrom: { configMapKeyRef: { name: urls, key: url } } },
            { name: B_HOST, value: stock }, { name: B_URL, value: "http://$(B_HOST):80" }]`,
        ),
      ].join(''),
      'envs/prod/services.yaml': `${service('catalog', 'selector: { app: books }')}${service('stock', 'selector: { app: parts }')}
${service('payments', 'type: ExternalName, externalName: api.example.com')}
apiVersion: v1
kind: ConfigMap
metadata: { name: urls, namespace: shop }
data: { url: "http://catalog.shop.svc.cluster.local", C_HOST: catalog }`,
      'envs/dev/apps.yaml': deployment('mock') + service('catalog', 'selector: { app: mock }'),
    },
  }));

test('a test client stays in its service', () =>
  checkReach({
    mono: {
      ...under('a', server('a', '/:any')),
      ...under('b', server('b')),
      'a/a.test.js': `const request = require('supertest');
        request(app).get('/status'); // @reaches a`,
    },
  }));

test("keeps the variables of Aspire's app host, of Helm's values and of a generator", async () => {
  const project = '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>';
  const { workloads } = await wireOf({
    'Host/Host.csproj': project,
    'Api/Api.csproj': project,
    'Web/Web.csproj': project,
    'Host/Program.cs': `var builder = DistributedApplication.CreateBuilder(args);
      var api = builder.AddProject<Projects.Api>("api");
      var endpoint = api.GetEndpoint("http");
      var web = builder.AddProject<Projects.Web>("web").WithEnvironment("Api__Url", endpoint);
      web.WithEnvironment("Topic", "orders");`,
    'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0',
    'chart/values.yaml': 'api: http://api',
    'chart/templates/a.yaml': deployment('a', 'args: ["--api-url={{ .Values.api }}"]'),
    'base/kustomization.yaml':
      'resources: [b.yaml]\nconfigMapGenerator: [{ name: m, literals: [QUEUE=jobs, COLOUR=red] }]',
    'base/b.yaml': deployment('b', 'envFrom: [{ configMapRef: { name: m } }]'),
  });
  expect(Object.fromEntries(workloads.map(({ name, variables }) => [name, variables]))).toEqual({
    web: { Api__Url: 'http://api', Topic: 'orders' },
    'a-v2': { 'api-url': 'http://api' },
    'b-v2': { QUEUE: 'jobs' },
  });
});

test("a client's registration or name gives its host", () =>
  checkReach({
    books: server('books'),
    parts: server('parts'),
    net: {
      'appsettings.json': '{ "Parts": "http://parts" }',
      'A.cs': `using System;
        using System.Net.Http;
        class Books(HttpClient client) { void F() { client.GetAsync("status"); } } // @reaches books
        class Parts(IHttpClientFactory factory) { void F() { factory.CreateClient("p").GetAsync("/status"); } } // @reaches parts
        class Program { void F(WebApplicationBuilder builder) {
          builder.Services.AddHttpClient<Books>(o => o.BaseAddress = new("https+http://books"));
          builder.Services.AddHttpClient("p").ConfigureHttpClient((_, c) => { c.BaseAddress = new Uri(builder.Configuration["Parts"]); });
        } }`,
    },
    jvm: {
      'src/main/java/Books.java': `import org.springframework.cloud.openfeign.FeignClient;
        import org.springframework.web.bind.annotation.GetMapping;
        @FeignClient("BOOKS") interface Books {
          @GetMapping("/status") String status(); // @reaches books
        }`,
    },
  }));

test('a known host reaches a prefix and a catch-all, and an unread proxy leaves it to the path', async () => {
  const { matches } = await checkReach({
    user: {
      'go.mod': 'module user',
      'main.go': `package main
        import ("context"; "github.com/gorilla/mux"; kit "github.com/go-kit/kit/transport/http"; "example.com/breaker")
        func list() {} // @handler list
        func remove() {} // @handler remove
        func routes(ctx context.Context) {
          r := mux.NewRouter()
          r.Methods("GET").PathPrefix("/cards").Handler(kit.NewServer(ctx, breaker.New(3)(list), decode, encode))
          r.Methods("DELETE").PathPrefix("/").Handler(kit.NewServer(remove, decode, encode))
        }`,
    },
    web: {
      ...server('web', '/tags'),
      'compose.yaml': 'services: { edge: { image: kong } }',
      'calls.js': `fetch('http://user' + (zone ? '.' + zone : '') + '/cards'); // @reaches list
        fetch('http://user/cards/1', { method: 'DELETE' }); // @reaches remove
        fetch(base + '/cards/1', { method: 'DELETE' });
        fetch('http://edge/cards'); // @reaches list
        fetch('http://catalogue/tags');`,
    },
  });
  expect(matches).toHaveLength(5);
});

test('the root and a health check reach no service by the path alone, where several serve them', async () => {
  const server = (routes) => ({ 'a.js': `const app = require('express')(); app.listen(1);\n${routes}` });
  await checkReach({
    shop: server("app.get(process.env.BASE + '/', f); app.get('/healthz', f);\napp.get('/cart', f); // @handler cart"),
    carts: server("app.get('/', f);\napp.get('/healthz', f); // @handler health"),
    load: {
      'load.py': `import locust, requests
def visit(user):
    user.client.get("/")
    user.client.get("/healthz")
    user.client.get("/cart") # @reaches cart
    requests.get("http://carts/healthz") # @reaches health`,
    },
  });
});
