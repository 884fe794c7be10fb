import { posix } from 'node:path';
import type { Linker, Rules, Semantics, Sym, Unit, Value } from '../../../link/api.ts';
import { external, NO_MODULE, symbolValue } from '../../../link/api.ts';
import { readComposer } from '../../../manifests/composer.ts';
import { foldersAbove } from '../../../manifests/each.ts';
import { ARRAY, FILE } from '../front/vocabulary.ts';
import { callRules } from './calls.ts';
import { Hierarchy } from './hierarchy.ts';
import { Members } from './members.ts';
import { Namespaces } from './namespaces.ts';
import { Operations } from './operations.ts';
import { pestBases } from './pest.ts';
import { Properties } from './properties.ts';

/** A library keeps base classes for its users' tests in `src/Test`, and may have a class named as `NullTest` is. */
const isTest = (path: string): boolean =>
  /(?:^|\/)(?:tests?|Tests|Test\/(?:Unit|Integration|Functional))\//.test(path) ||
  (/(?:Test|Cest|Spec)\.php$/.test(path) && !/(?:^|\/)(?:src|app|lib)\//.test(path));

/** A path that does not start at the includer's folder is sought there, and then in the folders above it. */
function included(linker: Linker, path: string, from: Unit): Value {
  const folders = foldersAbove(from.path);
  const candidates = (path.startsWith('./') ? folders.slice(0, 1) : folders).map((folder) => posix.join(folder, path));
  const unit = path.startsWith('/') ? undefined : candidates.map((each) => linker.unit(each)).find(Boolean);
  if (unit) return symbolValue(linker, unit.module);
  const vendored = /(?:^|\/)(vendor\/.*)$/.exec(path)?.[1];
  return vendored ? external(vendored) : NO_MODULE;
}

function keyOf({ decl: { name, extra } }: Sym): string | undefined {
  if (extra?.phpNamespace === undefined) return undefined;
  return extra.phpNamespace ? `${extra.phpNamespace}.${name}` : name;
}

export const rules: Rules = {
  project(tree, linker, report) {
    const packages = readComposer(tree, report);
    const namespaces = new Namespaces(linker, packages);
    const hierarchy = new Hierarchy(linker);
    const members = new Members(linker, hierarchy);
    const operations = new Operations(linker, hierarchy);
    const properties = new Properties(linker, hierarchy);
    const semantics: Semantics = {
      separator: '.',
      packages: true,
      moduleKey: () => '',
      keyOf,
      isTest,
      module: (specifier, from) =>
        specifier.startsWith(FILE)
          ? included(linker, specifier.slice(FILE.length), from)
          : { kind: 'module', key: specifier, parts: [] },
      global: (name, space, from) => namespaces.find('', name, space, from) ?? external(name),
      literals: { string: 'string', scalar: 'scalar', bool: 'scalar', list: ARRAY, tuple: ARRAY, object: ARRAY },
      complete: ({ decl }) => decl.label === 'Interface' && decl.extra?.phpNamespace === '',
      lacks: ({ key }) => hierarchy.isInterface(key),
      forwardsMembers: true,
      member: (of, name, space, from, usual) =>
        of.kind === 'module'
          ? namespaces.member(of.key, name, space, from)
          : members.find(of, name, space, from, usual),
      bases: (symbol, written) => (symbol.decl.extra?.phpPestCase ? pestBases(linker, symbol.unit) : written),
      linearize: (ancestries) => hierarchy.linearize(ancestries),
      constructors: { name: '__construct', targeted: true },
      overloads: 'first',
      operate: (name, operands, text, from) => operations.operate(name, operands, text, from),
      holds: (symbol, usual) => properties.holds(symbol, usual),
      instantiate: (type, args, _, usual) => operations.instantiate(type, args) ?? usual(),
      overrides: (_, base) => base.decl.visibility !== 'private' && !base.decl.extra?.phpMagic,
      ...callRules(linker, hierarchy),
    };
    return { semantics, manifests: packages };
  },
};
