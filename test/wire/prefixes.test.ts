import { expect, test } from 'vitest';
import { check, sitesOf } from './support.ts';

/** Each route's path, after `…` where a prefix is marked as unknown. */
const served = async (files) =>
  (await sitesOf(files))
    .flatMap(({ side, path, dropped }) => (side === 'serves' ? (dropped ? '…' : '') + path : []))
    .sort();

const goRouter = (fields, group, path) => `package a
  import ("net/http"; "strings"; "github.com/go-chi/chi/v5")
  type Router struct { mux chi.Router; ${fields} }
  func (r *Router) Group(path string, body func()) { ${group} }
  func (r *Router) pattern(path string) string { return ${path} }
  func (r *Router) Get(path string, h http.HandlerFunc) { r.mux.Get(r.pattern(path), h) }
  func ok() {}
  func hooks(m *Router) {
    m.Get("/hooks", ok) // @serves GET /teams/hooks, GET /users/hooks
  }
  func main() {
    m := &Router{mux: chi.NewRouter()}
    m.Group("/teams", func() {
      m.Group("/{id}", func() {
        m.Get("/members", ok) // @serves GET /teams/{}/members
      })
      hooks(m)
    })
    m.Group("/users", func() { hooks(m) })
    m.Get("/about", ok) // @serves GET /about
  }`;

test.each([
  ['prefix string', 'old := r.prefix; r.prefix += path; body(); r.prefix = old', 'r.prefix + path'],
  ['prefix string', 'old := r.prefix; r.prefix = old + path; body(); r.prefix = old', 'r.prefix + path'],
  [
    'stack []string',
    'r.stack = append(r.stack, path); body(); r.stack = r.stack[:len(r.stack)-1]',
    'strings.Join(r.stack, "") + path',
  ],
])('a wrapper that keeps its group in `%s`, by `%s`', (...parts) =>
  check({ 'go.mod': 'module a', 'a.go': goRouter(...parts) }),
);

test.each([
  ["prefix = ''", 'const old = this.prefix; this.prefix += path; body(); this.prefix = old;', 'this.prefix'],
  ['stack = []', 'this.stack.push(path); body(); this.stack.pop();', "this.stack.join('')"],
])('a class that keeps its group in `%s`', (field, group, prefix) =>
  check({
    'a.js': `const app = require('express')();
      class Routes { ${field};
        group(path, body) { ${group} }
        get(path, handler) { app.get(${prefix} + path, handler); } }
      const routes = new Routes();
      routes.group('/a', () => routes.get('/one', () => {})); // @serves GET /a/one
      routes.group('/b', () => routes.get('/two', () => {})); // @serves GET /b/two
      routes.get('/three', () => {}); // @serves GET /three`,
  }),
);

const pythonRouter = (decorator, body, uses) => ({
  'a.py': `from contextlib import contextmanager
from flask import Flask
app = Flask(__name__)
class Routes:
    def __init__(self):
        self.prefix = ""
    ${decorator}
    def group(self, path, body=None):
        old = self.prefix
        self.prefix = old + path
        ${body}
        self.prefix = old
    def get(self, path, view):
        app.add_url_rule(self.prefix + path, view_func=view)
def view(): pass
routes = Routes()
${uses}
routes.get("/two", view)
`,
});

test('a group in Python is followed into a function, and marked under `with`', async () => {
  expect(await served(pythonRouter('', 'body()', 'routes.group("/a", lambda: routes.get("/one", view))'))).toEqual([
    '/a/one',
    '/two',
  ]);
  const within = 'with routes.group("/a"):\n    routes.get("/one", view)';
  expect(await served(pythonRouter('@contextmanager', 'yield', within))).toEqual(['…/one', '…/two']);
});

test('a router whose mount cannot be read is marked', async () => {
  expect(
    await served({
      'a.js': `const express = require('express'); const config = require('config'); const cors = require('cors');
        const [app, loose, set, open] = [express(), express.Router(), express.Router(), express.Router()];
        app.use(config.get('base'), set); app.use(cors(), open);
        app.get('/app', f); loose.get('/loose', f); set.get('/set', f); open.get('/open', f);`,
      'a.py': `from fastapi import APIRouter\nrouter = APIRouter(prefix="/py")\n@router.get("/x")\ndef x(): pass\n`,
      'go.mod': 'module a',
      'a.go': `package a
        import "github.com/gin-gonic/gin"
        func Plugin(g *gin.RouterGroup) { g.GET("/plugin", nil) }
        func Whole(e *gin.Engine) { e.GET("/whole", nil) }`,
      'A.cs': `using Microsoft.AspNetCore.Routing; using Microsoft.AspNetCore.Builder;
        class A { public void Map(RouteGroupBuilder group) { group.MapGet("/group", () => 1); } }`,
    }),
  ).toEqual(['/app', '/open', '/whole', '…/group', '…/loose', '…/plugin', '…/py/x', '…/set']);
});

test('a mount reaches a router within middleware, and one in a list that grows', async () => {
  expect(
    await served({
      'go.mod': 'module a',
      'a.go': `package a
        import "net/http"
        func logged(next http.Handler) http.Handler {
          return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
        }
        func main() {
          api, root := http.NewServeMux(), http.NewServeMux()
          api.HandleFunc("/users", nil)
          root.Handle("/api/", logged(http.StripPrefix("/api", logged(api))))
        }`,
      'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nrocket = "0.5"',
      'src/main.rs': `use rocket::{get, routes};
        #[get("/one")] fn one() {}
        #[get("/two")] fn two() {}
        fn all() -> Vec<Route> { let mut all = Vec::new(); all.append(&mut routes![one]); all }
        fn main() { rocket::build().mount([base(), "/r"].concat(), all()); }`,
    }),
  ).toEqual(['/api/users', '…/r/one', '…/two']);
});

const spring = (test) => ({
  'Setup.java': `package app; import org.springframework.web.method.HandlerTypePredicate;
    import org.springframework.web.bind.annotation.RestController;
    import org.springframework.web.servlet.config.annotation.PathMatchConfigurer;
    class Setup { void set(PathMatchConfigurer paths) { paths.addPathPrefix("/p", ${test}); } }`,
  'A.java': `package app.api; import org.springframework.web.bind.annotation.*;
    @RestController public class A { @GetMapping("/a") void a() {} }`,
  'B.java': `package app.apis; import org.springframework.web.bind.annotation.*; import org.springframework.stereotype.Controller;
    @Controller public class B { @GetMapping("/b") void b() {} }`,
});

test.each([
  ['HandlerTypePredicate.forAnnotation(RestController.class)', '/b /p/a'],
  ['HandlerTypePredicate.forBasePackage("app.api")', '/b /p/a'],
  ['HandlerTypePredicate.forAssignableType(app.apis.B.class)', '/a /p/b'],
  ['type -> type.getPackageName().startsWith("app.api")', '/p/a /p/b'],
  ['type -> true', '/p/a /p/b'],
  ['type -> !type.isAnnotationPresent(RestController.class)', '…/a …/b'],
])('addPathPrefix with %s', async (test, paths) => expect((await served(spring(test))).join(' ')).toBe(paths));

test('Spring: composed annotations and nested functions', () =>
  check({
    'A.java': `import org.springframework.web.bind.annotation.*;
      import static org.springframework.web.servlet.function.RequestPredicates.path;
      import org.springframework.web.servlet.function.RouterFunctions;
      @RestController @RequestMapping("/v1") @interface Api {}
      @Api class A {
        @GetMapping("/a") void a() {} // @serves GET /v1/a
        Object b = RouterFunctions.nest(path("/n"), RouterFunctions.route().GET("/b", r -> null).build()); // @serves GET /n/b
      }`,
  }));

test('ASP.NET serves public actions of public controllers alone', () =>
  check({
    'A.cs': `using Microsoft.AspNetCore.Mvc;
      [Route("a")] public partial class AController : Base, IRouted {
        [HttpGet("static")] public static void Static() {}
        [HttpGet("generic")] public void Generic<T>() {}
        [HttpGet("internal")] internal void Internal() {}
        [HttpGet("hidden")] public override void Hidden() {}
        public void Promised() {}
        public class NestedController : ControllerBase { [HttpGet("nested")] public void Get() {} }
      }
      public partial class AController {
        [HttpGet("part")] public void Part() {} // @serves GET /a/part
      }
      public abstract class Base : ControllerBase { [NonAction] public virtual void Hidden() {} }
      public interface IRouted { [HttpGet("promised")] void Promised(); }
      class InternalController : ControllerBase { [HttpGet("no")] public void Get() {} }
      public class OpenController<T> : ControllerBase { [HttpGet("no")] public void Get() {} }
      public class Helper { [HttpGet("no")] public void Get() {} }
      public class PlainController {
        [HttpGet("plain")] public void Get() {} // @serves GET /plain
      }`,
  }));

test("ASP.NET: the project's own attributes, and prefixes that are not known", async () => {
  const controller = (name, attribute, base = 'ControllerBase') =>
    `${attribute} public class ${name}Controller : ${base} { [HttpGet("${name.toLowerCase()}")] public void Get() {} }`;
  expect(
    await served({
      'A.cs': `using Microsoft.AspNetCore.Mvc; using Microsoft.AspNetCore.Mvc.Routing;
        public class VersionedAttribute : RouteAttribute { public VersionedAttribute(string v) : base($"api/{v}") {} }
        public class FirstAttribute : VersionedAttribute { public FirstAttribute() : base("v1") {} }
        public class ProvidedAttribute : System.Attribute, IRouteTemplateProvider { public string Template => "given"; }
        ${controller('A', '[Versioned("v2")]')} ${controller('B', '[First]')} ${controller('C', '[Provided]')}
        ${controller('D', '', 'Acme.Web.AcmeController')}`,
    }),
  ).toEqual(['/api/v1/b', '/api/v2/a', '/given/c', '…/d']);
  expect(
    await served({
      'A.cs': `using Microsoft.AspNetCore.Mvc; using Microsoft.AspNetCore.Mvc.ApplicationModels; ${controller('A', '')}
        class Prefix : IApplicationModelConvention { AttributeRouteModel prefix; }`,
    }),
  ).toEqual(['…/a']);
});
