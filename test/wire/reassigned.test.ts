import { expect, test } from 'vitest';
import { check, sitesOf } from './support.ts';

test('Go: a call sees the group that its variable holds at that point', () =>
  check({
    'go.mod': 'module a',
    'a.go': `package a
    import ("fmt"; "net/http"; "github.com/gin-gonic/gin")
    func routes(nested bool) {
      e := gin.New()
      g := e.Group("/v1")
      g.GET("/a", h) // @serves GET /v1/a
      users(g)
      g = e.Group("/v2")
      g.GET("/b", h) // @serves GET /v2/b
      g = g.Group("/deep")
      g.GET("/c", h) // @serves GET /v2/deep/c
      if nested {
        g = g.Group("/more")
      }
      g.GET("/d", h) // @serves GET /v2/deep/d, GET /v2/deep/more/d
    }
    func users(g *gin.RouterGroup) {
      g.GET("/users", h) // @serves GET /v1/users
    }
    func ask(id int) {
      url := fmt.Sprintf("http://a/one/%d", id)
      http.Get(url) // @requests GET /one/{}
      url = fmt.Sprintf("http://a/two/%d", id)
      http.Post(url, "", nil) // @requests POST /two/{}
    }
    func h() {}`,
  }));

test('C#: a group that is assigned again', () =>
  check({
    'a.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web"/>',
    'P.cs': `using Microsoft.AspNetCore.Builder;
    var app = WebApplication.CreateBuilder(args).Build();
    var g = app.MapGroup("/g");
    g.MapGet("/x", () => 1); // @serves GET /g/x
    g = app.MapGroup("/h");
    g.MapGet("/y", () => 1); // @serves GET /h/y`,
  }));

test('JavaScript: a router that is made again', () =>
  check({
    'a.js': `const express = require('express');
    const app = express();
    let r = express.Router();
    r.get('/a', h); // @serves GET /one/a
    app.use('/one', r);
    r = express.Router();
    r.get('/b', h); // @serves GET /two/b
    app.use('/two', r);
    function ask(all) {
      let url = '/first';
      fetch(url); // @requests GET /first
      url = '/second';
      if (all) url = '/third';
      fetch(url, { method: 'PUT' }); // @requests PUT /second, PUT /third
    }
    function h() {}`,
  }));

test('Python: a router that is made again, or in either arm of a test', () =>
  check({
    'a.py': `import os
from fastapi import APIRouter, FastAPI
app = FastAPI()
r = APIRouter(prefix="/one")
@r.get("/a")  # @serves GET /one/a
def a(): pass
app.include_router(r)
r = APIRouter(prefix="/two")
@r.get("/b")  # @serves GET /two/b
def b(): pass
app.include_router(r)
if os.getenv("X"):
    s = APIRouter(prefix="/x")
else:
    s = APIRouter(prefix="/y")
@s.get("/c")  # @serves GET /x/c, GET /y/c
def c(): pass
app.include_router(s)
`,
  }));

test('a handler that is assigned again', async () => {
  const sites = await sitesOf({
    'go.mod': 'module a',
    'a.go': `package a
    import "net/http"
    func routes(mux *http.ServeMux) {
      h := first()
      mux.Handle("/a", h)
      h = second()
      mux.Handle("/b", h)
    }
    func first() http.HandlerFunc { return func() {} }
    func second() http.HandlerFunc { return func() {} }`,
  });
  expect(sites.map(({ path, symbol }) => `${path} ${symbol}`).sort()).toEqual(['/a a.first', '/b a.second']);
});

test('Rust and Java: a URL or a router that is assigned again', async () => {
  await check({
    'Cargo.toml': '[package]\nname = "a"\n[dependencies]\naxum = "0.7"',
    'src/main.rs': `use axum::{routing::get, Router};
    fn routes() -> Router {
      let mut app = Router::new().route("/a", get(h)); // @serves GET /v1/a
      app = app.route("/b", get(h)); // @serves GET /v1/b
      app = Router::new().nest("/v1", app);
      app.route("/health", get(h)) // @serves GET /health
    }
    async fn h() {}`,
  });
  await check({
    'A.java': `import org.springframework.web.client.RestTemplate;
    class A {
      void ask(RestTemplate rest, String id) {
        String url = String.format("http://a/one/%s", id);
        rest.delete(url); // @requests DELETE /one/{}
        url = String.format("http://a/two/%s", id);
        rest.put(url, null); // @requests PUT /two/{}
      }
    }`,
  });
});
