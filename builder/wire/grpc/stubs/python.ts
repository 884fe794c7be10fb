// grpcio, with and without asyncio, and grpclib.
import { NONE } from '../../../facts/facts.ts';
import type { Stubs } from '../tracing/model.ts';

const inModule = (name: string): RegExp => new RegExp(String.raw`^(?:(?<from>.+)\.)?${name}$`);
const ADD = inModule(String.raw`add_(?<service>\w+)Servicer_to_server`);

export const python: Stubs = {
  language: 'python',
  packages: ['grpc', 'grpclib'],
  client: inModule(String.raw`(?<service>\w+)Stub`),
  base: /^(?<from>.*(?:grpc|pb2)\w*)\.(?<service>\w+)(?:Servicer|Base)$/,
  ownMethods: /^[_a-z]/,
  bare: { names: /^(unary|stream)_(unary|stream)$/, arguments: 1 },
  isHandler: ({ decl, params }) => /^[A-Z]/.test(decl.name) && params.length > 0,
  isLikely: (from) => /grpc|pb2/.test(from),
  registration: {
    names: /^add_\w+Servicer_to_server$/,
    read(_name, call, tracer) {
      const { unit, id } = call;
      const [term, implementation] = [unit.facts.terms[id], call.written(0, 'servicer')];
      const apis = tracer.apisIn(tracer.at(unit, term?.[0] === 'call' ? term[1] : NONE), ADD, unit);
      return implementation ? apis.map((api) => ({ api, implementation })) : [];
    },
  },
};
