// Puts the rules of C# together as the `Semantics` that the linker asks.

import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import { Space } from '../../../facts/facts.ts';
import {
  EXTERNAL_BASE,
  identityOf,
  instanceOf,
  isGuess,
  keepLast,
  type Linker,
  namedTarget,
  OVERLOAD,
  type Rules,
  type Semantics,
  type Sym,
  type Unit,
  unionOf,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { readDotnetProjects } from '../../../manifests/csproj.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import { ARRAY, INITIALIZED, KEYWORD_TYPES } from '../front/place.ts';
import { Callees, hasUnseenBase } from './callees.ts';
import { Conversions } from './conversions.ts';
import { Namespaces, withoutArity } from './namespaces.ts';
import { operations } from './operations.ts';
import { isOverride, passAlike } from './overloads.ts';
import { Projects } from './projects.ts';
import { isInterface } from './subtypes.ts';
import { variants } from './variants.ts';

const OBJECT = 'System.Object';
const INVOKED = Space.method | Space.value;
const EXTERNAL_EXTENSION = unknown('an extension outside the tree may declare it');
const LITERALS = {
  list: withoutArity(ARRAY),
  tuple: 'System.ValueTuple',
  anonymous: 'System.Anonymous',
  ...Object.fromEntries(Object.entries(KEYWORD_TYPES).map(([keyword, name]) => [keyword, `System.${name}`])),
};

const isSecond = (member: Value): boolean =>
  'symbol' in member &&
  (member.symbol.decl.extra?.otherBuild === true ||
    (member.kind === 'variable' && member.symbol.decl.abstract === true));

function csharpSemantics(linker: Linker, namespaces: Namespaces): Semantics {
  const conversions = new Conversions(linker);
  const callees = new Callees(linker, namespaces, conversions);

  /** A class has its interfaces' members only as it implements them, and private ones are not inherited. */
  const reaches = (member: Sym, of: Value, from: Unit): boolean => {
    const owner = linker.types.ownerOf(member);
    if (!owner || member.unit.library || !('symbol' in of)) return true;
    if (owner.decl.abstract && of.symbol.decl.kind === 'type' && !of.symbol.decl.abstract) return false;
    if (member.decl.visibility !== 'private' || member.unit === from) return true;
    return owner === identityOf(of) && owner.decl.extra?.partial === true;
  };

  const declaredMember = (of: Value, name: string, space: number, from: Unit, found?: Value): Value | undefined => {
    if (found?.kind === 'function') {
      const options = found.options.filter(({ symbol }) => name === CONSTRUCTOR || reaches(symbol, of, from));
      if (options.length) return { kind: 'function', options };
    } else if (!found) return space === INVOKED && of.kind === 'instance' && !of.self ? EXTERNAL_EXTENSION : undefined;
    else if (found.kind === 'variable' || found.kind === 'type') {
      if (reaches(found.symbol, of, from)) return found;
    } else if (found.kind === 'union') {
      // A property is the half of a partial one that has the code, or the one in the usual branch of an `#if`.
      const whole = found.options.filter((option) => !isSecond(option));
      return whole.length ? unionOf(whole) : found;
    } else if (!isGuess(found) || of.kind !== 'instance' || !of.self) {
      // A static member of an outside type has a type that is not known, unless it is a namespace's or a type's name.
      return found.kind === 'external' && of.kind === 'external' && !of.instance && space === Space.type
        ? { ...found, key: withoutArity(found.key) }
        : found;
    }
    if (space === Space.type || of.kind !== 'instance' || !hasUnseenBase(linker, of.symbol)) return undefined;
    return found.kind === 'external' && !(space & Space.type) ? found : EXTERNAL_BASE;
  };

  return {
    separator: '.',
    packages: true,
    bareNamespaces: true,
    moduleKey: () => '',
    keyOf: ({ decl }) => (decl.extra?.path === undefined ? undefined : withoutArity(decl.extra.path)),
    isTest: (path) => inTestFolder(path) || /(?:\.\w*Tests?|\bTests)\/|[a-z\d]Tests\.cs$/.test(path),
    module: (specifier) => namespaces.resolve(specifier),
    global: (name, space, from) => namespaces.global(name, space, from),
    literals: LITERALS,
    complete: ({ decl }) => decl.decorators === undefined,
    inheritsOverloads: true,
    closedTypes: true,
    overloads: 'specific',
    constructors: { name: CONSTRUCTOR, targeted: true },
    callable: (value) => conversions.callable(value, value.symbol.unit),
    fits: (argument, parameter) => conversions.fits(argument, parameter),
    operate: operations(linker, namespaces, conversions),

    holds: ({ unit, decl }, usual) => (decl.rest ? linker.evaluate(unit, Number(decl.extra?.collection)) : usual()),

    relations: () => variants(linker),

    bases(symbol, written) {
      const root = linker.library(OBJECT);
      return root && root !== symbol ? [...written, instanceOf(root)] : written;
    },

    /** Members are looked for in classes, then the interfaces in sight, then `object`, then the other interfaces. */
    linearize(ancestries) {
      const root = linker.library(OBJECT);
      const rank = (base: Value): number =>
        identityOf(base) === root ? 2 : !isInterface(base) ? 0 : base.kind === 'instance' ? 1 : 3;
      return keepLast(ancestries).sort((a, b) => rank(a) - rank(b));
    },

    member(of, name, space, from, usual) {
      if (of.kind === 'module') return namespaces.member(of, name, space, from);
      const found = declaredMember(of, name, space, from, usual(of));
      // A bare name is looked up as a member of `this`, and never means an extension.
      const mayExtend = space & Space.value && of.kind !== 'unknown' && !(of.kind === 'instance' && of.self);
      return (mayExtend && (!found || isGuess(found)) && callees.extensionProperty(of, name, from)) || found;
    },

    callee(call, usual) {
      // A named argument in its own place may be followed by unnamed ones.
      const args = call.args
        .filter(({ name }) => !name?.startsWith(INITIALIZED))
        .map((argument, position) => (argument.name === undefined ? { ...argument, position } : argument));
      return callees.choose({ ...call, args }, usual);
    },

    result(call, usual) {
      const term = call.unit.facts.terms[call.callee];
      const result = usual();
      const isText = term?.[0] === 'member' && term[2] === 'ToString' && result.kind === 'unknown';
      return isText ? linker.literal('string', call.unit) : result;
    },

    target(call, usual) {
      const { value, options } = linker.calls.callee(call);
      if (value.kind !== 'function') return usual();
      // `list.Count()` runs an extension method, though a property has the name.
      if (options[0]?.symbol.decl.partOf !== undefined) return namedTarget(linker, { kind: 'function', options });
      const isInvoke = options[0]?.symbol.decl.name === 'Invoke' && !options[0].symbol.decl.label;
      return isInvoke ? { kind: 'external', key: 'System.Delegate.Invoke' } : options.length ? usual() : OVERLOAD;
    },

    overrides(method, base) {
      if (!passAlike(method, base)) return false;
      if (linker.types.ownerOf(base)?.decl.abstract)
        return method.decl.visibility === 'public' || method.decl.extra?.explicit ? undefined : false;
      return isOverride(method) ? undefined : false;
    },
  };
}

export const rules: Rules = {
  projectImports: (tree) => readDotnetProjects(tree, () => {}).flatMap(({ usings }) => usings.map(({ name }) => name)),
  project(tree, linker, report) {
    const projects = readDotnetProjects(tree, report);
    return {
      manifests: projects.map(({ manifest }) => manifest),
      semantics: csharpSemantics(linker, new Namespaces(linker, new Projects(projects, linker.units))),
    };
  },
};
