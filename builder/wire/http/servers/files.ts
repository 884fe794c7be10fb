// Next, SvelteKit and Nuxt, where a file's place in the folders is its route.

import { Space } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { EMPTY, either, only, text, type Val } from '../../../flow/values.ts';
import { type Sym, symbolValue, type Unit } from '../../../link/api.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { methodIn } from '../clients/fetch.ts';
import { type Finding, type HttpLibrary, requestTo, routeOn, UPPER_METHODS } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';

/** Folder names as a route: `(group)` and `@slot` add nothing, and brackets make a variable. */
const routeOfFolders = (folders: string): string =>
  folders
    .split('/')
    .filter((name) => !/^(\(.*\)|@.*|index)$/.test(name))
    .join('/')
    .replace(/\[\[?\.\.\.\w*\]\]?/g, '{*}')
    .replace(/\[\[(\w+)[^\]]*\]\]/g, '{$1?}')
    .replace(/\[[^\]]*\]/g, '{}');

/** The files of each package that depends on a framework, by their paths within it. */
function* filesOf(reader: Reader, dependency: string): Iterable<{ unit: Unit; root: string; path: string }> {
  const roots = reader.foldersWith(/(^|\/)package\.json$/);
  const using = new Set(
    roots.filter((root) => new RegExp(`"${dependency}"\\s*:`).test(reader.tree.text(`${root}package.json`) ?? '')),
  );
  for (const unit of reader.units) {
    const root = roots.find((each) => unit.path.startsWith(each));
    // A workspace may declare the dependency once, at its top, for applications that have no package.json.
    const inner = /^((?:apps|packages)\/[^/]+\/)/.exec(unit.path.slice(root?.length))?.[1] ?? '';
    if (root !== undefined && using.has(root))
      yield { unit, root: root + inner, path: unit.path.slice(root.length + inner.length) };
  }
}

function exported({ flow }: Reader, unit: Unit, name: string): Sym | undefined {
  const found = flow.linker.members.find(symbolValue(flow.linker, unit.module), name, Space.value, unit);
  if (found?.kind === 'function') return found.options[0]?.symbol.whole;
  if (found?.kind === 'variable') return found.symbol;
  return unit.bindings(unit.module.decl.members ?? -1, name).length ? unit.module : undefined;
}

/** `exports` gives the method that each exported name serves. */
function* routesOf(
  reader: Reader,
  unit: Unit,
  base: Val,
  folders: string,
  exports: readonly (readonly [string, string])[],
): Iterable<Finding> {
  for (const [name, method] of exports) {
    const handler = exported(reader, unit, name);
    if (!handler) continue;
    const at = declaredAt(handler.unit === unit ? handler : unit.module);
    yield routeOn(prefixedBy(base), text(method), text(routeOfFolders(folders)), handler, { at });
  }
}

/** A setting of the object that a config file exports, or that it passes to a wrapper. */
function setting({ flow, base }: Reader, root: string, file: string, ...names: string[]): Val {
  const unit = ['js', 'mjs', 'cjs', 'ts']
    .map((extension) => flow.linker.unit(`${root}${file}.${extension}`))
    .find(Boolean);
  const objects = (unit?.facts.terms ?? []).flatMap((term, id) =>
    unit && term[0] === 'object' ? flow.value({ unit, id, env: base.root }) : [],
  );
  const valueIn = (object: Val): Val => names.reduce((value, name) => flow.members.of(value, name), object);
  const found = objects.flatMap((object) => only('text', valueIn([object])));
  return found.length ? either([found]) : EMPTY;
}

const BY_METHOD = UPPER_METHODS.map((method) => [method, method] as const);

export const next: HttpLibrary = {
  packages: ['next'],
  *scan(reader) {
    for (const { unit, root, path } of filesOf(reader, 'next')) {
      const app = /^(?:src\/)?app\/((?:[^_/][^/]*\/)*)route\.[cm]?[jt]sx?$/.exec(path)?.[1];
      const page = /^(?:src\/)?pages\/(api(?:\/.+)?)\.[cm]?[jt]sx?$/.exec(path)?.[1];
      const folders = app ?? page;
      if (folders === undefined) continue;
      const base = setting(reader, root, 'next.config', 'basePath');
      yield* routesOf(reader, unit, base, folders, page ? [['default', '*']] : BY_METHOD);
    }
  },
};

/** SvelteKit passes a `fetch` of its own to the functions of its `+` files. */
function* loadRequests(reader: Reader, units: ReadonlySet<Unit>): Iterable<Finding> {
  const { flow, base } = reader;
  for (const site of flow.program.calls((name, unit) => name === 'fetch' && units.has(unit))) {
    if (!only('hole', reader.callee(site, base.root)).some(({ open }) => open)) continue;
    const call = new Invocation(flow, base.root, site.unit, site.id);
    yield requestTo(methodIn(call), call.arg(0), { at: site });
  }
}

export const svelteKit: HttpLibrary = {
  packages: ['@sveltejs/kit'],
  *scan(reader) {
    const files = [...filesOf(reader, '@sveltejs/kit')];
    yield* loadRequests(reader, new Set(files.filter(({ path }) => /\/\+[^/]+$/.test(path)).map(({ unit }) => unit)));
    for (const { unit, root, path } of files) {
      const folders = /^src\/routes\/(.*\/)?\+server\.[jt]s$/.exec(path);
      if (!folders) continue;
      const base = setting(reader, root, 'svelte.config', 'paths', 'base');
      yield* routesOf(reader, unit, base, folders[1] ?? '', [...BY_METHOD, ['fallback', '*']]);
    }
  },
};

export const nuxt: HttpLibrary = {
  packages: ['nuxt'],
  *scan(reader) {
    for (const { unit, path } of filesOf(reader, 'nuxt')) {
      const [, folders, method = '*'] =
        /^server\/(?:routes\/|(?=api\/))(.+?)(?:\.(get|post|put|patch|delete|head|options))?\.[jt]s$/.exec(path) ?? [];
      if (folders) yield* routesOf(reader, unit, EMPTY, folders, [['default', method]]);
    }
  },
};
