// Tells the linker how TypeScript and JavaScript differ from other languages.

import { folderOf } from '../../../../src/common/paths.ts';
import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import { Space } from '../../../facts/facts.ts';
import {
  AMBIGUOUS,
  type Call,
  external,
  type Fit,
  type FunctionValue,
  instanceOf,
  isTypeVariable,
  type Linker,
  LOCAL_VALUE,
  MAX_NESTING,
  NO_MODULE,
  namedTarget,
  type Semantics,
  type Sym,
  symbolValue,
  type Target,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { CALL_SIGNATURE, COMPONENT_FILE, CONSTRUCT_SIGNATURE, PAGE_FILE } from '../front/vocabulary.ts';
import { exportedNames } from './exported.ts';
import type { Globals } from './globals.ts';
import { ScriptMembers } from './members.ts';
import { Operations } from './operations.ts';
import { within, withoutExtension } from './project/paths.ts';
import type { Resolver } from './project/resolver.ts';

const TEST_FILE = /[._-](?:test|spec|e2e|cy)(?:-d)?\.[cm]?[jt]sx?$|(?:^|\/)(?:test\.[cm]?[jt]sx?$|(?:spec|cypress)\/)/;
const PRIMITIVES = new Set(['String', 'Number', 'Boolean']);
const LITERALS = { string: 'String', number: 'Number', boolean: 'Boolean', regex: 'RegExp', object: 'Object' };

function moduleKey(resolver: Resolver, { path, library }: Unit): string {
  // A stub is keyed as it is imported. The built-ins, which lie in no folder, are global.
  if (library) return path.includes('/') ? withoutExtension(path).replace(/\/index$/, '') : '';
  const home = resolver.packages.around(folderOf(path)).find(({ name }) => name);
  const inner = home ? `${home.name}/${within(home.folder, path)}` : path;
  return withoutExtension(inner)
    .replace(COMPONENT_FILE, '')
    .replace(/\/index$/, '');
}

function signatureOf(linker: Linker, value: Value, name: string, from: Unit): FunctionValue | undefined {
  const found = value.kind === 'instance' ? linker.members.find(value, name, Space.value, from) : undefined;
  return found?.kind === 'function' ? found : undefined;
}

/** For `f.call(…)`, `f.apply(…)` and `f.bind(…)`: the method, and the term for `f`. */
function indirection(linker: Linker, { unit, callee }: Call): [method: string, target: number] | undefined {
  const term = unit.facts.terms[callee];
  if (term?.[0] !== 'member' || (term[2] !== 'call' && term[2] !== 'apply' && term[2] !== 'bind')) return undefined;
  const method = linker.denote(unit, callee);
  return method.kind === 'external' && method.key === `Function.${term[2]}` ? [term[2], term[1]] : undefined;
}

/**
 * A type's bases, with a union marked ambiguous. Otherwise its options would be searched in order, as if the first were
 * certain.
 */
function basesOf(linker: Linker, symbol: Sym, written: Value[]): Value[] {
  const stated = (symbol.decl.bases ?? []).map((term) => linker.evaluate(symbol.unit, term));
  const bases = stated.some(({ kind }) => kind === 'union')
    ? stated.map((base) => (base.kind === 'union' ? AMBIGUOUS : base))
    : written;
  // An interface's bases must agree on each member, so known bases can be searched before unknown ones.
  return symbol.decl.abstract
    ? bases.toSorted((a, b) => Number(b.kind === 'instance') - Number(a.kind === 'instance'))
    : bases;
}

/** Where a call ends whose callee only stands for another name: the `run` of `{ run: save }` or `const { run } = job`. */
function forwarded(linker: Linker, callee: Value, depth = 0): Target | undefined {
  if (callee.kind !== 'variable' || !callee.symbol.decl.extra?.forwards || depth > MAX_NESTING) return undefined;
  const named = linker.denote(callee.symbol.unit, callee.symbol.decl.value ?? -1);
  if (named.kind === 'instance') return undefined;
  const target = forwarded(linker, named, depth + 1) ?? namedTarget(linker, named);
  return target.kind === 'unknown' ? undefined : target;
}

function fits(argument: Value, parameter: Value): Fit | undefined {
  const primitive = (value: Value): Sym | undefined =>
    value.kind === 'instance' && value.symbol.unit.library && PRIMITIVES.has(value.symbol.decl.name)
      ? value.symbol
      : undefined;
  const shaped = (value: Value): boolean =>
    value.kind === 'function' || (value.kind === 'instance' && !isTypeVariable(value) && value.symbol.decl.name !== '');
  if (primitive(parameter) && shaped(argument)) return primitive(argument) === primitive(parameter) ? 'yes' : 'no';
  // No two overloads of a stub differ in the type of a callback alone.
  if (argument.kind === 'function' && parameter.kind === 'function' && parameter.options[0]?.symbol.unit.library)
    return 'yes';
  return primitive(argument) && parameter.kind === 'function' ? 'no' : undefined;
}

export function semanticsOf(linker: Linker, resolver: Resolver, globals: Globals, units: readonly Unit[]): Semantics {
  const operations = new Operations(linker);
  const stubs = new Map(units.filter(({ library }) => library).map((unit) => [moduleKey(resolver, unit), unit]));
  const members = new ScriptMembers(linker, operations, globals);
  return {
    separator: '.',
    moduleKey: (unit) => moduleKey(resolver, unit),
    isTest: (path) => TEST_FILE.test(path) || inTestFolder(path),
    literals: { ...LITERALS, list: 'Array', tuple: 'Array' },
    staticsApart: true,
    structural: true,
    // A tree may add matchers to those of `expect`, so one that no stub lists goes to the ledger.
    complete: ({ decl }) => decl.name === 'Matchers',
    targetIgnoresArguments: true,
    forwardsMembers: true,
    overloads: 'first',
    constructors: { name: 'constructor', targeted: false },
    fits,
    module(specifier, from) {
      const found = from.library ? { external: specifier } : resolver.resolve(specifier, from.path);
      if (!found) return NO_MODULE;
      const [unit, key] =
        'file' in found ? [linker.unit(found.file), found.file] : [stubs.get(found.external), found.external];
      // Importing a page gives its text, and not what its scripts declare.
      return unit && !PAGE_FILE.test(unit.path) ? symbolValue(linker, unit.module) : external(key);
    },
    global: (name, space, from) => globals.find(name, space, from),
    opened: (_value, name) => name !== 'default',
    member: (of, name, space, from, usual) => members.find(of, { name, space, from, usual }),
    bases: (symbol, written) => basesOf(linker, symbol, written),
    callable: (value, from) => signatureOf(linker, value, CALL_SIGNATURE, from),
    operate(name, operands, text = '', from) {
      if (name === 'key') return members.keyed(operands[0] ?? UNTYPED, text, from);
      if (name === 'imported') return members.imported(operands[0] ?? UNTYPED, text, from);
      return operations.apply(name, operands, text, from);
    },
    exportedNames: () => exportedNames(linker, resolver, units),
    instantiate(type, _args, from, usual) {
      if (type.kind === 'function') return operations.instance(type);
      if (type.kind === 'instance')
        return operations.returned(signatureOf(linker, type, CONSTRUCT_SIGNATURE, from) ?? UNTYPED);
      return operations.utility(usual());
    },
    callee: ({ isNew, unit, callee }, usual) =>
      usual(isNew ? signatureOf(linker, linker.evaluate(unit, callee), CONSTRUCT_SIGNATURE, unit) : undefined),
    result(call, usual) {
      const [method, target = -1] = indirection(linker, call) ?? [];
      if (method) {
        const value = linker.evaluate(call.unit, target);
        return method === 'bind' ? value : operations.returned(value);
      }
      const callee = call.isNew ? linker.evaluate(call.unit, call.callee) : undefined;
      const symbol = callee?.kind === 'function' ? callee.options[0]?.symbol : undefined;
      return symbol && !symbol.decl.abstract ? instanceOf(symbol) : usual();
    },
    target(call, usual) {
      const [method, target = -1] = indirection(linker, call) ?? [];
      if (method && method !== 'bind') return namedTarget(linker, linker.denote(call.unit, target));
      const callee = linker.denote(call.unit, call.callee);
      if (callee.kind === 'module' && COMPONENT_FILE.test(callee.parts[0]?.unit.path ?? ''))
        return namedTarget(linker, callee);
      if (callee.kind === 'module' && callee.parts[0]?.unit.library) return namedTarget(linker, callee);
      const found = forwarded(linker, callee) ?? usual();
      // A stub's index signature stands for whatever was stored.
      return found.kind === 'external' && found.key === 'Record' ? LOCAL_VALUE : found;
    },
  };
}
