// grpc-js with proto-loader or static stubs, ts-proto, protobuf-ts, grpc-web, nice-grpc, Connect and Nest.
import type { Invocation } from '../../../flow/invocation.ts';
import type { Expr } from '../../../flow/values.ts';
import { type Api, ofKind, type Stubs, type Traced } from '../tracing/model.ts';
import type { Tracer } from '../tracing/trace.ts';
import { nestClient, nestHandlers } from './nest.ts';

/** The definition of a service has its name, with or without a word after it. */
const DEFINITIONS = [
  /^(?<from>.+)\.(?<service>[A-Z]\w*)(?:Definition|Client\.service)$/,
  /^(?<from>.+grpc_pb(?:\.js)?)\.(?<service>[A-Z]\w*)Service$/,
  /^(?<from>.+)\.(?<service>[A-Z]\w*Service)Service$/,
  /^(?<from>.+)\.(?<service>[A-Z]\w*)$/,
  /^(?<from>.+)\.(?<service>[A-Z]\w*)Service$/,
];
const FROM_DEFINITION = /^(create(Promise|Callback)?Client|makeGenericClientConstructor)$/;

function definedBy(expr: Expr | undefined, tracer: Tracer): Api[] {
  if (!expr) return [];
  return ofKind('name', tracer.trace(expr)).flatMap((name) => {
    if (name.loaded) return tracer.loaded(name, expr.unit) ?? [];
    // protobuf-ts begins a definition's name in lower case.
    const texts = name.texts.map((text) => text.replace(/\.[a-z](?=\w*Definition$)/, (first) => first.toUpperCase()));
    const apis = DEFINITIONS.flatMap((pattern) => tracer.apisIn([{ ...name, texts }], pattern, expr.unit));
    return apis.find((api) => api.package !== undefined) ?? apis[0] ?? [];
  });
}

function result(name: string, call: Invocation, tracer: Tracer): Traced[] | undefined {
  if (name === 'loadPackageDefinition' || (name === 'load' && isOldLoader(call, tracer)))
    return [{ kind: 'name', texts: [''], opens: [], loaded: true }];
  if (name === 'getService') return nestClient(call, tracer);
  // nice-grpc's factory of clients has `create(definition, channel)`.
  const isFactory =
    name === 'create' && call.positional.length > 1 && tracer.reader.tree.text(call.unit.path)?.includes('nice-grpc');
  if (!FROM_DEFINITION.test(name) && !isFactory) return undefined;
  return definedBy(call.positional[0], tracer).map((api) => ({ kind: 'client', api, target: { call, from: 1 } }));
}

function isOldLoader({ unit, id }: Invocation, tracer: Tracer): boolean {
  const term = unit.facts.terms[id];
  return term?.[0] === 'call' && ofKind('name', tracer.at(unit, term[1])).some(({ texts }) => texts[0] === 'grpc.load');
}

export const node: Stubs = {
  language: 'typescript',
  packages: ['@grpc/grpc-js', 'grpc', 'nice-grpc', '@connectrpc', '@protobuf-ts', '@nestjs/microservices'],
  // A client comes from the tree's own files or from a package of stubs, not from a library that happens to share its name.
  client:
    /^(?<from>(?:[.~#]|@\/|.*(?:\/|proto|rpc|pb)).*)\.(?:I(?=[A-Z][a-z]))?(?<service>[A-Z]\w*?)(?:Promise)?Client(?:Impl)?$/,
  ownMethods: /^(close|getChannel|waitForReady|then|catch|make\w+Request|toString)$/,
  affixes: /Async$/,
  isHandler: ({ decl }) => decl.label !== 'Constructor' && decl.visibility !== 'private' && !/^[_#]/.test(decl.name),
  isLikely: (from) =>
    /_pb\b|proto|[._]connect|grpc/i.test(from) && !/^@(grpc|connectrpc|nestjs|bufbuild|opentelemetry)\//.test(from),
  result,
  bare: { names: /^make(Unary|(Client|Server|Bidi)Stream)Request$/, arguments: 3 },
  registration: {
    names: /^(addService|addProtoService|adaptService|service|add)$/,
    read: (_name, { positional: [definition, implementation] }, tracer) =>
      implementation ? definedBy(definition, tracer).map((api) => ({ api, implementation })) : [],
  },
  handlers: nestHandlers,
};
