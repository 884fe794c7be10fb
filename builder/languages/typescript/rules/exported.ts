// Lists the names by which other repositories can import a package's declarations.

import { append } from '../../../../src/common/collections.ts';
import { folderOf } from '../../../../src/common/paths.ts';
import { type Linker, optionsOf, type Sym, type Unit, type Value } from '../../../link/api.ts';
import { SPACES, WHOLE_EXPORT } from '../front/vocabulary.ts';
import type { Package } from './project/packages.ts';
import { starOf, within, withoutExtension } from './project/paths.ts';
import { type Resolver, subpathsOf } from './project/resolver.ts';

const MAX_NAMESPACES = 3;

/** The subpaths that a package exports. For a pattern with `*`, every suffix of every file's path is a candidate. */
function subpaths(home: Package, files: readonly string[]): Set<string> {
  const found = new Set(['.']);
  for (const pattern of Object.keys(subpathsOf(home))) {
    if (!pattern.includes('*')) found.add(pattern);
    else {
      for (const file of files) {
        const segments = withoutExtension(file)
          .replace(/\/index$/, '')
          .split('/');
        for (const i of segments.keys()) found.add(pattern.replace('*', () => segments.slice(i).join('/')));
      }
    }
  }
  const closed = Object.entries(subpathsOf(home)).flatMap(([pattern, target]) => (target === null ? [pattern] : []));
  return new Set([...found].filter((subpath) => closed.every((pattern) => starOf(pattern, subpath) === undefined)));
}

/** The names that a module or an object literal binds, including those from `export *` and spreads. */
function namesIn(linker: Linker, holder: Sym): Set<string> {
  const names = new Set<string>();
  const holders = new Set([holder]);
  for (const { unit, decl } of holders) {
    const scope = unit.facts.scopes[decl.members ?? -1];
    for (const [name] of scope?.bindings ?? []) names.add(name);
    const whole = scope?.bindings.filter(([name]) => name === WHOLE_EXPORT).map(([, , term]) => term) ?? [];
    for (const term of [...(scope?.opens ?? []), ...whole, ...(decl.name ? [] : (decl.bases ?? []))]) {
      const source = linker.evaluate(unit, term);
      if (source.kind === 'module') for (const part of source.parts) holders.add(part);
      else if (source.kind === 'instance' && !source.symbol.decl.name) holders.add(source.symbol);
    }
  }
  return names;
}

function* exportsOf(linker: Linker, module: Sym, prefix: string, above: readonly Sym[]): Generator<[Sym, string]> {
  const value: Value = { kind: 'module', key: prefix, parts: [module] };
  for (const name of namesIn(linker, module)) {
    // An importer's stand-in for a default export is keyed by the module's name alone.
    const key = name === 'default' || name === WHOLE_EXPORT ? prefix : `${prefix}.${name}`;
    const meanings = SPACES.flatMap((space) => linker.members.find(value, name, space, module.unit) ?? []);
    const symbols = meanings.flatMap(optionsOf).flatMap((found) => {
      if (found.kind === 'function') return found.options.map(({ symbol }) => symbol.whole);
      if (found.kind === 'module') return found.parts;
      return found.kind === 'type' || found.kind === 'variable' ? [found.symbol] : [];
    });
    for (const symbol of new Set(symbols)) {
      if (symbol !== symbol.unit.module) yield [symbol, key];
      else if (above.length < MAX_NAMESPACES && symbol !== module && !above.includes(symbol))
        yield* exportsOf(linker, symbol, key, [...above, module]);
    }
  }
}

/** What each package's entry points export, under the names that its consumers write. */
export function* exportedNames(linker: Linker, resolver: Resolver, units: readonly Unit[]): Generator<[Sym, string]> {
  const files = new Map<Package | undefined, string[]>();
  for (const { path, library } of units) {
    const home = resolver.packages.around(folderOf(path)).find(({ name }) => name);
    const inner = within(home?.folder ?? '', path) ?? path;
    if (!library) append(files, home, inner);
  }
  for (const [home, paths] of files) {
    if (!home) continue;
    for (const subpath of subpaths(home, paths)) {
      for (const path of new Set([true, false].map((typed) => resolver.entry(home, subpath, typed)))) {
        const unit = linker.unit(path ?? '');
        if (unit) yield* exportsOf(linker, unit.module, home.name + subpath.slice(1), []);
      }
    }
  }
}
