import { versionsIn } from '../../../../src/format/endpoint.ts';
import type { Invocation } from '../../../flow/invocation.ts';
import { concat, EMPTY, isAbsent, literals, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { appendUrl, joinPaths } from '../../libraries/join.ts';
import { Properties } from '../../libraries/settings/spring-properties.ts';
import { contextPath } from '../../libraries/spring-context.ts';
import { type Annotation, declaredAt, type Reader } from '../../reading/reader.ts';
import { type HttpLibrary, isMethod, requestTo, routeOn } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';
import { annotatedMethods, lineageOf } from './lineage.ts';
import { withStars } from './spring-functions.ts';
import { generatedMappings } from './spring-generated.ts';
import { pathPrefixes } from './spring-prefixes.ts';

const PACKAGES = ['org.springframework'];

/** A declaration's annotations, and after them those that the tree's own annotations on it are composed of. */
function annotationsOf(reader: Reader, symbol: Sym): Annotation[] {
  const composed = reader.ownAnnotations(symbol).flatMap(({ type, call }) =>
    [type, ...reader.ownAnnotations(type).map((inner) => inner.type)]
      .flatMap((each) => reader.annotations(each, PACKAGES))
      // The arguments of a composed mapping stand in for those of the mapping, through `@AliasFor`.
      .map((each) => ({ ...each, alias: call })),
  );
  return [...reader.annotations(symbol, PACKAGES), ...composed];
}

/** `version = "2"`, or `params = "api-version=2"`. A version such as `1.1+` takes all later ones too. */
function versionsOf(call: Invocation): string[] | undefined {
  const params = literals(call.flow.flatten(call.arg(undefined, 'params'))).flatMap(
    (each) => versionsIn(`?${each}`) ?? [],
  );
  const versions = [...literals(call.arg(undefined, 'version')), ...params];
  return versions.length && !versions.some((each) => each.endsWith('+')) ? versions : undefined;
}

function mappingOf(reader: Reader, symbol: Sym): { method?: Val; path: Val; versions?: string[] } | undefined {
  const isMapping = ({ name }: Annotation): boolean =>
    /^(Request|Http|Get|Post|Put|Patch|Delete)(Mapping|Exchange)$/.test(name);
  const annotation = annotationsOf(reader, symbol).find(isMapping);
  if (!annotation) return undefined;
  const { name, call, alias } = annotation;
  const prefix = name.replace(/Mapping|Exchange/, '');
  const given = alias?.arg(0, 'value', 'path') ?? [];
  const path = reader.flow.flatten(isAbsent(given) ? call.arg(0, 'value', 'path', 'url') : given);
  const method = isMethod(prefix) ? text(prefix) : call.arg(undefined, 'method');
  const versions = versionsOf(call);
  return { method: isAbsent(method) ? undefined : method, path: isAbsent(path) ? EMPTY : path, versions };
}

/** Controllers serve. Feign and `@HttpExchange` interfaces have the same annotations, and request. */
export const spring: HttpLibrary = {
  packages: PACKAGES,
  *scan(reader) {
    const properties = new Properties(reader.tree);
    const prefixOf = pathPrefixes(reader, (type) => annotationsOf(reader, type));
    const generatedOf = generatedMappings(reader);
    const types = new Set(
      reader.annotated().flatMap((symbol) => (symbol.decl.kind === 'type' ? symbol : (symbol.parent ?? []))),
    );
    for (const type of types) {
      const { unit, decl } = type;
      const own = annotationsOf(reader, type);
      const feign = own.find(({ name }) => name === 'FeignClient')?.call;
      const isInterface = decl.label === 'Interface';
      const serves =
        !isInterface &&
        decl.label !== 'Annotation' &&
        own.some(({ name }) => /^((Rest|BasePathAware|RepositoryRest)?Controller|RequestMapping)$/.test(name)) &&
        !decl.abstract;
      const exchanges =
        isInterface &&
        type.members.some((member) =>
          reader.annotations(member, PACKAGES).some(({ name }) => name.endsWith('Exchange')),
        );
      if (!serves && !feign && !exchanges) continue;
      const shared = lineageOf(reader, type)
        .map((each) => mappingOf(reader, each))
        .find(Boolean);
      const stated = [...annotatedMethods(reader, type, (method) => mappingOf(reader, method))];
      const generated = serves ? generatedOf(type).filter(([each]) => !stated.some(([own]) => own === each)) : [];
      for (const [handler, mapping] of [...stated, ...generated]) {
        const path = properties.fill(unit, joinPaths(shared?.path ?? EMPTY, mapping.path));
        const [method, at] = [mapping.method ?? shared?.method, declaredAt(handler)];
        if (serves) {
          const on = prefixedBy(contextPath(properties, unit), properties.fill(unit, prefixOf(type)));
          yield routeOn(on, method, withStars(path), handler, { at, versions: mapping.versions ?? shared?.versions });
        } else {
          const url = feign?.arg(undefined, 'url') ?? [];
          // Without a URL, a Feign client's name is the host that a registry looks up.
          const name = feign?.arg(0, 'name', 'value') ?? [];
          const host = isAbsent(url) ? concat(text('http://'), name) : url;
          const base = joinPaths(
            feign && !isAbsent([...url, ...name]) ? host : UNKNOWN,
            feign?.arg(undefined, 'path') ?? EMPTY,
          );
          yield requestTo(method ?? text('GET'), appendUrl(reader.fill(unit, base), path), { at });
        }
      }
    }
  },
};
