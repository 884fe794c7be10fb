// Nest's gRPC transport, which names services and methods in strings and takes their package from its options.
import { folded } from '../../../../src/format/rpc.ts';
import { NONE } from '../../../facts/facts.ts';
import type { Invocation } from '../../../flow/invocation.ts';
import { either, literals, UNKNOWN, type Val } from '../../../flow/values.ts';
import { nearest } from '../../../languages/proto/rules/names.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Api, type Client, type Handler, pascalCase, type Target } from '../tracing/model.ts';
import type { Tracer } from '../tracing/trace.ts';

const PACKAGES = ['@nestjs/microservices'];
const HANDLES = /^Grpc(Method|StreamMethod|StreamCall)$/;
/** ts-proto's decorator of a class, which marks each of the service's methods. */
const CONTROLLER = /^(?<from>.+)\.(?<service>\w+)ControllerMethods$/;
const NAME_CONSTANT = /^(?<from>.+)\.(?<service>[A-Z\d_]+)_SERVICE_NAME$/;

/** An object of options that has a `protoPath`, once for each package that it names. */
interface Options {
  unit: Unit;
  name: string;
  url?: Val;
}

function packagesIn({ flow, base, units }: Reader): Options[] {
  const read = (unit: Unit): Options[] =>
    unit.facts.terms.flatMap((term) => {
      const entries = term[0] === 'object' ? term[1].map((id) => unit.facts.terms[id]) : [];
      const [name, path, url] = ['package', 'protoPath', 'url'].map((key) =>
        entries.find((each) => each?.[0] === 'named' && each[1] === key),
      );
      if (!path || name?.[0] !== 'named') return [];
      flow.begin(base);
      const at = (id: number): Val => flow.value({ unit, id, env: base.root });
      const address = url?.[0] === 'named' ? at(url[2]) : undefined;
      return literals(flow.flatten(at(name[2]))).map((each) => ({ unit, name: each, url: address }));
    });
  return units.flatMap(read);
}

/** The `url` of the nearest options for a service's package. Those of a server say where it listens. */
function targetOf(api: Api, user: Unit, tracer: Tracer): Target | undefined {
  const isClient = ({ unit, name }: Options): boolean =>
    (api.package === undefined ? api.source.from.join() : api.package) === name &&
    !/(create|connect)Microservice/.test(tracer.reader.tree.text(unit.path) ?? '');
  const urls = nearest(tracer.reader.once(packagesIn).filter(isClient), user.path, ({ unit }) => unit.path).map(
    ({ url }) => url,
  );
  return urls.length ? { address: either(urls.map((url) => url ?? UNKNOWN)) } : undefined;
}

function apiNamed(service: string, user: Unit, tracer: Tracer): Api {
  const { protos } = tracer;
  const all = tracer.reader.once(packagesIn);
  const declaring = all.filter(({ name }) => protos.named(`${name}.${service}`).length > 0);
  const from = nearest(declaring.length ? declaring : all, user.path, ({ unit }) => unit.path).map(({ name }) => name);
  return protos.api(service, { language: 'typescript', from: [...new Set(from)] }, user);
}

/** `client.getService<Heroes>('HeroesService')`. */
export function nestClient(call: Invocation, tracer: Tracer): Client[] {
  if (tracer.reader.once(packagesIn).length === 0 && !tracer.reader.tree.text(call.unit.path)?.includes('ClientGrpc'))
    return [];
  tracer.reader.flow.begin(call.env.world);
  const named = literals(call.arg(0)).map((service) => apiNamed(service, call.unit, tracer));
  const constant = (): Api[] => tracer.apisIn(tracer.trace(call.positional[0]), NAME_CONSTANT, call.unit);
  // The constant `HERO_SERVICE_NAME` is for a service named `Hero` or `HeroService`.
  const completed = (api: Api): Api =>
    api.package === undefined
      ? tracer.protos.api(`${pascalCase(api.name.toLowerCase())}Service`, api.source, call.unit)
      : api;
  return (named.length ? named : constant().map(completed)).map((api) => ({
    kind: 'client',
    api,
    target: targetOf(api, call.unit, tracer),
  }));
}

function* markedMethods(handler: Sym, tracer: Tracer): Iterable<Handler> {
  for (const { name, call } of tracer.reader.annotations(handler, PACKAGES)) {
    if (!HANDLES.test(name)) continue;
    const [service = handler.parent?.decl.name ?? ''] = literals(call.arg(0));
    const [written = handler.decl.name] = literals(call.arg(1));
    const api = apiNamed(service, handler.unit, tracer);
    const method = tracer.methodOf(api, written);
    if (method) yield { api, method, handler };
  }
}

function* markedClass(type: Sym, tracer: Tracer): Iterable<Handler> {
  const { unit, decl } = type;
  for (const id of decl.decorators ?? []) {
    const term = unit.facts.terms[id];
    for (const api of tracer.apisIn(tracer.at(unit, term?.[0] === 'call' ? term[1] : NONE), CONTROLLER, unit)) {
      for (const handler of type.members.filter(tracer.stubs.isHandler)) {
        const { name, kind } = handler.decl;
        const method = api.methods ? api.methods.find((each) => folded(each) === folded(name)) : pascalCase(name);
        if (method && kind === 'function') yield { api, method, handler };
      }
    }
  }
}

export function* nestHandlers(tracer: Tracer): Iterable<Handler> {
  for (const symbol of tracer.reader.annotated()) {
    if (!tracer.isWritten(symbol)) continue;
    yield* symbol.decl.kind === 'type' ? markedClass(symbol, tracer) : markedMethods(symbol, tracer);
  }
}
