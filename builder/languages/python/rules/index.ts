// Python's answers to the linker's questions, put together from the other files of this folder.

import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import { Space } from '../../../facts/facts.ts';
import {
  external,
  type Fit,
  isGuess,
  type Linker,
  NO_MEMBER,
  operate,
  type Rules,
  type Semantics,
  type Sym,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { readPythonProjects } from '../../../manifests/python.ts';
import { BUILTINS } from '../front/vocabulary.ts';
import { resultOf, targetOf } from './calls.ts';
import { Exports } from './exports.ts';
import { basesOf, isRoot, linearize, overriddenFields } from './inheritance.ts';
import { attributeOf } from './members.ts';
import { Modules } from './modules.ts';
import { Operations } from './operations.ts';
import { Roots } from './roots.ts';
import { heldBy } from './variables.ts';

const TEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*_test|conftest|tests)\.py$/;

const LITERALS = {
  string: 'builtins.str',
  bytes: 'builtins.bytes',
  integer: 'builtins.int',
  float: 'builtins.float',
  true: 'builtins.bool',
  false: 'builtins.bool',
  list: 'builtins.list',
  tuple: 'builtins.tuple',
  object: 'builtins.dict',
};

const IDS = { all: 'term', metaclass: 'term', yields: 'term', injected: 'term', setter: 'decl' } as const;

const isComplete = ({ id, unit }: Sym): boolean => id !== 0 && unit.path === 'builtins.pyi';

/** Protocols and the library's abstract types fit by shape, and an `int` will do for a `float`. */
function fits(linker: Linker, argument: Value, parameter: Value): Fit | undefined {
  if (parameter.kind !== 'instance' || argument.kind === 'union') return undefined;
  const { symbol } = parameter;
  if (linker.types.viewAs(argument, symbol)) return 'yes';
  const byShape =
    symbol.decl.abstract || (symbol.unit.library && (!isComplete(symbol) || symbol.decl.name === 'float'));
  return byShape ? 'maybe' : undefined;
}

function semanticsOf(linker: Linker, modules: Modules, units: readonly Unit[]): Semantics {
  const operations = new Operations(linker);
  const exports = new Exports(linker);
  return {
    separator: '.',
    moduleKey: (unit) => modules.keyOf(unit),
    isTest: (path) => TEST_FILE.test(path) || inTestFolder(path),
    module: (specifier, from) => modules.find(specifier, from),
    global(name, space, from) {
      const builtins = BUILTINS.has(name) ? modules.stub('builtins') : undefined;
      const member = builtins && linker.members.find(builtins, name, space, from);
      return member && isGuess(member) ? external(`builtins.${name}`) : member;
    },
    opened(value, name) {
      const unit = value.kind === 'module' ? value.parts[0]?.unit : undefined;
      return unit ? exports.offered(unit, name) : value.kind !== 'module' && !name.startsWith('_');
    },
    literals: LITERALS,
    complete: isComplete,
    member(of, name, _space, from, usual) {
      if (of.kind !== 'module') return attributeOf(linker, of, name, from, usual);
      const found = (of.parts[0]?.unit.library && modules.submodule(of, name)) || usual(of);
      if (found && found !== NO_MEMBER && !isGuess(found)) return found;
      // Other portions of a namespace package may be installed beside the tree's.
      return modules.submodule(of, name) ?? (of.parts.length ? found : external(`${of.key}.${name}`));
    },
    bases: (symbol, written) => basesOf(linker, symbol, written),
    linearize,
    constructors: { name: '__init__', targeted: true },
    callable(value, from) {
      const method = linker.members.find(value, '__call__', Space.any, from);
      return method?.kind === 'function' ? method : undefined;
    },
    forwardsMembers: true,
    overloads: 'first',
    targetIgnoresArguments: true,
    fits: (argument, parameter) => fits(linker, argument, parameter),
    argumentsAs: (value, base) =>
      base === linker.library('typing.Iterable') ? [operate('element', [value], undefined, base.unit)] : undefined,
    result: (call, usual) => resultOf(linker, call, usual),
    target: (call, usual) => targetOf(linker, call, usual),
    operate: (name, operands, text, from) => operations.apply(name, operands, text, from),
    holds: (symbol, usual) => heldBy(linker, operations, symbol, usual),
    overrides: (_method, base) => !(base.parent && isRoot(base.parent)),
    relations: () => overriddenFields(linker, units),
    exportedNames: () => exports.names(units),
  };
}

export const rules: Rules = {
  project(tree, linker, report) {
    const own = linker.units.filter(({ language }) => language.name === 'python');
    const units = own.filter((unit) => !unit.library);
    const projects = readPythonProjects(tree, report);
    const manifests = projects.flatMap(({ manifest }) => manifest ?? []);
    const roots = new Roots(tree, units, projects);
    const required = manifests.flatMap(({ dependencies }) => dependencies.map(({ name }) => name.replaceAll('-', '_')));
    const stubs = own.filter((unit) => unit.library);
    const modules = new Modules(linker, roots, stubs, new Set(required));
    return {
      semantics: semanticsOf(linker, modules, units),
      manifests,
      reuse: { ids: IDS, layout: () => roots.layout() },
    };
  },
};
