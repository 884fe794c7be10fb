import { expect, test } from 'vitest';
import { findEndpoints } from '../../builder/wire/index.ts';
import { endsOf } from '../../src/query/wire/rpcs.ts';
import { linkFiles } from '../support/link.ts';
import { check, checkReach } from './support.ts';

const proto = (name, options = '') => `syntax = "proto3";
package ${name};
${options}
service Barrels { rpc Fill(Order) returns (Barrel); rpc DrainAll(Order) returns (Barrel); }
service Taps { rpc Fill(Order) returns (Barrel); }
message Order { string ale_name = 1; Size size = 2; }
message Size { int32 litres = 1; }
message Barrel { string label = 1; }`;

const V1 = proto('pub.v1', 'option java_package = "com.pub.old"; option csharp_namespace = "Pub.Old";');
const V2 = proto('pub.v2', 'option java_package = "com.pub.api"; option csharp_namespace = "Pub.Api";');
const PROTOS = { 'proto/pub/v1/pub.proto': V1, 'proto/pub/v2/pub.proto': V2 };

const GO_SERVER = {
  'go.mod': 'module example.com/cellar\nrequire google.golang.org/grpc v1.65.0',
  'main.go': `package main
import ("context"; "google.golang.org/grpc"; pb "example.com/cellar/gen/pub/v2")
type spare struct{ pb.UnimplementedBarrelsServer }
func (spare) Fill(ctx context.Context, o *pb.Order) (*pb.Barrel, error) { return nil, nil }
type cellar struct{ pb.UnimplementedBarrelsServer }
func (c *cellar) Fill(ctx context.Context, o *pb.Order) (*pb.Barrel, error) { return nil, nil } // @handler fill
func (c *cellar) DrainAll(ctx context.Context, o *pb.Order) (*pb.Barrel, error) { return nil, nil } // @handler drain
func newCellar() pb.BarrelsServer { return &cellar{} }
func main() { pb.RegisterBarrelsServer(grpc.NewServer(), newCellar()) }`,
};

const CLIENTS = {
  'go/go.mod': 'module example.com/bar\nrequire google.golang.org/grpc v1.65.0',
  'go/bar.go': `package bar
import ("context"; "google.golang.org/grpc"; pubv2 "example.com/bar/gen/pub/v2"; old "example.com/bar/gen/pub/v1")
type filler interface{ Fill(context.Context, *pubv2.Order, ...grpc.CallOption) (*pubv2.Barrel, error) }
type Bar struct{ narrow filler; pubv2.BarrelsClient }
func New(conn *grpc.ClientConn) *Bar { return &Bar{narrow: pubv2.NewBarrelsClient(conn)} }
func (b *Bar) Run(ctx context.Context, conn *grpc.ClientConn) {
  b.narrow.Fill(ctx, nil) // @reaches fill
  b.DrainAll(ctx, nil) // @reaches drain
  old.NewBarrelsClient(conn).Fill(ctx, nil)
  pubv2.NewTapsClient(conn).Fill(ctx, nil)
}`,
  'py/bar.py': `import grpc
from pub.v2 import pub_pb2_grpc
class Bar:
    def __init__(self, stub): self.stub = stub
    def drain(self): return self.stub.DrainAll.future(None)  # @reaches drain
async def run():
    async with grpc.aio.insecure_channel("cellar:1") as channel:
        stub = pub_pb2_grpc.BarrelsStub(channel)
        Bar(stub)
        await stub.Fill(None)  # @reaches fill`,
  'java/Bar.java': `package bar;
import com.pub.api.*;
import net.devh.boot.grpc.client.inject.GrpcClient;
class Bar {
  @GrpcClient("cellar") BarrelsGrpc.BarrelsBlockingStub barrels;
  void run(io.grpc.Channel channel) {
    barrels.withDeadlineAfter(1, null).drainAll(null); // @reaches drain
    BarrelsGrpc.newFutureStub(channel).fill(null); // @reaches fill
    com.pub.old.BarrelsGrpc.newStub(channel).fill(null);
  }
}`,
  'java/Pub.java': `package bar;
import com.pub.api.Barrels;
import io.quarkus.grpc.GrpcClient;
class Pub { @GrpcClient Barrels cellar;
  void run() { cellar.fill(null); } } // @reaches fill`,
  'kt/Bar.kt': `package bar
import com.pub.api.BarrelsGrpcKt.BarrelsCoroutineStub
class Counter(channel: io.grpc.Channel) {
  private val stub: BarrelsCoroutineStub = BarrelsCoroutineStub(channel)
  private val late by lazy { BarrelsCoroutineStub(channel) }
  suspend fun a() = stub.fill(order()) // @reaches fill
  suspend fun b() = late.drainAll(order()) // @reaches drain
}`,
  'cs/Bar.cs': `using Grpc.Core;
using Pub.Api;
using static Pub.Api.Barrels;
class Bar(Barrels.BarrelsClient barrels, Minio.MinioClient files) {
  async Task Run(ChannelBase channel) {
    await barrels.FillAsync(null); // @reaches fill
    new BarrelsClient(channel).DrainAll(null); // @reaches drain
    files.Fill(null);
  }
}`,
  'rs/Cargo.toml': '[package]\nname = "bar"\n[dependencies]\ntonic = "0.12"',
  'rs/src/main.rs': `pub mod api { tonic::include_proto!("pub.v2"); }
use api::barrels_client::BarrelsClient;
struct Bar { barrels: BarrelsClient<tonic::transport::Channel> }
impl Bar { async fn run(&self) {
  self.barrels.clone().drain_all(1).await; // @reaches drain
  let mut made = BarrelsClient::connect("http://cellar:1").await.unwrap();
  made.fill(1).await; // @reaches fill
} }`,
  'cc/bar.cc': `#include <grpcpp/grpcpp.h>
using pub::v2::Barrels;
class Bar { std::unique_ptr<Barrels::Stub> stub_;
  void run() {
    stub_->Fill(1); // @reaches fill
    stub_->async()->DrainAll(1); // @reaches drain
  } };`,
  'js/client.js': `const grpc = require('@grpc/grpc-js');
const { Barrels } = grpc.loadPackageDefinition(definition).pub.v2;
module.exports = new Barrels('cellar:1');`,
  'js/bar.js': `const barrels = require('./client');
barrels.drainAll({}); // @reaches drain`,
  'ts/typed.ts': `import * as grpc from '@grpc/grpc-js';
interface Loaded { pub: { v2: { Barrels: any } } }
const loaded = grpc.loadPackageDefinition(definition) as unknown as Loaded;
export default new loaded.pub.v2.Barrels('cellar:1');`,
  'ts/user.ts': `import barrels from './typed';
barrels.fill({}); // @reaches fill`,
  'ts/bar.ts': `import { createClient } from '@connectrpc/connect';
import * as grpc from '@grpc/grpc-js';
import { promisify } from 'node:util';
import { BarrelsClient } from './gen/pub/v2/pub_grpc_pb';
import { BarrelsPromiseClient } from './gen/pub/v2/pub_grpc_web_pb';
import { Barrels, Taps } from './gen/pub/v2/pub_pb';
const stub = new BarrelsClient('cellar:1', grpc.credentials.createInsecure());
export const fill = promisify(stub.fill).bind(stub); // @reaches fill
stub.close();
new BarrelsPromiseClient('/').drainAll({}); // @reaches drain
const clientOf = (service) => createClient(service, transport);
clientOf(Barrels).fill({}); // @reaches fill
clientOf(Taps).fill({});
function send(method, request) { return stub[method](request); }
send('drainAll', {}); // @reaches drain`,
};

test('every language’s clients reach a handler, with the .proto files in a third repository', async () => {
  const { planes } = await checkReach({ protos: PROTOS, cellar: GO_SERVER, bar: CLIENTS });
  const drain = planes[0].contracts.filter(({ path }) => path === 'pub.v2.Barrels/DrainAll');
  const ends = endsOf(drain, planes).map(({ end }) => `${end.side} ${end.file}`);
  const callers = Object.keys(CLIENTS).filter((file) => CLIENTS[file].includes('@reaches drain'));
  expect([...new Set(ends)].sort()).toEqual([...callers.map((file) => `requests ${file}`), 'serves main.go'].sort());
});

test('every language’s clients reach a handler, with the .proto files beside them', async () => {
  await checkReach({ cellar: { ...PROTOS, ...GO_SERVER }, bar: { ...PROTOS, ...CLIENTS } });
});

test('every language’s servers', async () => {
  await check({
    ...PROTOS,
    'Cellar.java': `package cellar;
import com.pub.api.*;
import io.quarkus.grpc.GrpcService;
abstract class Base extends BarrelsGrpc.BarrelsImplBase {
  public void drainAll(Order order, io.grpc.stub.StreamObserver<Barrel> out) {} // @serves RPC pub.v2.Barrels/DrainAll
}
class Cellar extends Base {
  public void fill(Order order, io.grpc.stub.StreamObserver<Barrel> out) {} // @serves RPC pub.v2.Barrels/Fill
  void tidy() {}
}
@GrpcService class Counter implements Taps {
  public Uni<Barrel> fill(Order order) { return null; } // @serves RPC pub.v2.Taps/Fill
}`,
    'Old.kt': `package old
import com.pub.old.TapsGrpcKt.TapsCoroutineImplBase
class Old : TapsCoroutineImplBase() {
  override suspend fun fill(request: Order) = barrel() // @serves RPC pub.v1.Taps/Fill
}`,
    'cellar.py': `from pub.v1 import pub_pb2_grpc as rpc
class Plain:
    async def Fill(self, request, context): pass  # @serves RPC pub.v1.Taps/Fill
def serve(server): rpc.add_TapsServicer_to_server(Plain(), server)`,
    'Cargo.toml': '[package]\nname = "cellar"\n[dependencies]\ntonic = "0.12"',
    'src/main.rs': `pub mod api { tonic::include_proto!("pub.v1"); }
use api::barrels_server::Barrels;
struct Cellar;
#[tonic::async_trait]
impl Barrels for Cellar {
  async fn drain_all(&self, request: Request<Order>) {} // @serves RPC pub.v1.Barrels/DrainAll
}
impl Cellar { fn fill(&self) {} }`,
    'cellar.cc': `#include <grpcpp/grpcpp.h>
class Cellar final : public pub::v2::Taps::Service { grpc::Status Fill(grpc::ServerContext* c) override; };
grpc::Status Cellar::Fill(grpc::ServerContext* c) { return {}; } // @serves RPC pub.v2.Taps/Fill`,
    'handlers.js': `exports.drainAll = function (call, done) {}; // @serves RPC pub.v1.Barrels/DrainAll`,
    'server.js': `const grpc = require('@grpc/grpc-js');
const { TapsService } = require('./gen/pub/v2/pub_grpc_pb');
const loaded = grpc.loadPackageDefinition(definition).pub.v1;
const server = new grpc.Server();
server.addService(loaded.Barrels.service, require('./handlers'));
server.addService(TapsService, {
  fill: (call, done) => { // @serves RPC pub.v2.Taps/Fill
    done(null, {});
  },
});
const client = new loaded.Taps('x:1');
export const any = (request) => client[request.name](request); // @requests ?`,
    'nest.ts': `import { type ClientGrpc, GrpcMethod } from '@nestjs/microservices';
export const options = { package: 'pub.v2', protoPath: 'pub.proto' };
interface Remote { fill(order: unknown): unknown }
export class Barrels {
  private taps: Remote;
  constructor(private client: ClientGrpc) {}
  onModuleInit() { this.taps = this.client.getService<Remote>('Taps'); }
  @GrpcMethod()
  drainAll() {} // @serves RPC pub.v2.Barrels/DrainAll
  @GrpcMethod('Barrels', 'Fill')
  pour() { // @serves RPC pub.v2.Barrels/Fill
    return this.taps.fill({}); // @requests RPC pub.v2.Taps/Fill
  }
}`,
  });
});

test('an address chooses among the services that implement one method', async () => {
  const server = (name) => `from pub.v2 import pub_pb2_grpc
from grpc_health.v1 import health_pb2_grpc
class Cellar(pub_pb2_grpc.TapsServicer, health_pb2_grpc.HealthServicer):
    def Fill(self, request, context): pass  # @handler ${name}
    def Check(self, request, context): pass  # @handler ${name}Health`;
  await checkReach({
    app: {
      ...PROTOS,
      'compose.yaml': `services:
  north: { build: ./north }
  south: { build: ./south }
  bar: { build: ./bar, environment: { TAPS: "south:50051" } }`,
      ...Object.fromEntries(['north', 'south', 'bar'].map((name) => [`${name}/Dockerfile`, 'FROM python\nCOPY . .'])),
      'north/main.py': server('north'),
      'south/main.py': server('south'),
      'bar/main.py': `import grpc, os
from pub.v2.pub_pb2_grpc import TapsStub
from grpc_health.v1.health_pb2_grpc import HealthStub
def run(anywhere):
    TapsStub(grpc.insecure_channel(os.environ["TAPS"])).Fill(None)  # @reaches south
    TapsStub(grpc.insecure_channel("dns:///north:50051")).Fill(None)  # @reaches north
    TapsStub(grpc.insecure_channel("taps.brewery.com:443")).Fill(None)
    TapsStub(anywhere).Fill(None)  # @reaches north, south
    HealthStub(grpc.insecure_channel("north:50051")).Check(None)  # @reaches northHealth
    HealthStub(anywhere).Check(None)`,
    },
  });
});

test('generated code names the package and is no end of a call, and a gateway serves a method’s HTTP rule', async () => {
  await check({
    'go.mod': 'module example.com/cellar',
    'menu.proto': `syntax = "proto3"; package menu;
service Menu { rpc Get(M) returns (M) { option (google.api.http) = { get: "/v1/{name=ales/*}/price" }; } }
message M {}`,
    'gen/pub_grpc.pb.go': `package gen
import "google.golang.org/grpc"
type TapsClient interface{ Fill() }
type tapsClient struct{ cc grpc.ClientConnInterface }
func NewTapsClient(cc grpc.ClientConnInterface) TapsClient { return &tapsClient{cc} }
func (c *tapsClient) Fill() { c.cc.Invoke(nil, "/pub.v9.Taps/Fill") }
type UnimplementedTapsServer struct{}
func (UnimplementedTapsServer) Fill() {}
func forward(client TapsClient) { client.Fill() }`,
    'main.go': `package main
import ("example.com/cellar/gen"; "example.com/cellar/menupb"; "google.golang.org/grpc")
type menu struct{}
func (menu) Get() {} // @serves RPC menu.Menu/Get, GET /v1/ales/{}/price
func main() {
  conn, _ := grpc.NewClient("cellar:1")
  defer conn.Close()
  gen.NewTapsClient(conn).Fill() // @requests RPC pub.v9.Taps/Fill
  menupb.RegisterMenuServer(nil, menu{})
  menupb.RegisterMenuHandlerFromEndpoint(nil, nil, "localhost:1", nil) // @requests RPC menu.Menu/Get
}`,
  });
});

test('code has edges to the methods and fields of every copy of a .proto', async () => {
  const linked = await linkFiles({
    'a/pub.proto': V2,
    'b/pub.proto': V2,
    'cellar.py': `import pub_pb2, pub_pb2_grpc
class Cellar(pub_pb2_grpc.TapsServicer):
    def Fill(self, request, context):
        return pub_pb2.Barrel(label=request.size.litres)
def unrelated(thing): return thing.litres`,
    'Bar.java': `import com.pub.api.*;
class Bar { String run(TapsGrpc.TapsBlockingStub taps) {
  return taps.fill(Order.newBuilder().setAleName("x").build()).getLabel(); } }`,
  });
  await findEndpoints(linked, linked.tree, []);
  const into = (name, file = 'a') =>
    linked.graph.edges
      .filter(({ dst }) => dst === `${file}/pub.proto::pub.v2.${name}`)
      .filter(({ type }) => type !== 'CONTAINS' && type !== 'HAS_METHOD')
      .map(({ type, src, properties }) => `${properties._access ?? type} ${src.split('.').slice(-2).join('.')}`)
      .sort();
  const carriers = ['CARRIES Barrels.DrainAll', 'CARRIES Barrels.Fill', 'CARRIES Taps.Fill'];
  expect(into('Taps.Fill')).toEqual(['IMPLEMENTS Cellar.Fill', 'REFERENCES Bar.run']);
  expect(into('Taps.Fill', 'b')).toEqual(into('Taps.Fill'));
  expect(into('Barrels.Fill')).toEqual([]);
  expect(into('Size.litres')).toEqual([...carriers, 'REFERENCES Cellar.Fill']);
  expect(into('Order.ale_name')).toEqual([...carriers, 'write Bar.run']);
  expect(into('Barrel.label')).toEqual([...carriers, 'REFERENCES Bar.run', 'write Cellar.Fill']);
});
