// Finds the two ends of gRPC's calls, and those of Connect and Twirp, which share its contracts.
import { groupBy } from '../../../src/common/collections.ts';
import type { Endpoint, Side } from '../../../src/format/endpoint.ts';
import { RPC, viaOf } from '../../../src/format/rpc.ts';
import { calleeName } from '../../flow/program.ts';
import type { Linked, Linker, Unit } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { tidy } from '../http/model/paths.ts';
import type { Held, Library, SourceLine } from '../reading/protocol.ts';
import { declaredAt, type Reader } from '../reading/reader.ts';
import { bareCalls } from './bare.ts';
import { Clients, type RpcCall } from './clients.ts';
import { ProtoEdges } from './edges.ts';
import { Servers } from './servers.ts';
import { cpp } from './stubs/cpp.ts';
import { csharp } from './stubs/csharp.ts';
import { go } from './stubs/go.ts';
import { jvm } from './stubs/jvm.ts';
import { node } from './stubs/node.ts';
import { php } from './stubs/php.ts';
import { python } from './stubs/python.ts';
import { ruby } from './stubs/ruby.ts';
import { rust } from './stubs/rust.ts';
import type { Api, Handler, Stubs } from './tracing/model.ts';
import { Protos } from './tracing/protos.ts';
import { Tracer } from './tracing/trace.ts';

const STUBS: Record<string, Stubs> = {
  go,
  java: jvm,
  kotlin: jvm,
  csharp,
  php,
  python,
  ruby,
  typescript: node,
  rust,
  cpp,
  c: cpp,
};
/** A language none of whose files has one of these words uses no stubs. */
const MENTION = /grpc|proto(?!type|col)|connectrpc|twirp|tonic|pb\b/i;

type ReaderOf = (linker: Linker, units: Unit[], libraries: Library<unknown>[]) => Reader;

const serviceOf = ({ package: name, name: service }: Api): string => (name ? `${name}.${service}` : service);

function endpointAt({ flow }: Reader, side: Side, { owner, line }: SourceLine): Omit<Endpoint, 'method' | 'path'> {
  return { side, file: owner.unit.path, line, test: flow.program.isTest(owner) };
}

const rpcOf = (api: Api, method: string | undefined): Pick<Endpoint, 'protocol' | 'method' | 'path' | 'via'> => ({
  protocol: 'grpc',
  method: RPC,
  path: method ? `${serviceOf(api)}/${method}` : '',
  via: viaOf(api.source, api.package !== undefined),
});

/** The HTTP routes that grpc-gateway and its like make of the `google.api.http` rules of these handlers' methods. */
function transcoded({ reader, stubs: { transcoder }, protos }: Tracer, handlers: readonly Handler[]): Held[] {
  const calls = transcoder
    ? reader.flow.program.calls((name = '', unit) => transcoder.test(name) && !protos.isGenerated(unit))
    : [];
  const services = calls.map(({ unit, id }) => transcoder?.exec(calleeName(unit, id) ?? '')?.groups?.service);
  return handlers.flatMap(({ api, method, handler }) => {
    const [rpc] = services.some((name = api.name) => name === api.name)
      ? protos.named(`${serviceOf(api)}.${method}`)
      : [];
    return (rpc?.decl.extra?.httpRules ?? []).map(([verb, written]): Held => {
      const path = tidy(
        written.replace(/\{[\w.]+(?:=([^}]*))?\}/g, (_, pattern = '*') => pattern).replace(/\*+/g, '{}'),
      );
      const rest = /\*\*\}?$/.test(written) || undefined;
      return [handler, { ...endpointAt(reader, 'serves', declaredAt(handler)), method: verb, path, rest }];
    });
  });
}

function* endpointsOf(reader: Reader, stubs: Stubs, protos: Protos, edges: ProtoEdges): Iterable<Held> {
  const handlers = new Servers(new Tracer(reader, stubs, protos)).handlers();
  // A second tracer starts with nothing remembered, now that the handlers' parameters are known.
  const tracer = new Tracer(reader, stubs, protos);
  tracer.messages.addHandlers(handlers);
  for (const { api, method, handler } of handlers) {
    const at = { owner: handler, line: handler.decl.line ?? handler.decl.startLine ?? 1 };
    if (api.package !== undefined) edges.toCopies('IMPLEMENTS', at, `${serviceOf(api)}.${method}`);
    yield [handler, { ...endpointAt(reader, 'serves', at), ...rpcOf(api, method) }];
  }
  yield* transcoded(tracer, handlers);
  const clients = new Clients(tracer);
  function* requests(calls: Iterable<RpcCall>): Iterable<Held> {
    for (const { api, method, address, ...at } of calls) {
      if (api.package !== undefined) edges.toCopies('REFERENCES', at, `${serviceOf(api)}.${method}`);
      yield [at.owner, { ...endpointAt(reader, 'requests', at), ...rpcOf(api, method), address }];
    }
  }
  yield* requests(bareCalls(tracer));
  for (const unit of tracer.linker.inTurn(reader.units)) {
    if (protos.isGenerated(unit)) continue;
    yield* requests(clients.callsIn(unit));
    if (protos.fieldNames.size) edges.addUses(tracer, unit);
  }
}

/** It also adds the edges from code to the .proto files' declarations. */
export function grpcEndpoints(linked: Linked, tree: Tree, readerOf: ReaderOf): Held[] {
  const protos = new Protos(linked, tree);
  const edges = new ProtoEdges(linked, protos);
  edges.addMethods();
  return linked.linkers.flatMap((linker) => {
    const own = linker.units.filter(({ library }) => !library);
    return [...groupBy(own, ({ language }) => STUBS[language.name])].flatMap(([stubs, units]) => {
      if (!stubs || !units.some(({ path }) => MENTION.test(tree.text(path) ?? ''))) return [];
      return [...endpointsOf(readerOf(linker, units, [{ packages: stubs.packages }]), stubs, protos, edges)];
    });
  });
}
