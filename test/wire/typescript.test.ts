import { expect, test } from 'vitest';
import { check } from './support.ts';

test('Express: CommonJS, untyped parameters, mounted twice, tables and factories', async () => {
  const sites = await check({
    'app.js': `const express = require('express');
const app = express();
const users = require('./users');
const { crud } = require('./crud');
require('./legacy')(app);
app.use(['/v1', '/v2'], users);
app.use('/cats', crud('food'));
app.use('/dogs', crud('bones'));
app.use(process.env.PREFIX || '/shop', require('./shop'));
const table = [{ path: '/a', router: require('./a') }, { path: '/b', router: require('./b') }];
for (const { path, router } of table) app.use(path, router);
app.get('/files/*', send); // @serves GET /files/{}
app.get('/posts/:id?', send); // @serves GET /posts, GET /posts/{}
app.get('/pages{/:n}', send); // @serves GET /pages, GET /pages/{}
app.get('/f/:name.:ext', send); // @serves GET /f/{}.{}
app.get(somewhere(), send); // @serves GET /{}
function send(req, res) { req.get('/header', 1); res.app.get('/x'); }`,
    'users.js': `const router = require('express').Router();
const list = (req, res) => {};
router.get('/users', guard(list)); // @serves GET /v1/users, GET /v2/users
module.exports = router;`,
    'legacy.js': `module.exports = function (server) {
  server.post('/login', () => {}); // @serves POST /login
};`,
    'crud.js': `const { Router } = require('express');
exports.crud = (name) => {
  const router = Router();
  router.get(\`/\${name}\`, () => {}); // @serves GET /cats/food, GET /dogs/bones
  router.delete('/', () => {}); // @serves DELETE /cats, DELETE /dogs
  return router;
};`,
    'shop.js': "module.exports = require('express').Router().get('/cart', () => {}); // @serves GET /shop/cart",
    'a.js': "const r = (module.exports = require('express').Router());\nr.get('/one', f); // @serves GET /a/one",
    'b.js': "const r = require('express').Router();\nr.get('/two', f); // @serves GET /b/two\nmodule.exports = r;",
  });
  expect(sites.find(({ path }) => path === '/v1/users').symbol).toBe('users.list');
  expect(sites.find(({ path }) => path === '/files/{}').rest).toBe(true);
});

test('Express: controllers as classes', () =>
  check({
    'app.ts': `import express, { type Application, Router } from 'express';
class Users {
  path = '/users';
  router = Router();
  constructor() {
    this.router.get(\`\${this.path}/:id\`, this.one); // @serves GET /api/users/{}
  }
  one = () => {};
}
class App {
  private app: Application;
  constructor(controllers: { router: Router }[]) {
    this.app = express();
    controllers.forEach((controller) => this.app.use('/api', controller.router));
  }
}
new App([new Users()]);`,
  }));

test('Koa, Fastify and Hono', () =>
  check({
    'koa.ts': `import Router from '@koa/router';
const api = new Router({ prefix: '/api' });
const pets = new Router();
pets.prefix('/pets');
pets.get('one', '/:id', (ctx) => ctx.get('/x', 1)); // @serves GET /api/v1/pets/{}
pets.del('/:id', () => {}); // @serves DELETE /api/v1/pets/{}
api.use('/v1', pets.routes(), pets.allowedMethods());`,
    'fastify.ts': `import Fastify from 'fastify';
const app = Fastify({ logger: true });
app.register(import('./plugin'), { prefix: '/p' });
app.route({ method: ['GET', 'HEAD'], url: '/ping', handler() {} }); // @serves GET /ping, HEAD /ping
app.inject({ method: 'POST', url: '/p/in' }); // @requests POST /p/in`,
    'plugin.ts': `import type { FastifyPluginAsync } from 'fastify';
const plugin: FastifyPluginAsync = async (f) => {
  f.post('/in', {}, async () => 1); // @serves POST /p/in
};
export default plugin;`,
    'hono.ts': `import { Hono } from 'hono';
const app = new Hono();
app.get('/e', (c) => c.text('')) // @serves GET /e
  .post((c) => c.text('')); // @serves POST /e
app.on(['PUT', 'PATCH'], '/o', (c) => c.req.header('/x')); // @serves PUT /o, PATCH /o`,
  }));

test('NestJS: exclusions, versions and module paths', () =>
  check({
    'src/main.ts': `import { VersioningType, RequestMethod } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
const app = await NestFactory.create(Object);
app.setGlobalPrefix('api', { exclude: [{ path: 'health', method: RequestMethod.GET }] });
app.enableVersioning({ type: VersioningType.URI });`,
    'src/cats.ts': `import { Controller, Get, Module, Post, Version } from '@nestjs/common';
import { RouterModule } from '@nestjs/core';
@Controller({ path: 'cats', version: '1' })
class Cats {
  @Get(':id') one() {} // @serves GET /api/v1/admin/cats/{}
  @Version('2') @Post() add() {} // @serves POST /api/v2/admin/cats
}
@Controller()
class Health { @Get('health') ok() {} } // @serves GET /health
@Module({ controllers: [Cats] })
class CatsModule {}
RouterModule.register([{ path: 'admin', children: [CatsModule] }]);`,
  }));

test('route files of Next.js and SvelteKit', () =>
  check({
    'site/package.json': '{ "dependencies": { "next": "15" } }',
    'site/next.config.js': "module.exports = { basePath: '/docs' };",
    'site/pages/api/users/[id].ts': 'export default function handler() {} // @serves * /docs/api/users/{}',
    'site/app/auth/[...all]/route.ts':
      'const h = make(); // @serves GET /docs/auth/{}, POST /docs/auth/{}\nexport { h as GET, h as POST };',
    'site/app/_private/route.ts': 'export function GET() {}',
    'kit/package.json': '{ "devDependencies": { "@sveltejs/kit": "2" } }',
    'kit/src/routes/(app)/items/[id=int]/+server.ts': 'export const PUT = () => {}; // @serves PUT /items/{}',
    'kit/src/routes/+page.ts': "export const load = ({ fetch }) => fetch('/items/1'); // @requests GET /items/1",
    'other/package.json': '{}',
    'other/app/x/route.ts': 'export function GET() {}',
  }));

test('URLs: bases, queries, requests and conditionals', () =>
  check({
    'a.ts': `import axios from 'axios';
import createClient from 'openapi-fetch';
axios.defaults.baseURL = '/api';
const API = import.meta.env.API ?? 'http://localhost:8000/v1';
const client = createClient({ baseUrl: 'http://localhost/v2' });
enum Paths { Users = '/users' }
const routes = { user: (id: string) => \`/users/\${id}\` };
export function run(id: string, qs: string, all: boolean, anywhere: { to: string }) {
  axios.post(Paths.Users, {}); // @requests POST /api/users
  axios({ url: routes.user(id), method: 'patch' }); // @requests PATCH /api/users/{}
  axios.get('https://api.stripe.com/v1/x'); // @requests GET api.stripe.com/v1/x
  fetch(\`\${API}/items\${qs}\`); // @requests GET /v1/items
  fetch(new URL('x', 'http://localhost/api/v1')); // @requests GET /api/x
  fetch(new URL('/x', 'http://localhost/api/v1/').toString()); // @requests GET /x
  fetch(new Request('/r', { method: 'PUT' })); // @requests PUT /r
  fetch(all ? '/all' : \`/one/\${id}.json#top\`); // @requests GET /all, GET /one/{}.json
  fetch(anywhere.to); // @requests ?
  client.GET('/pets/{petId}', { params: {} }); // @requests GET /v2/pets/{}
  new EventSource('/events'); // @requests GET /events
  new WebSocket('ws://localhost:8080/stream'); // @requests GET /stream
  const xhr = new XMLHttpRequest();
  xhr.open('POST', '/upload'); // @requests POST /upload
  const fetchLocal = (path: string) => path;
  fetchLocal('/not-a-request');
}`,
  }));

test('wrappers: classes with a base, layers, options objects and factories', () =>
  check({
    'http.ts': `import axios from 'axios';
export class Http {
  constructor(private base = '/default') {}
  private send(method: string, path: string) { return fetch(this.base + path, { method }); }
  get(path: string) { return this.send('GET', path); }
  post(path: string) { return this.send('POST', path); }
}
const service = axios.create({ baseURL: '/svc' });
export default service;
export const call = ({ url, method = 'get' }) => service.request({ url, method });
const verb = (method: string) => (endpoint: string) => fetch(\`/v/\${endpoint}\`, { method });
export const [read, write] = [verb('GET'), verb('PUT')];
export const user = (id: string) => fetch(\`/users/\${id}\`); // @requests GET /users/{}
abstract class Resource {
  constructor(private root: string) {}
  one(id: string) { return fetch(\`\${this.root}/\${id}/view\`); } // @requests GET /cats/{}/view, GET /dogs/{}/view
}
class Cats extends Resource { constructor() { super('/cats'); } }
class Dogs extends Resource { constructor() { super('/dogs'); } }`,
    'use.ts': `import service, { Http, call, read, user, write } from './http';
const [billing, plain] = [new Http('/billing'), new Http()];
billing.get('/invoices'); // @requests GET /billing/invoices
plain.post('/notes'); // @requests POST /default/notes
service({ url: '/direct', method: 'delete' }); // @requests DELETE /svc/direct
call({ url: '/a' }); // @requests GET /svc/a
call({ url: '/b', method: 'post' }); // @requests POST /svc/b
read('things'); // @requests GET /v/things
write('things/1'); // @requests PUT /v/things/1
user('42');`,
  }));

test('clients generated from OpenAPI', () =>
  check({
    'swagger.ts': `export class HttpClient {
  public baseUrl: string = 'https://petstore.example.com/v2';
  private customFetch = (...params: Parameters<typeof fetch>) => fetch(...params);
  constructor(config = {}) { Object.assign(this, config); }
  public request = async ({ path, baseUrl, query, ...params }) => {
    const qs = query && String(query);
    return this.customFetch(\`\${baseUrl || this.baseUrl || ''}\${path}\${qs ? \`?\${qs}\` : ''}\`, { ...params });
  };
}
export class Api extends HttpClient {
  pets = {
    drop: (id: number, params = {}) =>
      this.request({ path: \`/pets/\${id}\`, method: 'DELETE', ...params }), // @requests DELETE /api/pets/{}
  };
}
export const api = new Api({ baseUrl: '/api' });`,
    'core.ts': `import axios from 'axios';
export const OpenAPI = { BASE: 'https://example.com' };
export const request = (config, options) => new Promise(() => axios.request(build(config, options))); // @requests ?`,
    'sdk.ts': `import { OpenAPI, request as __request } from './core';
OpenAPI.BASE = '/base';
export class Items {
  static one(id: string) {
    return __request(OpenAPI, { method: 'GET', url: '/items/{id}', path: { id } }); // @requests GET /base/items/{}
  }
}
const log = (entry) => entry;
log({ method: 'GET', url: '/only/logged' });`,
  }));

test('what is defined in terms of itself ends', () =>
  check({
    'a.js': `const express = require('express');
const [a, b] = [express.Router(), express.Router()];
a.use('/b', b);
b.use('/a', a);
let options = { method: 'PUT' };
options = { ...options, ...options };
const again = (path) => again(path + '/x');
fetch('/spread', options); // @requests PUT /spread
fetch(again('/y')); // @requests ?`,
  }));

test('requests in the scripts and templates of components', () =>
  check({
    'Cart.vue': `<script setup lang="ts">
import axios from 'axios';
const load = (id: string) => axios.get(\`/api/carts/\${id}\`); // @requests GET /api/carts/{}
</script>`,
    'Old.vue': `<script>
export default { methods: { save() { return fetch('/api/old', { method: 'PUT' }); } } }; // @requests PUT /api/old
</script>`,
    'Item.svelte': `<script>
const items = fetch('/api/items'); // @requests GET /api/items
</script>
<button onclick={() => fetch('/api/items', { method: 'POST' })}>Add</button> // @requests POST /api/items
`,
    'page.astro': `---
const posts = await fetch('/api/posts'); // @requests GET /api/posts
---
<script>
import axios from 'axios';
axios.delete('/api/session'); // @requests DELETE /api/session
</script>`,
  }));
