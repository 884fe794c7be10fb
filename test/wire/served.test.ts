// Declarations that look like routes, of which a framework serves fewer or others than they seem to state.
import { expect, test } from 'vitest';
import { check, matchRepositories, sitesOf } from './support.ts';

test('Nest: overrides, static methods, two verbs and unknown versions', async () => {
  const sites = await check({
    'a.ts': `import { Controller, Get, Post, Version, VERSION_NEUTRAL, VersioningType } from '@nestjs/common';
    import { NestFactory } from '@nestjs/core';
    async function boot() { (await NestFactory.create({})).enableVersioning({ type: VersioningType.URI }); }
    abstract class Base {
      @Get('old') list() {}
      @Get('gone') gone() {}
      @Get('kept') kept() {} // @serves GET /cats/kept
    }
    @Controller('cats') class Cats extends Base {
      @Get('new') list() {} // @serves GET /cats/new
      gone() {}
      @Get('static') static shared() {}
      @Get('one') @Post('two') both() {} // @serves GET /cats/one
      @Version(process.env.V) @Get('any') any() {} // @serves GET /v{}/cats/any
      @Version(['1', VERSION_NEUTRAL]) @Get('all') all() {} // @serves GET /v1/cats/all, GET /cats/all
    }`,
  });
  expect(sites.filter(({ dropped }) => dropped).map(({ path }) => path)).toEqual(['/v{}/cats/any']);
});

test('Express: `all` before a verb is middleware, and a setting may be a prefix', async () => {
  const sites = await check({
    'a.js': `const express = require('express');
    const app = express();
    app.route('/a').all(h).get(h); // @serves GET /a
    app.route('/b').all(h); // @serves * /b
    const r = express.Router();
    r.get('/c', h); // @serves GET /c
    app.use(require('config').api, r);
    function h() {}`,
  });
  expect(sites.filter(({ dropped }) => dropped).map(({ path }) => path)).toEqual(['/c']);
});

test('Django: alternatives in a pattern, allowed methods and bound actions', async () => {
  const sites = await check({
    'urls.py': `from django.urls import include, path, re_path
from rest_framework import routers, viewsets
from rest_framework.decorators import action
def view(request): pass
class Cups(viewsets.GenericViewSet):
    http_method_names = ["get"]
    @action(detail=False, methods=["post"])
    def wash(self): pass
    @action(detail=False, methods=["get", "put"])
    def count(self): pass
router = routers.DefaultRouter()
router.register("cups", Cups)  # @serves GET /cups/count
urlpatterns = [
    path("", include(router.urls)),
    re_path(r"^a$|^b$", view),  # @serves * /a, * /b
    re_path(r"^(?:v1|v2)/(?P<kind>x|y)/$", view),  # @serves * /v1/{}, * /v2/{}
    path("bound/", Cups.as_view({"get": "count"})),  # @serves GET /bound
]
`,
  });
  expect(sites.find(({ path }) => path === '/bound').symbol).toBe('urls.Cups.count');
});

test("Go: a method's constant in a pattern, and Fiber's mounts", () =>
  check({
    'go.mod': 'module a',
    'a.go': `package a
    import ("net/http"; "github.com/gofiber/fiber/v3")
    func routes() {
      http.HandleFunc(http.MethodPut+" /a", h) // @serves PUT /a
      app := fiber.New()
      sub := fiber.New()
      sub.Get("/b", h) // @serves GET /sub/b
      app.Use("/sub", sub)
      app.Use("/logged", h)
    }
    func h() {}`,
  }));

test('Rust: guards and filters give the method', () =>
  check({
    'Cargo.toml': '[package]\nname = "a"\n[dependencies]\naxum = "0.7"\nactix-web = "4"',
    'src/main.rs': `use actix_web::{guard, web, App};
    use axum::{routing::{on, MethodFilter}, Router};
    fn a() { Router::new().route("/a", on(MethodFilter::PUT, h)); } // @serves PUT /a
    fn b() { App::new().service(web::resource("/b").guard(guard::Post()).to(h)); } // @serves POST /b
    fn c() { App::new().route("/c", web::route().guard(guard::Put()).to(h)); } // @serves PUT /c
    async fn h() {}`,
  }));

test('Spring: an expression is an unknown prefix', async () => {
  const sites = await sitesOf({
    'A.java': `import org.springframework.web.bind.annotation.*;
    @RestController @RequestMapping("#{settings.base}") class A { @GetMapping("/x") void x() {} }`,
  });
  expect(sites).toMatchObject([{ path: '/x', dropped: '{}' }]);
});

test('ASP.NET: defaults, and constraints with braces', () =>
  check({
    'a.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web"/>',
    'P.cs': `using Microsoft.AspNetCore.Builder;
    var app = WebApplication.CreateBuilder(args).Build();
    app.MapGet("/a/{page:int=1}", () => 1); // @serves GET /a, GET /a/{}
    app.MapGet("/b/{id:min(1)?}", () => 1); // @serves GET /b, GET /b/{}
    app.MapGet("/c/{code:regex(^a{{2}}$)}/d", () => 1); // @serves GET /c/{}/d`,
  }));

test('a generated operation keeps its method where its sender hides it', () =>
  check({
    'a.ts': `class Base {
      async request(context, overrides) {
        await fetch('/api' + context.path, { method: context.method, ...(await overrides()) });
      }
    }
    export class Tags extends Base {
      remove(overrides) {
        return this.request({ path: '/tags', method: 'DELETE' }, overrides); // @requests DELETE /api/tags
      }
      save(id, overrides) {
        return this.request({ path: '/tags/{id}'.replace('{id}', id), method: 'PUT' }, overrides); // @requests PUT /api/tags/{}
      }
    }`,
  }));

test("a request with an unknown base does not reach the page that shares its API route's path", async () => {
  const { planes, matches } = await matchRepositories({
    site: {
      'urls.py': `from django.contrib.admin import AdminSite
from django.urls import path
from rest_framework.viewsets import ViewSet
class Tags(ViewSet):
    def list(self): pass
class Admin(AdminSite):
    def get_urls(self): return [path("tasks/", page)]
def page(request): pass
urlpatterns = [path("tags", page), path("about", page), path("api/tags", Tags.as_view({"get": "list"}))]
`,
      'a.js': `fetch(window.base + '/tags');
      fetch('/tags');
      fetch(window.base + '/about');`,
    },
  });
  expect(matches.map(({ request, routes }) => `${request.line} ${routes.map(({ path }) => path)}`).sort()).toEqual([
    '1 ',
    '2 /tags',
    '3 /about',
  ]);
  const marked = planes[0].sites.filter(({ side, dropped }) => side === 'serves' && dropped);
  expect(marked.map(({ path }) => path)).toEqual(['/tasks']);
});

test("a test helper's sample is not the URL of production code", () =>
  check({
    'go.mod': 'module a',
    'a.go': `package a
    import "net/http"
    type Book struct { URL string }
    func load() *Book { return new(Book) }
    func Check() { http.Get(load().URL) } // @requests ?`,
    'testutil/books.go': `package testutil
    import "a"
    func Sample() a.Book { return a.Book{URL: "https://example.com/sample"} }`,
  }));
