// Java's answers to the linker's questions. Kotlin's rules start from these too.
import { Space } from '../../../facts/facts.ts';
import {
  EXTERNAL_RESULT,
  instanceOf,
  isGuess,
  isTypeVariable,
  type Linker,
  type Semantics,
  type Sym,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { ARRAY, CONSTRUCTOR } from '../front/place.ts';
import { BOXES, Conversions } from './conversions.ts';
import { Inheritance } from './inheritance.ts';
import { isJvmTest, type JvmPackages, looksLikeType, packageOf } from './packages.ts';
import { elementOf, referenced } from './references.ts';

const STRING = 'java.lang.String';
const LITERALS = {
  string: STRING,
  list: ARRAY,
  void: 'void',
  ...Object.fromEntries([...BOXES.keys()].map((name) => [name, name])),
};

/** What a raw type or a bare `?` gives a type parameter: its first bound. */
function erasure(linker: Linker, param: Sym): Value {
  const bound = linker.types.ancestry(param).find((ancestor) => !isTypeVariable(ancestor)) ?? UNTYPED;
  return bound.kind === 'instance' ? instanceOf(bound.symbol) : bound;
}

/** Evaluates the `op` terms that Java's front end writes. */
function operations(linker: Linker, conversions: Conversions): NonNullable<Semantics['operate']> {
  const typed = (key: string, args: Value[]): Value => {
    const symbol = linker.library(key);
    return symbol ? instanceOf(symbol, args) : UNTYPED;
  };
  return (name, operands, text = '', from) => {
    const [first = UNTYPED, holder = UNTYPED, expected = UNTYPED] = operands;
    switch (name) {
      case '+':
        return operands.some((operand) => conversions.is(operand, STRING))
          ? typed(STRING, [])
          : conversions.promoted(operands, from);
      case 'arithmetic':
        return conversions.promoted(operands, from);
      case 'argument':
        return elementOf(linker, first, text, from);
      case 'reference':
        return referenced(linker, { overloads: first, holder, expected, constructs: text === CONSTRUCTOR }, from);
      case 'class':
        return typed('java.lang.Class', [conversions.boxed(first)]);
      case 'element': {
        const iterable = linker.library('java.lang.Iterable');
        return iterable && linker.types.viewAs(first, iterable)?.args[0];
      }
      case 'returned': {
        const method = linker.calls.asFunction(first)?.options[0];
        return method ? linker.calls.returnOf(method) : UNTYPED;
      }
      case 'component': {
        const fields =
          first.kind === 'type'
            ? first.symbol.members.filter(({ decl }) => decl.kind === 'variable' && !decl.static)
            : [];
        const field = fields[Number(text)];
        return field ? linker.evaluate(field.unit, field.decl.type ?? -1) : UNTYPED;
      }
      case 'case': {
        const [inScope, constant = ''] = text.split(' ');
        const isPlain = conversions.is(first, STRING) || conversions.promoted([first], from) !== UNTYPED;
        return isPlain
          ? linker.denote(from, Number(inScope))
          : (linker.members.find(first, constant, Space.value, from) ?? UNTYPED);
      }
      default:
        return undefined;
    }
  };
}

export function javaSemantics(linker: Linker, packages: JvmPackages): Semantics {
  const conversions = new Conversions(linker);
  const inheritance = new Inheritance(linker);
  const lang = packages.package('java.lang.*');
  const qualifier = (unit: Unit): string => {
    const root = packages.sourceRoot(unit);
    return root.replace(/\/?src\/main\/\w+$/, '') || root || unit.path;
  };

  return {
    separator: '.',
    packages: true,
    bareNamespaces: true,
    moduleKey: packageOf,
    qualifier,
    isTest: isJvmTest,
    module: (specifier, from) => packages.resolve(specifier, from),
    global: (name, space, from) =>
      space & Space.type ? (packages.member(lang, name, space, from) ?? packages.root(name)) : undefined,
    sparseImports: true,
    literals: LITERALS,
    complete: ({ decl }) => decl.decorators === undefined,
    inheritsOverloads: true,
    overloads: 'specific',
    constructors: { name: CONSTRUCTOR, targeted: true },
    bases: (symbol, written) => inheritance.bases(symbol, written),
    linearize: (ancestries) => inheritance.linearize(ancestries),
    callable: (value) => inheritance.callable(value),
    fits: (argument, parameter, from) => conversions.fits(argument, parameter, from),
    converts: (argument, parameter) => conversions.converts(argument, parameter),
    operate: operations(linker, conversions),

    member(of, name, space, from, usual) {
      if (of.kind === 'module') return packages.member(of, name, space, from);
      const found = usual(conversions.boxed(of));
      const mayBeType = space === Space.type || (space & Space.type && looksLikeType(name));
      if (found && isGuess(found)) {
        if (mayBeType && of.kind === 'instance' && of.self) return undefined;
        // A static import asks for a type too, and a field of that name settles that there is none.
        if (space === Space.type && linker.members.find(of, name, Space.value, from)?.kind === 'variable')
          return undefined;
        // Nothing is known of what a field of an outside type holds, whereas a nested type has members of its own.
        if (found.kind === 'external' && of.kind !== 'instance') return { ...found, opaque: !mayBeType };
      }
      return found && inheritance.visible(found, of, name, from);
    },

    instantiate(type, args, _from, usual) {
      const params = type.kind === 'type' ? type.symbol.typeParams : [];
      if (params.length === 0 || (args.length && args.every(({ kind }) => kind !== 'nothing'))) return usual();
      const given = (param: Sym, i: number): Value =>
        args[i] && args[i].kind !== 'nothing' ? args[i] : erasure(linker, param);
      return linker.instantiate(type, params.map(given));
    },

    callee(call, usual) {
      const callee = usual();
      const outside = inheritance.overloadOutside(call, callee);
      return outside ? usual(outside) : callee;
    },

    result(call, usual) {
      const term = call.unit.facts.terms[call.callee];
      const result = usual();
      if (term?.[0] === 'member' && term[2] === 'clone' && call.args.length === 0) {
        const of = linker.evaluate(call.unit, term[1]);
        if (conversions.is(of, ARRAY)) return of;
      }
      if (term?.[0] === 'member' && term[2] === 'toString' && call.args.length === 0 && result.kind === 'unknown')
        return linker.literal('string', call.unit);
      // A type variable stands for the box of a primitive, and only a declared primitive is one.
      const [chosen] = result.kind === 'external' ? linker.calls.callee(call).options : [];
      const declared = chosen ? linker.evaluate(chosen.symbol.unit, chosen.symbol.decl.type ?? -1) : EXTERNAL_RESULT;
      return isTypeVariable(declared) ? conversions.boxed(result) : result;
    },

    target(call, usual) {
      const standIn = linker.calls.callee(call).options[0]?.symbol.decl.extra?.standIn;
      return standIn ? { kind: 'external', key: String(standIn) } : usual();
    },

    overrides: (method, base) =>
      base.decl.visibility === 'private' ||
      (base.decl.visibility === 'package' && !base.unit.library && packageOf(base.unit) !== packageOf(method.unit))
        ? false
        : undefined,
  };
}
