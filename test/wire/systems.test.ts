import { expect, test } from 'vitest';
import { check, checkReach, wireOf } from './support.ts';

const server = (name, ...paths) => ({
  [`${name}/Dockerfile`]: 'FROM node\nCOPY . .\nCMD ["node", "server.js"]',
  [`${name}/package.json`]: `{"name":"${name}","dependencies":{"express":"4"}}`,
  [`${name}/server.js`]: `const app = require('express')();
    function ${name}(req, res) {} // @handler ${name}
    ${paths.map((path) => `app.get('${path}', ${name});`).join(' ')}`,
});

test("follows a client and a setting through a handler's state", async () => {
  await checkReach({
    shop: {
      ...server('ai', '/a'),
      ...server('mail', '/a'),
      'compose.yaml': `services:
  ai: { build: ai }
  mail: { build: mail }
  api: { build: api, environment: [MODEL_URL=http://ai] }`,
      'api/Dockerfile': 'FROM rust\nCOPY . .\nCMD ["api"]',
      'api/Cargo.toml': '[package]\nname="api"\n[dependencies]\nreqwest="1"\nactix-web="4"\naxum="0.7"',
      'api/src/main.rs': `use actix_web::web; use axum::extract::State; use std::sync::Arc;
struct Settings { url: String }
impl Settings { fn new() -> Self { Self { url: std::env::var("MODEL_URL").unwrap() } } }
struct App { client: reqwest::Client, settings: Settings }
struct Hook { url: String }
fn sample() -> Hook { Hook { url: "http://mail/a".into() } }
async fn a(app: web::Data<App>) { app.client.get(format!("{}/a", app.settings.url)).send().await; } // @reaches ai
async fn b(State(app): State<Arc<App>>) { app.client.get(format!("{}/a", app.settings.url)).send().await; } // @reaches ai
async fn send(client: &reqwest::Client, base: &str, path: &str) { client.get(format!("{base}{path}")).send().await; }
async fn c(app: web::Data<App>) { send(&app.client, &app.settings.url, "/a").await; } // @reaches ai
async fn d(hook: web::Json<Hook>) { reqwest::get(&hook.url).await; }`,
    },
  });
});

test('follows the bare imports of a Python program whose folder is also a package', async () => {
  await check({
    'src/web/__init__.py': '',
    'src/web/Dockerfile': 'FROM python',
    'src/web/calls.py': 'import requests\ndef load(url): return requests.get(url)',
    'src/web/main.py': 'from calls import load\nload("http://bank/balances") # @requests GET /balances',
    'src/lib/__init__.py': '',
    'src/lib/sends.py': 'import requests\ndef load(url): return requests.get(url) # @requests ?',
    'src/lib/other.py': 'from sends import load\nload("http://bank/other")',
  });
});

test("reads the folders of Fastify's autoload", async () => {
  await check({
    'package.json': '{"dependencies":{"fastify":"5","@fastify/autoload":"6"}}',
    'app.js': `const path = require('path'); const AutoLoad = require('@fastify/autoload');
      module.exports = async function (fastify, opts) {
        fastify.register(AutoLoad, { dir: path.join(__dirname, 'routes'), options: Object.assign({}, opts) });
      };`,
    'routes/root.js': `module.exports = async (f) => { f.post('/', () => 1); }; // @serves POST /`,
    'routes/orders/index.js': `module.exports = async function (f) {
        f.get('/:id', () => 1); // @serves GET /orders/{}
        f.register(async (inner) => { inner.get('/all', () => 1); }, { prefix: '/old' }); // @serves GET /orders/old/all
      };`,
    'routes/orders/cache.js': `module.exports = (cache) => cache.get('/key', () => 1);`,
    'src/server.ts': `import Fastify from 'fastify'; import autoload from '@fastify/autoload'; import { resolve } from 'node:path';
      Fastify().register(async (app) => {
        app.register(autoload, { dir: resolve(import.meta.dirname, 'api'), routeParams: true, options: { prefix: '/v1' } });
        app.register(autoload, { dir: resolve(import.meta.dirname, 'flat'), dirNameRoutePrefix: false });
      }, { prefix: '/api' });`,
    'src/api/users/_id/cart.ts': `import type { FastifyInstance } from 'fastify';
      export default async function (f: FastifyInstance) { f.put('/cart', () => 1); } // @serves PUT /api/v1/users/{}/cart`,
    'src/api/users/own.ts': `export const autoPrefix = '/me';
      const own = async (f) => { f.get('/', () => 1); }; // @serves GET /api/v1/me
      export default own;`,
    'src/flat/deep/ping.ts': `export default async (f) => { f.get('/ping', () => 1); }; // @serves GET /api/ping`,
  });
});

test('joins the clients of AMQP 1.0 by their addresses', async () => {
  await checkReach({
    go: {
      'go.mod': 'module shop\n',
      'main.go': `package main
import "github.com/Azure/go-amqp"
func read(s *amqp.Session) {
  s.NewReceiver(nil, "/queues/orders", nil) // @handler orders
}
func write(s *amqp.Session) {
  mail, _ := s.NewSender(nil, "/exchanges/events/sent", nil)
  mail.Send(nil, nil, nil) // @reaches mail
  other, _ := s.NewSender(nil, "/exchanges/events/lost", nil)
  other.Send(nil, nil, nil)
}`,
    },
    js: {
      'a.js': `const rabbit = require('rabbitmq-amqp-js-client');
function onMail() {} // @handler mail
async function run() {
  const connection = await rabbit.createEnvironment({}).createConnection();
  const publisher = await connection.createPublisher({ queue: { name: 'orders' } });
  await publisher.publish({}); // @reaches orders
  await connection.createConsumer({ queue: { name: 'mail' }, messageHandler: onMail });
}`,
      'b.js': `const rhea = require('rhea');
const sender = rhea.connect({}).open_sender({ target: { address: 'orders' } });
sender.send({}); // @reaches orders`,
      'c.js': `require('amqplib').connect().createChannel().bindQueue('mail', 'events', 'sent');`,
    },
  });
});

test("takes a Dockerfile's variables below a workload's, and a file's other requests for an unknown host", async () => {
  await checkReach({
    shop: {
      ...server('front', '/login', '/home', '/cart'),
      ...server('users', '/login'),
      'compose.yaml': `services:
  front: { build: front }
  users: { build: users }
  job: { build: job, environment: [SECOND_HOST=front] }`,
      'job/Dockerfile': 'FROM node\nENV FIRST_HOST=users \\\n SECOND_HOST=users\nCOPY . .\nCMD ["node", "a.js"]',
      'job/a.js': `fetch('http://' + process.env.FIRST_HOST + '/login'); // @reaches users
        fetch('http://' + process.env.SECOND_HOST + '/login'); // @reaches front`,
      'load/locustfile.py': `from locust import HttpUser
class Visitor(HttpUser):
    def visit(self):
        self.client.get("/home") # @reaches front
        self.client.get("/cart") # @reaches front
        self.client.get("/login") # @reaches front`,
    },
  });
});

test("ties the images that put one prefix before several services' names", async () => {
  const images = ['acme/my-shop-cart', 'acme/my-shop-ui', 'grafana/loki-ui'];
  const { services } = await wireOf({
    ...server('cart', '/a'),
    ...server('ui', '/b'),
    'compose.yaml': `services:\n${images.map((image, i) => `  s${i}: { image: "${image}:1" }`).join('\n')}`,
  });
  expect(services.map(({ images }) => images)).toEqual([['acme/my-shop-cart'], ['acme/my-shop-ui']]);
});

test('gives a request that an object describes to the call that makes the object', async () => {
  await check({
    'a.py': `import requests
class Call:
    def __init__(self, url): self.url = url
    def send(self): return requests.get(self.url)
def home(pool):
    pool.submit(Call("http://bank/balances").send) # @requests GET /balances
    pool.submit(Call("http://bank/contacts").send) # @requests GET /contacts`,
  });
});

test('takes a variable that nothing sets for one service, and a Skaffold image for its own', async () => {
  const { planes, matches } = await checkReach({
    shop: {
      ...server('cart', '/health'),
      ...server('stock', '/health'),
      'skaffold.yaml': `apiVersion: skaffold/v4beta1
kind: Config
build: { artifacts: [{ image: cart, context: cart }] }`,
      'k8s/cart.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: { name: cart }
spec: { template: { spec: { containers: [{ name: main, image: cart }] } } }`,
      'ui/Dockerfile': 'FROM java\nCOPY . .\nCMD ["java"]',
      'ui/Ui.java': `import org.springframework.web.client.RestTemplate;
@org.springframework.web.bind.annotation.RestController
class Ui {
  @org.springframework.web.bind.annotation.GetMapping("/health") String own() { return ""; }
  String env(String key, String other) { String value = System.getenv(key); value = value == null ? other : value; return value; }
  void check(RestTemplate rest) {
    rest.getForObject(System.getProperty("shop.ui.endpoints.cart") + "/health", String.class); // @reaches cart
    for (String base : java.util.List.of("http://cart", "http://stock", System.getenv("REVIEWS")))
      rest.getForObject(base + "/health", String.class); // @reaches cart, stock
    rest.getForObject("http://" + env("OTHER", "stock") + "/health", String.class); // @reaches stock
  }
}`,
    },
  });
  expect(matches.map(({ routes }) => routes.length).sort()).toEqual([0, 1, 1, 1, 1]);
  expect(planes[0].workloads.map(({ image }) => image)).toEqual(['cart']);
});

test('finds a Rust handler that has the name of its module', async () => {
  await checkReach({
    api: {
      'Cargo.toml': '[package]\nname="api"\n[dependencies]\nactix-web="4"\nreqwest="1"',
      'src/lib.rs': 'pub mod app; pub mod routes;',
      'src/routes/mod.rs': 'mod health;\npub use health::*;',
      'src/routes/health.rs': 'pub async fn health() {} // @handler health',
      'src/app.rs': `use actix_web::{web, App}; use crate::routes::*;
fn run() { App::new().route("/health", web::get().to(health)); }
fn ask() { reqwest::get("http://localhost/health"); } // @reaches health`,
    },
  });
});

test("a host may name a service without the system's prefix, and so may name its caller", async () => {
  await checkReach({
    shop: {
      ...Object.fromEntries(
        Object.entries({ ...server('cart', '/a'), ...server('mail', '/a'), ...server('pay', '/a', '/b') }).map(
          ([path, text]) => [`shop-${path}`, text],
        ),
      ),
      'shop-pay/job.js': `fetch('http://pay-service/b'); // @reaches pay
        fetch('http://mail-service/a'); // @reaches mail
        fetch('http://bank-service/b');`,
    },
  });
});

test("a MicroProfile client's base comes from its configuration, and Dojo's requests are read", () => {
  const rest = 'package a; import jakarta.ws.rs.*; import org.eclipse.microprofile.rest.client.inject.*;';
  const server = (name) => ({
    'pom.xml': '<project/>',
    'src/main/java/a/Miles.java': `${rest} @Path("/v1") public class Miles {
      @POST @Path("/miles") public void add() {} } // @handler ${name}`,
  });
  return checkReach({
    flights: server('flights'),
    hotels: server('hotels'),
    booking: {
      'pom.xml': '<project/>',
      Dockerfile: 'FROM liberty\nCOPY target/a.war /apps/\nENV FLIGHTS_URL=http://flights:9080/v1',
      'Dockerfile-pm': 'FROM payara\nCOPY target/a.war /apps/\nCMD java -jar payara.jar',
      'src/main/resources/META-INF/microprofile-config.properties': 'air/mp-rest/url=${FLIGHTS_URL}',
      'src/main/java/a/Air.java': `${rest} @RegisterRestClient(configKey = "air") public interface Air {
        @POST @Path("/miles") void add(); } // @reaches flights`,
      'src/main/java/a/Stay.java': `${rest} @RegisterRestClient(baseUri = "http://hotels/v1") public interface Stay {
        @POST @Path("/miles") void add(); } // @reaches hotels`,
      'src/main/webapp/a.html': `<script>
        dojo.xhrPost({ url: 'http://hotels/v1/miles' }); // @reaches hotels
        dojo.xhrGet({ url: 'http://hotels/v1/miles' });
      </script>`,
    },
  }).then(({ planes: [, , { services, sites }] }) => {
    expect(services.map(({ name }) => name)).toEqual(['booking']);
    expect(sites.filter(({ file }) => file.endsWith('Air.java'))).toHaveLength(1);
  });
});
