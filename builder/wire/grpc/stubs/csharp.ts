// Grpc.Tools, with ASP.NET's server and its factory of clients.

import { NONE } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import type { CallSite } from '../../../flow/program.ts';
import type { Val } from '../../../flow/values.ts';
import { nearest } from '../../../languages/proto/rules/names.ts';
import type { Unit } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Api, ofKind, type Stubs } from '../tracing/model.ts';
import type { Tracer } from '../tracing/trace.ts';

const nested = (suffix: string): RegExp =>
  new RegExp(String.raw`^(?:(?<from>.+)\.)?(?<service>\w+)\.\k<service>${suffix}$`);

function typeArgumentOf(unit: Unit, id: number): number {
  const term = unit.facts.terms[id];
  return (term?.[0] === 'call' ? term[3]?.[0] : undefined) ?? NONE;
}

const factoriesIn = ({ flow }: Reader): CallSite[] => flow.program.calls((name) => name === 'AddGrpcClient');

/** The address in `AddGrpcClient<Cart.CartClient>(o => o.Address = new Uri(address))`. */
function configured(api: Api, user: Unit, tracer: Tracer): Val | undefined {
  const { flow, base } = tracer.reader;
  const all = tracer.reader.once(factoriesIn);
  const own = all.filter(({ unit, id }) =>
    ofKind('client', tracer.at(unit, typeArgumentOf(unit, id))).some((client) => client.api.name === api.name),
  );
  const [site, other] = nearest(own, user.path, ({ unit }) => unit.path);
  if (!site || other) return undefined;
  const { unit, id } = site;
  flow.begin(base);
  const closures = new Invocation(flow, base.root, unit, id).positional.map((each) => unit.facts.terms[each.id]);
  const write = flow.program.writesOf('Address').find((each) => {
    const holder = each.unit === unit ? flow.linker.denote(unit, each.holder) : undefined;
    return (
      holder?.kind === 'variable' &&
      closures.some((term) => term?.[0] === 'decl' && term[1] === holder.symbol.decl.parent)
    );
  });
  const made = unit.facts.terms[write?.value ?? NONE];
  return write && flow.value({ unit, id: made?.[0] === 'new' ? (made[2][0] ?? NONE) : write.value, env: base.root });
}

export const csharp: Stubs = {
  language: 'csharp',
  packages: ['Grpc'],
  client: nested('Client'),
  base: nested('Base'),
  ownMethods: /^(WithHost|ToString|Equals|GetType|GetHashCode)$/,
  affixes: /Async$/,
  isHandler: ({ decl }) => /ServerCallContext/.test(decl.signature ?? '') && decl.visibility !== 'private',
  configured,
  bare: { names: /^(BlockingUnary|Async(Unary|(Client|Server|Duplex)Streaming))Call$/, arguments: 3 },
  registration: {
    names: /^(MapGrpcService|BindService)$/,
    read: (_name, { unit, id, env, positional }) => [
      { implementation: positional.at(-1) ?? { unit, id: typeArgumentOf(unit, id), env } },
    ],
  },
  transcoder: /^AddJsonTranscoding$/,
};
