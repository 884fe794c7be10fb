// Ruby's answers to the linker's questions, put together from the other files of this folder.
import { groupBy } from '../../../../src/common/collections.ts';
import { Space } from '../../../facts/facts.ts';
import { importsOf } from '../../../facts/packed.ts';
import {
  external,
  type Linker,
  NO_BINDINGS,
  type Relation,
  type Rules,
  type Semantics,
  type Sym,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { inTestFolder } from '../../../source/test-paths.ts';
import { Ancestors, UNSEEN } from './ancestors.ts';
import { resultOf, targetOf } from './calls.ts';
import { LITERALS } from './core.ts';
import { Fields } from './fields.ts';
import { constantValue, Members } from './members.ts';
import { Namespaces, squashed } from './namespaces.ts';
import { applyOperation } from './operations.ts';
import { Requires } from './requires.ts';

const TEST_FILE = /(?:^|\/)(?:spec|features\/(?:step_definitions|support))\/|_(?:spec|test)\.rb$/;

const isTestPath = (path: string): boolean => TEST_FILE.test(path) || inTestFolder(path);
const isTest = ({ unit }: Sym): boolean => !unit.library && isTestPath(unit.path);

/** Each method or field with the nearest one of its name among the ancestors. */
function* overrides(members: Members): Generator<Relation> {
  for (const namespace of members.table.all())
    for (const [name, symbols] of members.membersOf(namespace))
      for (const from of symbols) {
        if (from.unit.library || !from.decl.label || from.decl.label === 'Constructor') continue;
        const stops = members.ancestors.stopsOf(namespace, !!from.decl.static);
        const own = stops.findIndex((stop) => stop.namespace === namespace);
        const declared = stops.map((stop) =>
          members.declaredAt(stop, name).filter(({ unit, decl }) => !unit.library && decl.label),
        );
        for (const to of declared.slice(own + 1).find(({ length }) => length) ?? [])
          yield { type: 'OVERRIDES', from, to, by: 'inheritance' };
        for (const prepended of declared.slice(0, own).flat())
          yield { type: 'OVERRIDES', from: prepended, to: from, by: 'inheritance' };
      }
}

function semanticsOf(linker: Linker, all: readonly Unit[], libraries: ReadonlySet<string>): Semantics {
  const units = all.filter(({ library }) => !library);
  const requires = new Requires(linker, units);
  const table = new Namespaces(all, libraries, isTest);
  const usesMinitest = libraries.has('minitest') && !libraries.has('rspec');
  const ancestors = new Ancestors(table, () => (usesMinitest ? 'Minitest::Spec' : 'RSpec::Core::ExampleGroup'));
  const members = new Members(linker, table, ancestors, requires, isTest);
  const fields = new Fields(linker, units);
  const globals = groupBy(
    units.flatMap(({ module }) => module.members).filter(({ decl }) => decl.name.startsWith('$')),
    ({ decl }) => decl.name,
  );
  return {
    separator: '.',
    moduleKey: ({ path }) => path,
    keyOf: (symbol) =>
      symbol.decl.kind === 'type' ? table.of(symbol)?.name || undefined : table.valueNames.get(symbol),
    definitionOf(symbol) {
      const head = symbol.decl.kind === 'type' ? table.of(symbol)?.head : undefined;
      return head === symbol || symbol.unit.library ? undefined : head;
    },
    isTest: isTestPath,
    module: (specifier, from) => requires.find(specifier, from),
    global(name, space, from, scope) {
      if (space === Space.type) {
        const constant = ancestors.lexical(name, from, scope);
        return constant && constantValue(constant);
      }
      const assigned = globals.get(name)?.map((symbol): Value => ({ kind: 'variable', symbol, bindings: NO_BINDINGS }));
      return assigned ? unionOf(assigned) : { ...external(name), opaque: true };
    },
    literals: LITERALS,
    member: (of, name, space, from) => members.find(linker.settle(of), name, space, from),
    bases(symbol) {
      const namespace = table.of(symbol);
      const line = namespace ? ancestors.of(namespace).filter((each) => each !== namespace) : [];
      return line.map((each) => (each === UNSEEN ? UNTYPED : linker.instantiate(constantValue(each))));
    },
    linearize: (ancestries) => ancestries.flatMap((line) => line.slice(0, 1)),
    constructors: { name: 'initialize', targeted: true },
    overloads: 'first',
    targetIgnoresArguments: true,
    result: (call) => resultOf(linker, call),
    target: (call) => targetOf(linker, call),
    operate: (name, operands, text, from) => applyOperation(linker, name, operands, text, from),
    holds: (symbol, usual) => fields.heldBy(symbol, members) ?? usual(),
    overrides: () => false,
    relations: () => overrides(members),
  };
}

export const rules: Rules = {
  project(_tree, linker) {
    const units = linker.units.filter(({ language }) => language.name === 'ruby');
    const required = units.flatMap(({ facts, library }) => (library ? [] : importsOf(facts)));
    const libraries = new Set(required.map((name) => squashed(name.split('/')[0] ?? '')));
    return { semantics: semanticsOf(linker, units, libraries), manifests: [] };
  },
};
