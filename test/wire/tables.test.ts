import { test } from 'vitest';
import { check } from './support.ts';

const express = (code) => ({ 'a.js': `const app = require('express')();\nconst h = () => {};\n${code}` });

test('TypeScript: each row takes one arm of an if, a switch or a conditional', () =>
  check(
    express(`const rows = [{ method: 'get', path: '/a' }, { method: 'post', path: '/b', write: true }, { method: 'put', path: '/c', write: false }];
      for (const { method, path, write } of rows) {
        switch (method.toUpperCase()) {
          case 'GET': app.get('/s' + path, h); break; // @serves GET /s/a
          case 'PATCH':
          case 'POST': app.post('/s' + path, h); break; // @serves POST /s/b
          default: app.put('/s' + path, h); // @serves PUT /s/c
        }
        app[write ? 'post' : 'get']('/t' + path, h); // @serves GET /t/a, POST /t/b, GET /t/c
        write && app.delete(path, h); // @serves DELETE /b
        if (['get', 'put'].includes(method) && path !== '/c') app.head(path, h); // @serves HEAD /a
        if (!write) continue;
        app.patch(path, h); // @serves PATCH /b
      }
      rows.forEach((row) => {
        if (row.method === 'get') return app.get('/e' + row.path, h); // @serves GET /e/a
        else if (row.path.startsWith('/b')) return;
        app.put('/e' + row.path, h); // @serves PUT /e/c
      });
      for (const row of [{ method: 'GET', path: '/only' }]) {
        if (row.method === 'GET') app.get(row.path, h); // @serves GET /only
        else app.post(row.path, h);
      }`),
  ));

test('a test on a setting, or one that cannot be decided, rules nothing out', () =>
  check(
    express(`const debug = false;
      if (debug) app.get('/debug', h); // @serves GET /debug
      for (const path of ['/a', '/b']) if (process.env.ONLY === path) app.get(path, h); // @serves GET /a, GET /b`),
  ));

test('a test on a parameter is decided for each caller', () =>
  check(
    express(`function send(method, url) { if (method === 'GET') fetch(url); else fetch(url, { method: 'POST' }); }
      send('GET', '/read'); // @requests GET /read
      send('POST', '/write'); // @requests POST /write
      function endpoint(path, service) { if (service) { return '/services/' + service + path; } return path; }
      fetch(endpoint('/users')); // @requests GET /users
      fetch(endpoint('/users', 'auth')); // @requests GET /services/auth/users`),
  ));

test('Python: elif, match and membership', () =>
  check({
    'a.py': `from fastapi import FastAPI
app = FastAPI()
def h(): pass
for method, path, public in [("GET", "/a", True), ("POST", "/b", False), ("PUT", "/c", False)]:
    if method == "GET":
        app.get(path)(h) # @serves GET /a
    elif method in ("POST", "PATCH"):
        app.post(path)(h) # @serves POST /b
    else:
        app.put(path)(h) # @serves PUT /c
    match method:
        case "GET" | "PUT":
            app.head(path)(h) # @serves HEAD /a, HEAD /c
        case _:
            app.delete(path)(h) # @serves DELETE /b
    if not public:
        continue
    app.options(path)(h) # @serves OPTIONS /a
`,
  }));

test('Go: switch, constants, and rows with fields left out or in order', () =>
  check({
    'go.mod': 'module a',
    'a.go': `package a
      import ("net/http"; "github.com/go-chi/chi/v5")
      type kind int
      const (
        read kind = iota
        write
      )
      type row struct { method, path string; kind kind }
      func h() {}
      func main() {
        r := chi.NewRouter()
        for _, each := range []row{{http.MethodGet, "/a", read}, {"POST", "/b", write}} {
          switch each.method {
          case http.MethodGet: r.Get(each.path, h) // @serves GET /a
          default: r.Post(each.path, h) // @serves POST /b
          }
          if each.kind == write { r.Put(each.path, h) } // @serves PUT /b
        }
        for _, each := range []struct { path string; admin bool }{{path: "/c", admin: true}, {path: "/d"}} {
          switch {
          case each.admin: r.Delete(each.path, h) // @serves DELETE /c
          default: r.Get(each.path, h) // @serves GET /d
          }
        }
      }`,
  }));

test('C#: if and switch', () =>
  check({
    'Program.cs': `var app = WebApplication.Create();
      foreach (var (method, path) in new[] { ("GET", "/a"), ("POST", "/b") }) {
        if (method == "GET") app.MapGet(path, () => 1); // @serves GET /a
        else app.MapPost(path, () => 1); // @serves POST /b
        switch (method) {
          case "PUT":
          case "GET": app.MapPut(path, () => 1); break; // @serves PUT /a
          default: app.MapDelete(path, () => 1); break; // @serves DELETE /b
        }
      }`,
  }));

test('Java and Kotlin: equals, switch and when', () =>
  check({
    'A.java': `import org.springframework.web.client.RestTemplate;
      class A { RestTemplate rest;
        void send(String method, String url) { if ("GET".equals(method)) rest.getForObject(url, A.class); else rest.delete(url); }
        void pick(String method, String url) { switch (method) { case "PUT" -> rest.put(url, null); default -> rest.delete(url); } }
        void run() {
          send("GET", "/a"); // @requests GET /a
          send("DELETE", "/b"); // @requests DELETE /b
          pick("PUT", "/c"); // @requests PUT /c
          pick("DELETE", "/d"); // @requests DELETE /d
        } }`,
    'B.kt': `import org.springframework.web.client.RestTemplate
      class B(val rest: RestTemplate) {
        fun send(put: Boolean, url: String) { if (put) rest.put(url, null) else rest.delete(url) }
        fun pick(method: String, url: String) {
          when (method) {
            "PUT" -> rest.put(url, null)
            else -> rest.delete(url)
          }
        }
        fun run() {
          send(true, "/e") // @requests PUT /e
          pick("DELETE", "/f") // @requests DELETE /f
          pick("PUT", "/g") // @requests PUT /g
        }
      }`,
  }));

test('Rust: match and if', () =>
  check({
    'Cargo.toml': '[package]\nname = "a"\n[dependencies]\naxum = "0.8"',
    'src/main.rs': `use axum::{Router, routing::{get, post, put}};
      fn h() {}
      fn main() {
        let mut app = Router::new();
        for (method, path) in [("GET", "/a"), ("POST", "/b")] {
          app = match method {
            "GET" => app.route(path, get(h)), // @serves GET /a
            _ => app.route(path, post(h)), // @serves POST /b
          };
          if method != "GET" { app = app.route(path, put(h)); } // @serves PUT /b
        }
      }`,
  }));
