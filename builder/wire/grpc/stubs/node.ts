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
    const apis = DEFINITIONS.flatMap((pattern) => tracer.apisIn([name], pattern, expr.unit));
    return apis.find((api) => api.package !== undefined) ?? apis[0] ?? [];
  });
}

function result(name: string, call: Invocation, tracer: Tracer): Traced[] | undefined {
  if (name === 'loadPackageDefinition' || (name === 'load' && isOldLoader(call, tracer)))
    return [{ kind: 'name', texts: [''], opens: [], loaded: true }];
  if (name === 'getService') return nestClient(call, tracer);
  if (!FROM_DEFINITION.test(name)) return undefined;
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
  client: /^(?<from>(?:[.~#]|@\/|.*(?:\/|proto|rpc|pb)).*)\.(?<service>[A-Z]\w*?)(?:Promise)?Client(?:Impl)?$/,
  ownMethods: /^(close|getChannel|waitForReady|then|catch|make\w+Request|toString)$/,
  affixes: /Async$/,
  isHandler: ({ decl }) => decl.label !== 'Constructor' && decl.visibility !== 'private' && !/^[_#]/.test(decl.name),
  isLikely: (from) =>
    /_pb\b|proto|[._]connect|grpc/i.test(from) && !/^@(grpc|connectrpc|nestjs|bufbuild|opentelemetry)\//.test(from),
  result,
  registration: {
    names: /^(addService|addProtoService|service|add)$/,
    read: (_name, { positional: [definition, implementation] }, tracer) =>
      implementation ? definedBy(definition, tracer).map((api) => ({ api, implementation })) : [],
  },
  handlers: nestHandlers,
};
