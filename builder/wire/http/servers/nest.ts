import { folderPrefixOf } from '../../../../src/common/paths.ts';
import {
  asText,
  concat,
  EMPTY,
  each,
  isAbsent,
  literals,
  only,
  orElse,
  text,
  texts,
  UNKNOWN,
  type Val,
} from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import type { SourceLine, Use } from '../../reading/protocol.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { CAPITAL_METHODS, type HttpLibrary, routeOn } from '../model/framework.ts';
import { routePaths } from '../model/paths.ts';
import { prefixedBy } from '../model/routers.ts';
import { methodOf } from '../model/urls.ts';
import { methodsOf } from './lineage.ts';

const PACKAGES = ['@nestjs/common', '@nestjs/core', '@nestjs/platform-express', '@nestjs/platform-fastify'];

/** The setting of the application that a controller belongs to: the nearest around it, or the only one. */
function nearest(settings: (Use & SourceLine)[], { unit }: Sym): Use | undefined {
  const folder = ({ owner }: SourceLine): string => folderPrefixOf(owner.unit.path);
  const around = settings
    .filter((each) => unit.path.startsWith(folder(each)))
    .sort((a, b) => folder(b).length - folder(a).length);
  return around[0] ?? (settings.length === 1 ? settings[0] : undefined);
}

/** The paths that `RouterModule.register` gives to the controllers of modules. */
function modulePaths(reader: Reader): Map<Sym, Val> {
  const { flow } = reader;
  const paths = new Map<Sym, Val>();
  const visit = (routes: Val, above: Val, depth: number): void => {
    for (const route of depth < 8 ? flow.flatten(routes) : []) {
      const entry = (name: string): Val => (route.kind === 'object' ? flow.members.of([route], name) : []);
      const path = joinPaths(above, entry('path'));
      for (const { symbol } of only('type', [route, ...entry('module')])) {
        for (const { call } of reader.annotations(symbol, PACKAGES)) {
          for (const controller of only('type', flow.flatten(call.option(call.arg(0), 'controllers'))))
            paths.set(controller.symbol, path);
        }
      }
      visit(entry('children'), path, depth + 1);
    }
  };
  for (const { origin, call } of reader.uses('register', PACKAGES))
    if (origin.includes('.RouterModule.')) visit(call.arg(0), EMPTY, 0);
  return paths;
}

function isExcluded({ call }: Use, method: string, path: Val): boolean {
  const [own] = literals(path).flatMap(routePaths);
  return call.flow.flatten(call.option(call.arg(1), 'exclude')).some((item) => {
    const [written] = literals(item.kind === 'object' ? call.option([item], 'path') : [item]).flatMap(routePaths);
    const stated = item.kind === 'object' ? call.option([item], 'method') : UNKNOWN;
    const methods = texts(stated.map(asText)).map((each) => methodOf(each.text));
    if (!own || !written || !methods.some((each) => each === '*' || each === method.toUpperCase())) return false;
    return written.rest ? own.path.startsWith(written.path.slice(0, -2)) : own.path === written.path;
  });
}

function versionPath(versioning: Use | undefined, version: Val): Val {
  if (!versioning) return EMPTY;
  const { call } = versioning;
  const option = (name: string): Val => call.option(call.arg(0), name);
  if (only('chain', option('type')).some(({ origin }) => !origin.endsWith('.URI'))) return EMPTY;
  const prefix = isAbsent(option('prefix')) ? text('v') : orElse(only('text', option('prefix')), () => EMPTY);
  const versions = call.flow.flatten(isAbsent(version) ? option('defaultVersion') : version);
  return each(versions, (item) => {
    const isNeutral = item.kind === 'none' || (item.kind === 'chain' && item.origin.endsWith('.VERSION_NEUTRAL'));
    return isNeutral ? EMPTY : concat(prefix, [item]);
  });
}

export const nest: HttpLibrary = {
  packages: PACKAGES,
  *scan(reader) {
    const { flow } = reader;
    const prefixes = reader.usesOutsideTests('setGlobalPrefix', PACKAGES);
    const versionings = reader.usesOutsideTests('enableVersioning', PACKAGES);
    const modules = modulePaths(reader);
    for (const type of reader.annotated()) {
      const controller = reader.annotations(type, PACKAGES).find(({ name }) => name === 'Controller')?.call;
      if (!controller) continue;
      const options = only('object', controller.arg(0));
      const base = flow.flatten(options.length ? controller.option(options, 'path') : controller.arg(0));
      // A route is kept on the method itself, so an override hides the route of the method that it replaces.
      for (const handler of methodsOf(reader, type).filter(({ decl }) => !decl.static)) {
        const annotations = reader.annotations(handler, PACKAGES);
        const version =
          annotations.find(({ name }) => name === 'Version')?.call.arg(0) ?? controller.option(options, 'version');
        // Each of these decorators overwrites those below it.
        const mapping = annotations.find(({ name }) => [...CAPITAL_METHODS, 'All', 'Sse'].includes(name));
        if (!mapping) continue;
        const { name, call } = mapping;
        const method = name === 'Sse' ? 'Get' : name;
        const path = joinPaths(modules.get(type) ?? EMPTY, base, flow.flatten(call.arg(0)));
        const global = nearest(prefixes, type);
        // Among several applications, a shared controller may belong to any.
        const unplaced = prefixes.length ? UNKNOWN : EMPTY;
        const prefix = !global ? unplaced : isExcluded(global, method, path) ? EMPTY : global.call.arg(0);
        const on = prefixedBy(prefix, versionPath(nearest(versionings, type), version));
        yield routeOn(on, text(method), path, handler, { at: declaredAt(handler) });
      }
    }
  },
};
