// Tells the linker how Go differs from other languages.

import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import { Space } from '../../../facts/facts.ts';
import {
  AMBIGUOUS,
  type Call,
  external,
  isTypeVariable,
  type Linker,
  LOCAL_VALUE,
  type Rules,
  type Semantics,
  type Sym,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { readGoModules } from '../../../manifests/go-mod.ts';
import { isExported, PREDECLARED_FUNCTIONS, PREDECLARED_TYPES } from '../front/vocabulary.ts';
import { implementations } from './implementations.ts';
import { operate, takesAsKey } from './operations.ts';
import { isTestFile, Packages } from './packages.ts';
import { Selection, underlying } from './selection.ts';
import { variants } from './variants.ts';

/** Lists exported aliases: after `type Client = internal.Client`, other repositories know that type by the alias. */
function* aliasedNames(linker: Linker, units: readonly Unit[]): Generator<[Sym, string]> {
  for (const alias of units.flatMap((unit) => (unit.library ? [] : unit.module.members))) {
    const { kind, name, type = -1 } = alias.decl;
    const target = kind === 'alias' && isExported(name) ? linker.evaluate(alias.unit, type) : undefined;
    if (target?.kind === 'instance' && !target.symbol.unit.library) yield [target.symbol, linker.keys.base(alias)];
  }
}

/** Whether a call is `table[key](x)`, which is spelled like a call with type arguments. */
const isIndexed = (linker: Linker, { unit, callee, typeArgs }: Call): boolean =>
  typeArgs.length > 0 && linker.denote(unit, callee).kind === 'variable';

function semanticsOf(linker: Linker, packages: Packages, units: readonly Unit[]): Semantics {
  const selection = new Selection(linker, packages);
  const predeclared = (name: string, space: number, from: Unit): Value | undefined => {
    if (!PREDECLARED_TYPES.has(name) && !PREDECLARED_FUNCTIONS.has(name)) return undefined;
    return linker.members.find(packages.find('builtin', from), name, space, from) ?? external(`builtin.${name}`);
  };
  return {
    separator: '.',
    packages: true,
    moduleKey: (unit) => packages.keyOf(unit),
    isTest: (path) => isTestFile(path) || inTestFolder(path),
    module: (path, from) => packages.find(path, from),
    global(name, space, from) {
      const own = from.library ? undefined : packages.around(from);
      const declared = own?.kind === 'module' ? linker.members.find(own, name, space, from) : undefined;
      return declared ?? packages.importedAs(name, from) ?? predeclared(name, space, from);
    },
    opened: (_value, name) => isExported(name),
    literals: { string: 'builtin.string', integer: 'builtin.int', float: 'builtin.float64', list: 'builtin.slice' },
    complete: ({ id, unit, decl }) =>
      unit.path === 'builtin.go' || (id !== 0 && (decl.abstract === true || unit.path === 'sync/sync.go')),
    member(of, name, _space, from, usual) {
      const receiver = of.kind === 'type' ? linker.instantiate(of) : of;
      return receiver.kind === 'instance' ? selection.select(receiver, name, from, usual) : usual(receiver);
    },
    // Embedding is not inheritance. Only a named slice or map has a base, its container, so that type arguments can be
    // inferred.
    bases(symbol) {
      const shape = symbol.decl.type === undefined ? undefined : underlying(linker, linker.types.generic(symbol));
      if (shape?.kind !== 'instance' || shape.symbol.unit.path !== 'builtin.go') return [];
      return shape.args.length && !isTypeVariable(shape) ? [shape] : [];
    },
    callable(value) {
      const shape = underlying(linker, value);
      return shape.kind === 'function' ? shape : undefined;
    },
    overloads: 'first',
    structural: true,
    closedMembers: true,
    callee(call, usual) {
      if (!isIndexed(linker, call)) return usual();
      return usual(operate(linker, 'element', [linker.evaluate(call.unit, call.callee)], undefined));
    },
    isConversion: ({ unit, callee }) => linker.denote(unit, callee).kind === 'type',
    namesValue: (unit, term) => linker.denote(unit, term).kind === 'variable',
    onlyReads(unit, id) {
      const term = unit.facts.terms[id];
      if (term?.[0] !== 'member' || unit.facts.terms[term[1]]?.[1] !== 'keyed') return false;
      return linker.evaluate(unit, term[1]).kind === 'module';
    },
    target(call, usual) {
      const denoted = linker.denote(call.unit, call.callee);
      // A local that is declared with a type, or assigned again, may hold any function of that type.
      const varies =
        denoted.kind === 'variable' && !denoted.symbol.decl.label && denoted.symbol.decl.type !== undefined;
      return varies || isIndexed(linker, call) ? LOCAL_VALUE : usual();
    },
    operate(name, operands, text, from) {
      const [type] = operands;
      if (!type || (name !== 'keyed' && name !== 'keyed by local')) return operate(linker, name, operands, text);
      const own = packages.around(from);
      if (takesAsKey(linker, type, text ?? '')) return name === 'keyed' ? own : LOCAL_VALUE;
      // An outside type may be a map, whose key would be the package's constant.
      const isOutside = underlying(linker, type).kind === 'external';
      return isOutside && linker.members.find(own, text ?? '', Space.any, from)?.kind === 'variable' ? AMBIGUOUS : type;
    },
    *relations() {
      yield* implementations(linker, selection, units);
      yield* variants(linker, packages);
    },
    exportedNames: () => aliasedNames(linker, units),
  };
}

export const rules: Rules = {
  project(tree, linker, report) {
    const units = linker.units.filter(({ language }) => language.name === 'go');
    const modules = readGoModules(tree, report);
    const semantics = semanticsOf(linker, new Packages(linker, units, modules), units);
    // A package's files decide what its importers' edges end at.
    const reuse = { ids: { imports: 'term' } as const, layout: () => units.map(({ path }) => path) };
    return { semantics, manifests: modules.flatMap(({ manifest }) => manifest ?? []), reuse };
  },
};
