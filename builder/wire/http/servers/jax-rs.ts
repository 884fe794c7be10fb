import { EMPTY, literals, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import { moduleOf, Properties } from '../../libraries/settings/spring-properties.ts';
import { type Annotation, declaredAt, type Reader } from '../../reading/reader.ts';
import { type Finding, type HttpLibrary, requestTo, routeOn, UPPER_METHODS } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';
import { annotatedMethods, lineageOf } from './lineage.ts';

const PACKAGES = ['jakarta.ws.rs', 'javax.ws.rs', 'org.eclipse.microprofile.rest.client'];
const MAX_LOCATORS = 4;

const pathIn = (annotations: readonly Annotation[], wanted = 'Path'): Val | undefined =>
  annotations.find(({ name }) => name === wanted)?.call.arg(0, 'value');

/** The methods of a resource, and those of the resources that its locators return. */
function* methodsOf(
  reader: Reader,
  type: Sym,
  above: Val,
  depth = 0,
): Iterable<{ handler: Sym; method: Val; path: Val }> {
  const read = (method: Sym): Annotation[] | undefined => {
    const found = reader
      .annotations(method, PACKAGES)
      .filter(({ name }) => name === 'Path' || UPPER_METHODS.includes(name));
    return found.length ? found : undefined;
  };
  for (const [handler, annotations] of annotatedMethods(reader, type, read)) {
    const path = joinPaths(above, pathIn(annotations) ?? EMPTY);
    const httpMethod = annotations.find(({ name }) => name !== 'Path');
    const returned = reader.flow.linker.evaluate(handler.unit, handler.decl.type ?? -1);
    if (httpMethod) yield { handler, method: text(httpMethod.name), path };
    else if (returned.kind === 'instance' && depth < MAX_LOCATORS)
      yield* methodsOf(reader, returned.symbol, path, depth + 1);
  }
}

/** A MicroProfile client's base URL. The configuration knows it by its class or its `configKey`, and outranks `baseUri`. */
function clientBase(reader: Reader, properties: Properties, type: Sym, { call }: Annotation): Val {
  const [full, [key]] = [reader.flow.linker.keys.base(type), literals(call.arg(undefined, 'configKey'))];
  const keys = (key ? [full, key] : [full]).flatMap((name) =>
    ['uri', 'url'].flatMap((end) => [
      `quarkus.rest-client."${name}".${end}`,
      `quarkus.rest-client.${name}.${end}`,
      `${name}/mp-rest/${end}`,
    ]),
  );
  const stated = keys.map((each) => properties.get(type.unit, each)).find(Boolean);
  const written = call.arg(undefined, 'baseUri');
  return stated ?? properties.read(type.unit, `${key ?? full}/mp-rest/url`, () => written);
}

export const jaxRs: HttpLibrary = {
  packages: PACKAGES,
  *scan(reader): Iterable<Finding> {
    const [properties, deployed] = [new Properties(reader.tree), new Properties(reader.tree, true)];
    const annotations = (symbol: Sym): Annotation[] => reader.annotations(symbol, PACKAGES);
    const applications = reader.annotated().filter((symbol) => pathIn(annotations(symbol), 'ApplicationPath'));
    const types = reader.declarations(({ kind, label }) => kind === 'type' && label);
    for (const type of types) {
      const { unit, decl } = type;
      const client = annotations(type).find(({ name }) => name === 'RegisterRestClient');
      const base = lineageOf(reader, type)
        .map((each) => pathIn(annotations(each)))
        .find(Boolean);
      if (!client && (!base || decl.abstract)) continue;
      const application =
        applications.find((each) => moduleOf(each.unit) === moduleOf(unit)) ??
        (applications.length === 1 ? applications[0] : undefined);
      const configured = ['quarkus.rest.path', 'quarkus.resteasy.path', 'spring.jersey.application-path']
        .map((key) => properties.get(unit, key))
        .find(Boolean);
      const own = joinPaths(
        properties.get(unit, 'quarkus.http.root-path') ?? EMPTY,
        (application && pathIn(annotations(application), 'ApplicationPath')) ??
          configured ??
          (applications.length ? UNKNOWN : EMPTY),
      );
      for (const { handler, method, path } of methodsOf(reader, type, base ?? EMPTY)) {
        const at = declaredAt(handler);
        yield client
          ? requestTo(method, joinPaths(clientBase(reader, deployed, type, client), path), { at })
          : routeOn(prefixedBy(own), method, path, handler, { at });
      }
    }
  },
};
