// grpc-java and grpc-kotlin, with Spring's starters and Quarkus.
import { literals, only, text } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Annotation } from '../../reading/reader.ts';
import { type Api, ofKind, type Stubs } from '../tracing/model.ts';
import type { Tracer } from '../tracing/trace.ts';

const QUARKUS = 'io.quarkus.grpc';
const PACKAGES = ['io.grpc', 'net.devh.boot.grpc', 'org.springframework.grpc', QUARKUS];
const HOLDER = String.raw`^(?:(?<from>.+)\.)?(?:Mutiny|Reactor|Rx3?|Vertx)?(?<service>\w+?)Grpc(?:Kt)?\.`;
/** Quarkus generates an interface with the service's own name. */
const INTERFACE = /^(?:(?<from>.+)\.)?(?<service>[A-Z]\w*)$/;

const annotationOf = (symbol: Sym, name: string, { reader }: Tracer): Annotation | undefined =>
  reader.annotations(symbol, [...PACKAGES, '']).find((each) => each.name === name);

function interfaceAt({ unit }: Sym, type: number | undefined, tracer: Tracer): Api[] {
  const term = unit.facts.terms[type ?? -1];
  return term?.[0] === 'type' ? tracer.apisIn(tracer.at(unit, term[1]), INTERFACE, unit) : [];
}

export const jvm: Stubs = {
  language: 'java',
  packages: PACKAGES,
  client: new RegExp(String.raw`${HOLDER}\w+Stub$`),
  base: new RegExp(String.raw`${HOLDER}(?:\w+ImplBase|AsyncService)$`),
  ownMethods:
    /^(with[A-Z]\w*|getChannel|getCallOptions|channel|callOptions|toString|equals|hashCode|let|also|apply|run)$/,
  bare: { names: /^(blocking|async|future)(Unary|(Client|Server|Bidi)Streaming)Call$/, arguments: 2 },
  isHandler: ({ decl, unit }) =>
    decl.visibility !== 'private' &&
    (/StreamObserver|\b(Uni|Multi|Mono|Flux)</.test(decl.signature ?? '') ||
      (unit.language.name === 'kotlin' && !!decl.extra?.overrides && decl.params?.length === 1)),
  injected(variable, tracer) {
    const { unit, decl } = variable;
    const annotation = annotationOf(variable, 'GrpcClient', tracer);
    if (!annotation) return [];
    const stubs = ofKind('client', tracer.at(unit, decl.type)).map(({ api }) => api);
    const [name = decl.name] = literals(annotation.call.arg(0, 'value'));
    const settings = [`grpc.client.${name}.address`, `quarkus.grpc.clients.${name}.host`].map((key) =>
      tracer.reader.setting(unit, key),
    );
    const isStated = (value: (typeof settings)[number]): boolean =>
      only('text', value).length > 0 || only('hole', value).some((hole) => hole.variable?.fallback !== undefined);
    const target = { address: settings.find(isStated) ?? text(name) };
    return (stubs.length ? stubs : interfaceAt(variable, decl.type, tracer)).map((api) => ({
      kind: 'client',
      api,
      target,
    }));
  },
  marked: (type, tracer) =>
    annotationOf(type, 'GrpcService', tracer)
      ? (type.decl.bases ?? []).flatMap((base) => interfaceAt(type, base, tracer))
      : [],
  registration: {
    names: /^addService$/,
    read: (_name, { positional: [implementation] }) => (implementation ? [{ implementation }] : []),
  },
};
