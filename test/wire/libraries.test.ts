// Endpoints whose names or addresses pass through a library: the tree's own, a vendored one, or a generated gateway.
import { expect, test } from 'vitest';
import { isVendored } from '../../builder/source/vendored.ts';
import { check, checkReach } from './support.ts';

test("Go's functional options outrank a default, each for its own object", () =>
  checkReach({
    app: {
      'go.mod': 'module shop\n',
      'bus/bus.go': `package bus
import amqp "github.com/rabbitmq/amqp091-go"
type Option func(*bus)
func Exchange(name string) Option { return func(b *bus) { b.exchange = name } }
func Queue(name string) Option { return func(b *bus) { b.queue = name } }
type bus struct { ch *amqp.Channel; exchange, queue string }
func New(opts ...Option) *bus {
  b := &bus{exchange: "usual", queue: "usual"}
  for _, opt := range opts { opt(b) }
  return b
}
func (b *bus) Configure(opts ...Option) { for _, opt := range opts { opt(b) } }
func (b *bus) Send() { b.ch.Publish(b.exchange, "key", false, false, amqp.Publishing{}) }
func (b *bus) bind() {
  ch := b.ch
  if b.queue == "" { ch = pool.Take() }
  q, _ := ch.QueueDeclare(b.queue, true, false, false, false, nil)
  b.ch.QueueBind(q.Name, "key", b.exchange, false, nil)
}
func (b *bus) Listen(fn func(<-chan amqp.Delivery)) {
  b.bind()
  all, _ := b.ch.Consume(b.queue, "", false, false, false, false, nil)
  fn(all)
}`,
      'main.go': `package main
import "shop/bus"
func paid(any) {} // @handler paid
func sent(any) {} // @handler sent
func usual(any) {} // @handler usual
func listen() {
  bus.New(bus.Exchange("paid"), bus.Queue("a")).Listen(paid)
  b := bus.New()
  b.Configure(bus.Exchange("sent"), bus.Queue("b"))
  b.Listen(sent)
  bus.New().Listen(usual)
}
func main() {
  bus.New(bus.Exchange("paid")).Send() // @reaches paid
  b := bus.New()
  b.Configure(bus.Exchange("sent"))
  b.Send() // @reaches sent
  bus.New().Send() // @reaches usual
}`,
    },
  }));

test('vendored code is a library: it has no endpoints, and its calls are still known', async () => {
  await check({
    'go.mod': 'module shop\nrequire github.com/gorilla/mux v1.8.0\n',
    'vendor/github.com/gorilla/mux/mux.go': `package mux
import "net/http"
type Router struct{}
func NewRouter() *Router { http.Get("http://theirs/ping"); return &Router{} }
func (r *Router) HandleFunc(path string, f func()) {}`,
    'main.go': `package main
import "github.com/gorilla/mux"
func main() { mux.NewRouter().HandleFunc("/own", main) } // @serves * /own`,
    'static/js/vendor/widget.js': "fetch('/theirs')",
    'src/vendor/list.js': "fetch('/vendors') // @requests GET /vendors",
  });
  const own = ['vendor/views.py', 'app/third_party/pay.py', 'vendor/src/main.rs', 'resources/views/vendor/a/b/c.php'];
  expect(own.filter(isVendored)).toEqual([]);
  const theirs = ['api/vendor/acme/log/A.php', 'vendor/bundle/a.rb', 'vendor/serde/src/lib.rs', 'A/wwwroot/lib/a.js'];
  expect(theirs.filter(isVendored)).toEqual(theirs);
});

test("a base passes through an `env` module and a struct's unnamed fields, to a ServeHTTP", () =>
  checkReach({
    shop: {
      'go.mod': 'module shop\n',
      'main.go': `package main
import ("net/http"; "github.com/acme/env")
var address = env.String("PAY_URL", false, "http://pay/charge", "Where to pay")
type Client struct { http *http.Client; url string }
func New(url string) *Client { return &Client{&http.Client{}, url} }
func (c *Client) Pay() { c.http.Post(c.url, "", nil) } // @reaches charge
func main() { New(*address) }`,
    },
    pay: {
      'go.mod': 'module pay\n',
      'main.go': `package main
import "net/http"
type Charge struct{}
func NewCharge() *Charge { return &Charge{} }
func (c *Charge) ServeHTTP(w http.ResponseWriter, r *http.Request) {} // @handler charge
func main() { charge := NewCharge(); http.Handle("/charge", charge) }`,
    },
  }));

test('grpc-gateway calls the methods that have an HTTP rule', () =>
  checkReach({
    app: {
      'go.mod': 'module shop\n',
      'cart.proto': `syntax = "proto3"; package shop; option go_package = "shop/pb"; message M {}
service Carts { rpc Get(M) returns (M) { option (google.api.http) = { get: "/cart" }; } rpc Drop(M) returns (M); }`,
      'proxy/main.go': `package main
import "shop/pb"
func main() { pb.RegisterCartsHandlerFromEndpoint(nil, nil, "carts:80", nil) } // @reaches get`,
      'carts/main.go': `package main
import ("context"; "shop/pb")
type server struct { pb.UnimplementedCartsServer }
func (s *server) Get(c context.Context, m *pb.M) (*pb.M, error) { return m, nil } // @handler get
func (s *server) Drop(c context.Context, m *pb.M) (*pb.M, error) { return m, nil }
func main() { pb.RegisterCartsHandlerServer(nil, nil, &server{}) }`,
    },
  }));

test("Refit takes its base from the client that it is given, and a bus's callback the classes that it decodes", async () => {
  await check({
    'A.cs': `using System; using System.Net.Http; using Refit;
interface IUsers { [Get("/users")] string All(); } // @requests GET /api/users
class Users { public Users(HttpClient http) { http.BaseAddress = new Uri("http://users/api"); RestService.For<IUsers>(http); } }`,
  });
  await checkReach({
    app: {
      'A.cs': `using RabbitMQ.Client; using Newtonsoft.Json.Linq;
class Paid {} class Sent {} class Settings {}
interface IMessagePublisher { void Publish(string type, object message); }
interface IMessageHandlerCallback { void HandleMessage(string type, JObject json); }
class Worker : IMessageHandlerCallback {
  public void HandleMessage(string type, JObject json) { if (type == "Paid") Handle(json.ToObject<Paid>()); }
  void Handle(Sent sent) {}
  void Handle(Paid paid) {} // @handler paid
  void Load(JObject json) { json.ToObject<Sent>(); }
}
class Shop(IMessagePublisher bus) { void Run() {
  bus.Publish("Paid", new Paid()); // @reaches paid
  bus.Publish("Sent", new Sent());
} }`,
    },
  });
});

test("an operation that is SWR's key is sent there", () =>
  checkReach({
    app: {
      'web.js': `import useSWR from 'swr'; import { gql } from '@apollo/client';
const BOOKS = gql\`query Books { books { id } }\`;
export const A = (fetcher) => useSWR(BOOKS, fetcher); // @reaches books
export const B = (fetcher) => useSWR({ query: BOOKS, variables: {} }, fetcher); // @reaches books`,
      'api.js': `import { ApolloServer } from '@apollo/server';
function books() {} // @handler books
new ApolloServer({ resolvers: { Query: { books } } });`,
    },
  }));
