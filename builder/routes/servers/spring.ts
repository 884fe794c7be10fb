import type { Sym } from '../../link/unit.ts';
import { EMPTY, isAbsent, text, UNKNOWN, type Val } from '../flow/values.ts';
import { type Framework, isVerb, UPPER_VERBS } from '../framework.ts';
import { appendUrl, joinPaths } from '../join.ts';
import { Properties } from '../properties.ts';
import { type Annotation, placeOf, type Reader } from '../reader.ts';
import { firstArgument, receiverOf, unchanged } from '../routers.ts';

const PACKAGES = ['org.springframework'];

/** A type and the types of the tree that it inherits from, nearest first. */
export const lineageOf = ({ flow }: Reader, type: Sym): Sym[] =>
  flow.linker.types
    .ancestry(type)
    .flatMap((each) => (each.kind === 'instance' && !each.symbol.unit.library ? [each.symbol] : []));

/** Each method of a type that has or inherits an annotation, with that annotation. */
export function* annotatedMethods<T>(
  reader: Reader,
  type: Sym,
  read: (method: Sym) => T | undefined,
): Iterable<[Sym, T]> {
  const methods = lineageOf(reader, type).flatMap(({ members }) =>
    members.filter(({ decl }) => decl.kind === 'function'),
  );
  const alike = (a: Sym, b: Sym): boolean =>
    a === b || (a.parent !== b.parent && a.decl.name === b.decl.name && a.params.length === b.params.length);
  const seen = new Set<Sym>();
  for (const method of methods) {
    if (seen.has(method)) continue;
    const versions = methods.filter((other) => alike(method, other));
    for (const version of versions) seen.add(version);
    const found = versions.map(read).find((each) => each !== undefined);
    if (found !== undefined) yield [method, found];
  }
}

function mappingOf(reader: Reader, symbol: Sym): { method?: Val; path: Val } | undefined {
  const isMapping = ({ name }: Annotation): boolean =>
    /^(Request|Http|Get|Post|Put|Patch|Delete)(Mapping|Exchange)$/.test(name);
  const annotation = reader.annotations(symbol, PACKAGES).find(isMapping);
  if (!annotation) return undefined;
  const { name, call } = annotation;
  const verb = name.replace(/Mapping|Exchange/, '');
  const path = reader.flow.flatten(call.arg(0, 'value', 'path', 'url'));
  const method = isVerb(verb) ? text(verb) : call.arg(undefined, 'method');
  return { method: isAbsent(method) ? undefined : method, path: isAbsent(path) ? EMPTY : path };
}

/** Controllers serve. Feign and `@HttpExchange` interfaces have the same annotations, and request. */
export const spring: Framework = {
  packages: PACKAGES,
  names: UPPER_VERBS,
  hands: ['path'],
  *use(use) {
    const on =
      use.origin.endsWith('.RouterFunctions.route') &&
      receiverOf(use, {
        ...unchanged(...UPPER_VERBS),
        path: (call, given) => (given ? firstArgument(call) : undefined),
      });
    if (!on) return;
    const path =
      use.call.positional.length > 1 && use.call.arg(0).some(({ kind }) => kind === 'text') ? use.call.arg(0) : EMPTY;
    yield { kind: 'route', on, method: text(use.name), path, handler: use.call.written(-1) };
  },
  *scan(reader) {
    const properties = new Properties(reader.tree);
    const types = new Set(
      reader.annotated().flatMap((symbol) => (symbol.decl.kind === 'type' ? symbol : (symbol.parent ?? []))),
    );
    for (const type of types) {
      const { unit, decl } = type;
      const own = reader.annotations(type, PACKAGES);
      const feign = own.find(({ name }) => name === 'FeignClient')?.call;
      const isInterface = decl.label === 'Interface';
      const serves =
        !isInterface &&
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
      const setting = (...keys: string[]): Val => joinPaths(...keys.map((key) => properties.get(unit, key) ?? EMPTY));
      for (const [handler, mapping] of annotatedMethods(reader, type, (method) => mappingOf(reader, method))) {
        const path = properties.fill(unit, joinPaths(shared?.path ?? EMPTY, mapping.path));
        const [method, at] = [mapping.method ?? shared?.method, placeOf(handler)];
        if (serves) {
          const own = setting(
            'server.servlet.context-path',
            'server.context-path',
            'spring.webflux.base-path',
            'spring.mvc.servlet.path',
          );
          yield { kind: 'route', on: { site: '', calls: [], own }, method, path, handler, at };
        } else {
          const url = feign?.arg(undefined, 'url') ?? [];
          const base = joinPaths(isAbsent(url) ? UNKNOWN : url, feign?.arg(undefined, 'path') ?? EMPTY);
          yield {
            kind: 'request',
            method: method ?? text('GET'),
            url: appendUrl(properties.fill(unit, base), path),
            at,
          };
        }
      }
    }
  },
};
