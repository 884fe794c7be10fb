// Spring Data REST, which serves each public repository as a collection.
import { literals, only, text } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import { moduleOf, Properties } from '../../libraries/settings/spring-properties.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { type HttpLibrary, routeOn } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';
import { outsideBases } from './lineage.ts';

const PACKAGES = ['org.springframework'];
/** Each route, with the repository's method that it calls. */
const ROUTES = [
  ['GET', '', 'findAll'],
  ['POST', '', 'save'],
  ['GET', '{id}', 'findById'],
  ['PUT', '{id}', 'save'],
  ['PATCH', '{id}', 'save'],
  ['DELETE', '{id}', 'deleteById'],
] as const;

function resourceOf(reader: Reader, symbol: Sym): { isMarked: boolean; isHidden: boolean; path?: string } {
  const call = reader.annotations(symbol, PACKAGES).find(({ name }) => /^(Repository)?RestResource$/.test(name))?.call;
  const isHidden = only('literal', call?.arg(undefined, 'exported') ?? []).some((each) => each.text === 'false');
  return { isMarked: !!call, isHidden, path: literals(call?.arg(undefined, 'path') ?? [])[0] };
}

/** The regular English plural of the entity's name. */
function collectionOf({ decl }: Sym): string | undefined {
  const [, first, rest = ''] = /Repository<\s*(\w)(\w*)/.exec(decl.signature ?? '') ?? [];
  return first && `${(first.toLowerCase() + rest).replace(/(?<=[^aeiou])y$/, 'ie').replace(/(s|x|ch|sh)$/, '$1e')}s`;
}

export const springData: HttpLibrary = {
  packages: PACKAGES,
  *scan(reader) {
    const { tree } = reader;
    const builds = tree.paths.filter((path) => /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(path));
    const modules = builds
      .filter((path) => /starter-data-rest|data-rest-webmvc/.test(tree.text(path) ?? ''))
      .map((path) => path.replace(/[^/]*$/, ''));
    const properties = new Properties(tree);
    for (const type of modules.length ? reader.declarations(({ label }) => label === 'Interface') : []) {
      const { unit, decl, members } = type;
      if (!modules.includes(moduleOf(unit)) || type.typeParams.length) continue;
      const { isMarked, isHidden, path = collectionOf(type) } = resourceOf(reader, type);
      const strategy = literals(properties.get(unit, 'spring.data.rest.detection-strategy') ?? [])[0];
      const isServed = isMarked || (decl.visibility === 'public' && strategy?.toLowerCase() !== 'annotated');
      const isCrud = outsideBases(reader, type).some((name) => /^(?!Reactive)\w+Repository$/.test(name));
      if (!path || isHidden || !isServed || !isCrud) continue;
      const settings = ['server.servlet.context-path', 'spring.data.rest.base-path'].map(
        (key) => properties.get(unit, key) ?? [],
      );
      const on = prefixedBy(joinPaths(...settings, text(path)));
      const methods = members.filter((each) => each.decl.kind === 'function');
      for (const [method, below, name] of ROUTES) {
        const own = methods.find((each) => each.decl.name === name);
        if (own && resourceOf(reader, own).isHidden) continue;
        yield routeOn(on, text(method), text(below), own ?? type, { at: declaredAt(own ?? type), yields: true });
      }
      for (const method of methods.filter(
        ({ decl }) => decl.abstract && !/^(save\w*|delete(ById|All)?|find(All|ById|One))$/.test(decl.name),
      )) {
        const { isHidden, path = method.decl.name } = resourceOf(reader, method);
        if (!isHidden)
          yield routeOn(on, text('GET'), text(`search/${path}`), method, { at: declaredAt(method), yields: true });
      }
    }
  },
};
