// Ruby's answers to the linker's questions, put together from the other files of this folder.
import { groupBy } from '../../../../src/common/collections.ts';
import { Space } from '../../../facts/facts.ts';
import { importsOf } from '../../../facts/packed.ts';
import {
  external,
  type Linker,
  NO_BINDINGS,
  type Rules,
  type Semantics,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { isGemfile, isGemspec, readGemfile, readGemspec } from '../../../manifests/bundler.ts';
import type { Manifest } from '../../../manifests/manifest.ts';
import { words } from '../../../syntax/words.ts';
import { UNSEEN } from './ancestors.ts';
import { resultOf, targetOf } from './calls.ts';
import { CORE_GLOBALS, LITERALS } from './core.ts';
import { Fields } from './fields.ts';
import { inheritedNames, overridesIn } from './inherited.ts';
import { constantValue } from './members.ts';
import { squashed } from './namespaces.ts';
import { applyOperation } from './operations.ts';
import { Programs } from './programs.ts';
import { Requires } from './requires.ts';
import { isTestPath } from './test-code.ts';

/** The gems that Rails brings, which an application's Gemfile does not name. */
const RAILS =
  words(`activerecord activesupport activemodel activejob activestorage actioncontroller actiondispatch actionview
  actionmailer actionmailbox actioncable actiontext arel rack i18n`);

function semanticsOf(linker: Linker, units: readonly Unit[], programs: Programs, requires: Requires): Semantics {
  const fields = new Fields(linker, units);
  const globals = groupBy(
    units
      .flatMap(({ module }) => module.members)
      .filter(({ decl }) => decl.name.startsWith('$') && !CORE_GLOBALS.has(decl.name)),
    ({ decl }) => decl.name,
  );
  return {
    separator: '.',
    moduleKey: ({ path }) => path,
    keyOf(symbol) {
      const { table } = programs.of(symbol.unit);
      if (symbol.decl.kind !== 'type') return table.valueNames.get(symbol);
      return (!symbol.decl.extra?.isExampleGroup && table.of(symbol)?.name) || undefined;
    },
    definitionOf(symbol) {
      const head = symbol.decl.kind === 'type' ? programs.headOf(symbol) : symbol;
      return head === symbol ? undefined : head;
    },
    isTest: isTestPath,
    lastName: /[@$]{0,2}\p{ID_Continue}+[?!=]?$/u,
    module: (specifier, from) => requires.find(specifier, from),
    global(name, space, from, scope) {
      if (space === Space.type) {
        const constant = programs.of(from).ancestors.lexical(name, from, scope);
        return constant && constantValue(constant);
      }
      const assigned = globals.get(name)?.map((symbol): Value => ({ kind: 'variable', symbol, bindings: NO_BINDINGS }));
      return assigned ? unionOf(assigned) : { ...external(name), opaque: true };
    },
    literals: LITERALS,
    member: (of, name, space, from) => programs.of(from).find(linker.settle(of), name, space, from),
    bases(symbol) {
      const { table, ancestors } = programs.of(symbol.unit);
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
    holds: (symbol, usual) => fields.heldBy(symbol, programs.of(symbol.unit)) ?? usual(),
    overrides: () => false,
    relations: () => overridesIn(programs),
    exportedNames: () => inheritedNames(programs),
  };
}

/** The squashed names of the outside gems that a tree depends on or requires. `rspec-rails` brings `rspec` too. */
function librariesOf(units: readonly Unit[], manifests: readonly Manifest[], requires: Requires): Set<string> {
  const required = units.flatMap((unit) => importsOf(unit.facts).filter((name) => requires.isOutside(name, unit)));
  const declared = manifests.flatMap(({ dependencies }) => dependencies.map(({ name }) => name));
  const names = new Set(
    [...required, ...declared].flatMap((name) => [name, name.split(/[/-]/)[0] ?? '']).map(squashed),
  );
  if (names.has('rails') || names.has('railties')) for (const name of RAILS) names.add(name);
  for (const { name } of manifests) names.delete(squashed(name ?? ''));
  return names;
}

export const rules: Rules = {
  project(_tree, linker) {
    const all = linker.units.filter(({ language }) => language.name === 'ruby');
    const units = all.filter(({ library }) => !library);
    const manifests = units.flatMap(({ path, facts }) =>
      isGemfile(path) ? readGemfile(path, facts) : isGemspec(path) ? readGemspec(path, facts) : [],
    );
    const requires = new Requires(linker, units);
    const programs = new Programs(linker, all, librariesOf(units, manifests, requires), requires);
    return { semantics: semanticsOf(linker, units, programs, requires), manifests };
  },
};
