import { expect, test } from 'vitest';
import { check } from './support.ts';

test('FastAPI: settings, factories, subclasses, mounts and test clients', async () => {
  const sites = await check({
    'app/main.py': `from fastapi import APIRouter, FastAPI
class Settings:
    API: str = "/api"
settings = Settings()
class Guarded(APIRouter):
    def __init__(self, prefix=""):
        super().__init__(prefix=prefix, dependencies=[])
def make(name):
    return APIRouter(prefix=f"/{name}")
cats, dogs, admin = make("cats"), make("dogs"), Guarded(prefix="/admin")
@cats.get("/{id}")  # @serves GET /api/cats/{}
def cat(): ...
@dogs.api_route("/{rest:path}", methods=["PUT", "POST"])  # @serves PUT /api/dogs/{}, POST /api/dogs/{}
def dog(): ...
admin.add_api_route("/stats", cat)  # @serves GET /inner/admin/stats
app, inner = FastAPI(root_path="/proxy"), FastAPI()
for router in (cats, dogs):
    app.include_router(router, prefix=settings.API)
inner.include_router(admin)
app.mount("/inner", inner)`,
    'tests/test_cats.py': `import pytest
from fastapi.testclient import TestClient
from app.main import app
@pytest.fixture
def client():
    return TestClient(app)
def test_cat(client):
    client.get("/api/cats/1")  # @requests GET /api/cats/1`,
  });
  expect(sites.find(({ side }) => side === 'requests')).toMatchObject({ test: true, inProcess: true });
  expect(sites.find(({ path }) => path === '/api/cats/{}').symbol).toBe('app.main.cat');
});

test('Flask: nested blueprints, views and resources', () =>
  check({
    'app.py': `from flask import Blueprint, Flask
from flask.views import MethodView
from flask_restful import Api, Resource
app = Flask(__name__)
parent, child = Blueprint("p", __name__, url_prefix="/p"), Blueprint("c", __name__, url_prefix="/c")
parent.register_blueprint(child)
app.register_blueprint(parent)
@child.route("/<path:rest>")  # @serves GET /p/c/{}
def rest(): ...
class Item(MethodView):
    def get(self): ...
    def delete(self): ...
app.add_url_rule("/items/<int:id>", view_func=Item.as_view("item"))  # @serves GET /items/{}, DELETE /items/{}
class Todo(Resource):
    def put(self): ...
api = Api(parent)
api.add_resource(Todo, "/todo", "/todo/<id>")  # @serves PUT /p/todo, PUT /p/todo/{}
def check():
    app.test_client().get("/p/c/x")  # @requests GET /p/c/x`,
  }));

test('Django REST framework: routers, actions and reverse', () =>
  check({
    'shop/__init__.py': '',
    'shop/views.py': `from rest_framework import mixins, viewsets
from rest_framework.decorators import action
class Orders(mixins.ListModelMixin, viewsets.GenericViewSet):
    def retrieve(self, request, pk): ...
    @action(detail=True, methods=["post"], url_path="re-send")
    def resend(self, request, pk): ...
    @action(detail=False)
    def recent(self, request): ...
def home(request): ...`,
    'shop/urls.py': `from django.urls import include, path
from rest_framework.routers import DefaultRouter
from . import views
router = DefaultRouter()
router.register(r"orders", views.Orders, basename="order")  # @serves GET /api/orders, GET /api/orders/{}, POST /api/orders/{}/re-send, GET /api/orders/recent
urlpatterns = [path("api/", include(router.urls))]
urlpatterns += [path("home/<int:n>/", views.home, name="home")]  # @serves * /home/{}`,
    'shop/tests.py': `from django.test import TestCase
from django.urls import reverse
class Home(TestCase):
    def test_home(self):
        self.client.get("/home/1/")  # @requests GET /home/1
        self.client.post(reverse("shop:home", args=[1]) + "?q=1")  # @requests POST /home/{}
        self.client.get(reverse("order-detail", args=[1]))  # @requests GET /api/orders/{}
        self.client.get(reverse("nowhere"))  # @requests ?`,
  }));

test('Python clients', () =>
  check({
    'c.py': `import os, aiohttp, requests
from urllib.parse import urljoin
from urllib.request import Request, urlopen
class Client:
    def __init__(self, base=None):
        self.base = (base or "https://vendor.example.com").rstrip("/")
        self.session = requests.Session()
    def _call(self, method, path, **kwargs):
        return self.session.request(method, f"{self.base}/v1/{path.lstrip('/')}", **kwargs)
    def drop(self, id):
        return self._call("DELETE", "/things/%s" % id)  # @requests DELETE /v1/things/{}
client = Client(os.environ["THINGS"] + "/")
async def run(id):
    requests.get(urljoin("http://api/v1/", "a/{}".format(id)))  # @requests GET /v1/a/{}
    requests.put(url=os.getenv("API") + "/b")  # @requests PUT /b
    urlopen(Request("http://api/c", data=b""))  # @requests POST /c
    async with aiohttp.ClientSession("http://api:80") as session:
        async with session.patch("/d") as response:  # @requests PATCH /d
            response.headers.get("/e")`,
  }));

test('Go: Echo, gorilla, StripPrefix, fields and resty', () =>
  check({
    'go.mod': 'module example.com/app\ngo 1.22\n',
    'main.go': `package main
import (
	"net/http"
	"github.com/go-resty/resty/v2"
	"github.com/gorilla/mux"
	"github.com/labstack/echo/v4"
)
type Server struct { api *mux.Router; client *resty.Client }
type Registrar interface{ Register(g *echo.Group) }
type Pets struct{}
func (p Pets) Register(g *echo.Group) {
	g.PUT("/pets/:id", nil) // @serves PUT /e/pets/{}
}
func (s *Server) routes() {
	s.api.HandleFunc("/users/{id:[0-9]+}", nil).Methods(http.MethodGet, "POST") // @serves GET /api/users/{}, POST /api/users/{}
	s.api.Methods("DELETE").Path("/x").HandlerFunc(nil) // @serves DELETE /api/x
	s.client.R().SetHeader("a", "b").Get("/far/{id}") // @requests GET /v2/far/{}
}
func main() {
	s := &Server{client: resty.New().SetBaseURL("http://far/v2")}
	s.api = mux.NewRouter().PathPrefix("/api").Subrouter()
	var r Registrar = Pets{}
	r.Register(echo.New().Group("/e"))
	inner := http.NewServeMux()
	inner.HandleFunc("GET /files/{path...}", nil) // @serves GET /in/files/{}
	inner.HandleFunc("GET /{$}", nil) // @serves GET /in
	http.Handle("/in/", http.StripPrefix("/in", inner))
	http.HandleFunc("/static/", nil) // @serves * /static, * /static/{}
	(&http.Client{}).Get("http://far/ok") // @requests GET /ok
}`,
  }));

test('Java: inherited mappings, properties, WebClient beans and builders', () =>
  check({
    'src/main/resources/application.yml': 'server:\n  servlet:\n    contextPath: /ctx\napi:\n  base: /v1\n',
    'src/main/java/a/Api.java': `package a;
import org.springframework.web.bind.annotation.*;
@RequestMapping("\${api.base}/pets")
interface Api { String ONE = "/{id}"; @GetMapping(ONE) String one(long id); }`,
    'src/main/java/a/Pets.java': `package a;
import java.net.URI;
import java.net.http.HttpRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.http.*;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.reactive.function.client.WebClient;
@RestController
class Pets implements Api {
  public String one(long id) { return ""; } // @serves GET /ctx/v1/pets/{}
  @DeleteMapping(path = ONE + "/tag") void untag() {} // @serves DELETE /ctx/v1/pets/{}/tag
  @Bean WebClient far() { return WebClient.builder().baseUrl("http://far/api").build(); }
  private WebClient client;
  void call(long id, String base) {
    client.post().uri("/a/{id}", id).retrieve(); // @requests POST /api/a/{}
    client.method(HttpMethod.PUT).uri(b -> b.path("/b").queryParam("q", id).build()); // @requests PUT /api/b
    HttpRequest.newBuilder().uri(URI.create(base + "/c/" + id)).DELETE().build(); // @requests DELETE /c/{}
  }
}`,
    'src/test/java/a/PetsTest.java': `package a;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
import static org.junit.jupiter.api.Assertions.*;
class PetsTest { void one() { get("/v1/pets/{id}", 1); } } // @requests GET /ctx/v1/pets/{}`,
  }));

test('Rust: Rocket, reassigned routers and a client with a base', () =>
  check({
    'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nrocket = "0.5"\naxum = "0.8"\nreqwest = "0.12"\n',
    'src/main.rs': `#[macro_use] extern crate rocket;
use axum::{routing::{any, put}, Router};
#[get("/<id>?<q>")] fn one() {} // @serves GET /api/{}
#[post("/up/<rest..>", data = "<body>")] fn up() {} // @serves POST /api/up/{}
struct Api { http: reqwest::Client, base: String }
impl Api {
    fn new(base: &str) -> Self { Self { http: reqwest::Client::builder().build().unwrap(), base: base.to_string() } }
    fn url(&self, path: &str) -> String { format!("{}{}", self.base, path) }
    async fn drop(&self, id: u32) {
        self.http.delete(self.url(&format!("/x/{id}"))).send().await; // @requests DELETE /v3/x/{}
    }
}
fn main() {
    Api::new("http://far/v3");
    rocket::build().mount("/api", routes![one, up]);
    let mut inner = Router::new();
    inner = inner.route("/:id", put(one)); // @serves PUT /n/{}
    inner = inner.route("/any/*rest", any(up)); // @serves * /n/any/{}
    Router::new().nest("/n", inner.with_state(()));
}`,
  }));
