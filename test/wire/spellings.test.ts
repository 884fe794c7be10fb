import { expect, test } from 'vitest';
import { check } from './support.ts';

const marked = (sites) => sites.flatMap(({ path, dropped }) => (dropped ? path : [])).sort();

test('Express: optional characters, regular expressions, error handlers and unread tables', async () => {
  const sites = await check({
    'a.js': `import express from 'express';
      const app = express();
      function show(req, res) {}
      function failed(err, req, res, next) {}
      app.get('/colou?r/:id?', show, failed); // @serves GET /color, GET /color/{}, GET /colour, GET /colour/{}
      app.get('/a(bc)?/d', [show, failed]); // @serves GET /a/d, GET /abc/d
      app.get(/^\\/(new|old)\\/(\\d+)$/, show); // @serves GET /new/{}, GET /old/{}
      for (const r of [{ verb: 'get', path: '/z' }].filter(Boolean)) app[r.verb](r.path, show); // @serves * /{}
      app.get(/fly$/, show); // @serves GET /{}
      for (const [path, h] of Object.entries({ '/x': show })) app.put(path, show); // @serves PUT /{}
      [{ path: '/y' }].filter((r) => r.on).forEach((r) => app.post(r.path, show)); // @serves POST /{}`,
  });
  expect(sites.filter(({ symbol }) => !symbol.endsWith('show'))).toEqual([]);
  expect(marked(sites)).toEqual(['/{}', '/{}', '/{}', '/{}']);
});

test('an Express application is marked where a mount that cannot be read may hold it', async () => {
  const app = (rest) => `const express = require('express'); const app = express();\n${rest}`;
  const sites = await check({
    'main.js': app(`app.use('/admin', express.json(), require(process.env.PART));
      app.get('/health', () => {}); // @serves GET /health`),
    'admin.js': app(`module.exports = app; app.get('/users', () => {}); // @serves GET /users`),
    'metrics.js': app(`app.listen(9); app.get('/metrics', () => {}); // @serves GET /metrics`),
  });
  expect(marked(sites)).toEqual(['/users']);
});

test('a plugin in fastify-plugin takes no prefix, unless it is encapsulated', () =>
  check({
    'p.js': `import fp from 'fastify-plugin';
      export default fp(async (f) => { f.get('/a', () => {}); }); // @serves GET /a
      export const b = fp(async (f) => { f.get('/b', () => {}); }, { encapsulate: true }); // @serves GET /v1/b`,
    'c.js': `const fp = require('fastify-plugin');
      async function routes(f) { f.get('/c', () => {}); } // @serves GET /c
      module.exports = fp(routes, { name: 'c' });`,
    'd.js': `const app = require('fastify')(); app.register(require('./c'), { prefix: '/v1' });`,
    'a.js': `import Fastify from 'fastify'; import a, { b } from './p.js';
      const app = Fastify(); app.register(a, { prefix: '/v1' }); app.register(b, { prefix: '/v1' });`,
  }));

test('a ? in Spring takes a character, and a * in FastAPI is a letter', () =>
  check({
    'A.java': `import org.springframework.web.bind.annotation.*;
      @RestController class A {
        @GetMapping("/t?st/all") void a() {} // @serves GET /t{}st/all
      }`,
    'a.py': `from fastapi import FastAPI
app = FastAPI()
def a(): pass
app.add_api_route("/files/*", a) # @serves GET /files/*
for p in [p for p in ["/x"] if p]:
    app.add_api_route(p, a) # @serves GET /{}`,
  }));

test('gorilla takes the methods that another statement gives a route', () =>
  check({
    'a.go': `package a
      import "github.com/gorilla/mux"
      func ok() {}
      func add(r *mux.Router, path string) *mux.Route { return r.HandleFunc(path, ok) } // @serves GET /d, PUT /e
      func main() {
        r := mux.NewRouter()
        route := r.HandleFunc("/a", ok) // @serves GET /a
        route.Methods("GET")
        route = r.HandleFunc("/b", ok) // @serves POST /b
        route.Methods("POST")
        r.HandleFunc("/c", ok) // @serves * /c
        add(r, "/d").Methods("GET")
        add(r, "/e").Methods("PUT")
        for path := range map[string]int{"/x": 1} { r.HandleFunc(path, ok) } // @serves * /{}
      }`,
  }));

test('a prefix that is assigned to a FastAPI router is read, or else marked', async () => {
  const sites = await check({
    'a.py': `from fastapi import APIRouter, FastAPI
app = FastAPI()
router = APIRouter(prefix="/old")
late = APIRouter()
router.prefix = "/v2"
def a(): pass
router.add_api_route("/a", a) # @serves GET /v2/a
@router.get("/c") # @serves GET /v2/c
def c(): pass
late.add_api_route("/b", a) # @serves GET /b
late.prefix += "/x"
app.include_router(router)
app.include_router(late)`,
  });
  expect(marked(sites)).toEqual(['/b']);
});
