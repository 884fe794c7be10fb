// Tells the linker how Rust differs from other languages.
import { Space } from '../../../facts/facts.ts';
import {
  instanceOf,
  keepLast,
  type Linker,
  type Rules,
  type Semantics,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { readCargo } from '../../../manifests/cargo.ts';
import { CONSTRUCTOR } from '../front/place.ts';
import { Builds } from './builds.ts';
import { Crates } from './crates.ts';
import { fits } from './fit.ts';
import { Lookup } from './lookup.ts';
import { Names } from './names.ts';
import { Operations } from './operations.ts';
import { Traits } from './traits.ts';

const OTHER_BUILD = unknown('what it names is not compiled together with it');

const isSeen = ({ kind }: Value): boolean => kind === 'instance' || kind === 'function';

function rustSemantics(linker: Linker, crates: Crates): Semantics {
  const names = new Names(linker, crates);
  const traits = new Traits(linker);
  const builds = new Builds(crates);
  const lookup = new Lookup(linker, traits);
  const operations = new Operations(linker, traits);

  return {
    separator: '::',
    moduleKey: (unit) => crates.of(unit).key,
    isTest(path) {
      const unit = linker.unit(path);
      return unit !== undefined && crates.of(unit).isTest;
    },
    module: (specifier, from) => names.module(specifier, from),
    global: (name, space, from) => names.global(name, space, from),
    opened: (value, name, from, space) => names.opened(value, name, from, space),
    exportedNames: () => names.exported(),
    sparseImports: true,
    literals: {
      string: 'std::primitive::str',
      bool: 'std::primitive::bool',
      list: 'std::primitive::slice',
      tuple: 'std::primitive::tuple',
    },
    complete: ({ decl }) => decl.label === 'Trait' || decl.decorators !== undefined,
    constructors: { name: CONSTRUCTOR, targeted: false },
    forwardsMembers: true,
    overloads: 'first',
    fits: (argument, parameter) => fits(argument, parameter),
    member: (of, name, space, from, usual) =>
      of.kind === 'module' ? names.member(of, name, space, from, usual) : lookup.member(of, name, space, from, usual),
    standing: (unit, terms) => (terms.length > 1 ? builds.standing(unit, terms) : terms),
    callee(call, usual) {
      const { value, options: fitting } = lookup.callee(call, usual);
      // With no argument to tell them apart, the first of several is no likelier than the rest.
      const isBare = call.args.length === 0 && value.kind === 'function' && value.options.length > 1;
      const options = isBare ? value.options.filter(({ symbol }) => symbol.params.length === 0) : fitting;
      return { value, options: options.length > 1 ? builds.beside(call, options) : options };
    },
    target(call, usual) {
      const target = usual();
      return target.kind === 'symbol' && builds.excludes(call, target.symbol) ? OTHER_BUILD : target;
    },
    namesValue: (unit, term) => /^(?:variable|function)$/.test(linker.denote(unit, term).kind),
    operate: (name, operands, text, from) => operations.apply(name, operands, text ?? '', from),
    overrides: () => false,
    relations: () => traits.overrides(),

    // A struct's outside traits are left out of its bases, so that an unknown method is not guessed to be theirs.
    bases: ({ decl }, written) => (decl.kind === 'type' && !decl.abstract ? written.filter(isSeen) : written),
    linearize: (ancestries) => keepLast(ancestries).sort((a, b) => Number(isSeen(b)) - Number(isSeen(a))),

    callable(value) {
      for (const step of traits.derefs(value)) {
        const found = linker.types.ancestryOf(step).find((ancestor) => ancestor.kind === 'function');
        if (found) return found;
      }
      return undefined;
    },

    // Many crates have a `Result` of their own, which is taken to be an alias of the standard one.
    instantiate(type, args, _from, usual) {
      const isResult = type.kind === 'external' && /::\w*Result$/.test(type.key) && args.length > 0;
      const result = isResult && linker.library('std::result::Result');
      return result ? instanceOf(result, args) : usual();
    },

    result(call, usual) {
      const { unit, callee, args } = call;
      const term = unit.facts.terms[callee];
      if (term?.[0] !== 'member' || term[3] === Space.method) return usual();
      if (term[2] === 'clone' && args.length === 1) return linker.evaluate(unit, args[0]?.term ?? -1);
      const of = linker.evaluate(unit, term[1]);
      const constructs =
        of.kind === 'external' && !of.opaque && /^(?:new|default)$/.test(term[2]) && /::[A-Z]\w*$/.test(of.key);
      return constructs
        ? { kind: 'external', key: of.key, instance: true, args: of.args, guessed: true, madeBy: call }
        : usual();
    },
  };
}

export const rules: Rules = {
  project(tree, linker, report) {
    const manifests = readCargo(tree, report);
    return { manifests, semantics: rustSemantics(linker, new Crates(linker, manifests)) };
  },
};
