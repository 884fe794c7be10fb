import { Space } from '../../facts/facts.ts';
import type { Call, Callee } from '../../link/calls.ts';
import { accepts, extending, mayRun } from '../../link/extensions.ts';
import type { Linker } from '../../link/linker.ts';
import { isGuess } from '../../link/scopes.ts';
import type { Semantics } from '../../link/semantics.ts';
import { namedTarget } from '../../link/targets.ts';
import { identityOf, keepLast } from '../../link/types.ts';
import type { Sym, Unit } from '../../link/unit.ts';
import { EXTERNAL_BASE, instanceOf, NO_BINDINGS, OVERLOAD, unknown, type Value } from '../../link/values.ts';
import { CONSTRUCTOR } from '../place.ts';
import { inTestFolder } from '../test-paths.ts';
import { Conversions } from './conversions.ts';
import { type Namespaces, withoutArity } from './namespaces.ts';
import { operations } from './operations.ts';
import { Betterness } from './overloads.ts';
import { ARRAY, INITIALIZED, KEYWORD_TYPES, looksLikeInterface } from './place.ts';

const OBJECT = 'System.Object';
const INVOKED = Space.method | Space.value;
const EXTERNAL_EXTENSION = unknown('an extension outside the tree may declare it');
const LITERALS = {
  list: withoutArity(ARRAY),
  tuple: 'System.ValueTuple',
  anonymous: 'System.Anonymous',
  ...Object.fromEntries(Object.entries(KEYWORD_TYPES).map(([keyword, name]) => [keyword, `System.${name}`])),
};

const isInterface = (type: Value): boolean =>
  type.kind === 'instance'
    ? type.symbol.decl.abstract === true
    : type.kind === 'external' && looksLikeInterface(type.key);

export function csharpSemantics(linker: Linker, namespaces: Namespaces): Semantics {
  const conversions = new Conversions(linker);
  const betterness = new Betterness(linker);

  /** Whether a base class may have members that cannot be seen. */
  const hasUnseenBase = (type: Sym): boolean =>
    linker.types
      .ancestry(type)
      .some(
        (base) =>
          !isInterface(base) && (base.kind !== 'instance' || (base.symbol.unit.library && base.symbol.decl.decorators)),
      );

  /** A class has its interfaces' members only as it implements them, and private ones are not inherited. */
  const reaches = (member: Sym, of: Value, from: Unit): boolean => {
    const owner = linker.types.ownerOf(member);
    if (!owner || member.unit.library || !('symbol' in of)) return true;
    if (owner.decl.abstract && of.symbol.decl.kind === 'type' && !of.symbol.decl.abstract) return false;
    return (
      member.decl.visibility !== 'private' ||
      member.unit === from ||
      (owner === identityOf(of) && owner.decl.extra?.partial === true)
    );
  };

  const extension = (call: Call): Callee | undefined => {
    const term = call.unit.facts.terms[call.callee];
    if (term?.[0] !== 'member') return undefined;
    const receiver = linker.evaluate(call.unit, term[1]);
    if (receiver.kind === 'type' || receiver.kind === 'module' || (receiver.kind === 'external' && !receiver.instance))
      return undefined;
    // Which outside interfaces an outside type has cannot be seen.
    const likely = (declared: Value): boolean =>
      receiver.kind !== 'unknown' && declared.kind === 'external' && isInterface(declared);
    // One under an `#if` usually stands in for a member that other builds of an outside type have.
    const isOutside = receiver.kind !== 'instance' || receiver.symbol.unit.library;
    const candidates = namespaces
      .extensionsNamed(term[2], call.unit)
      .map((symbol) => ({ symbol, bindings: NO_BINDINGS }))
      .filter((option) => !(isOutside && option.symbol.decl.extra?.conditional) && mayRun(linker, option, call));
    const options = betterness.best(extending(linker, candidates, receiver, call.unit, likely), call);
    return options.length ? { value: { kind: 'function', options }, options } : undefined;
  };

  const choose = (call: Call, usual: (value?: Value) => Callee): Callee => {
    const value = linker.evaluate(call.unit, call.callee);
    if (value.kind === 'type') {
      const all = linker.members.find(value, CONSTRUCTOR, Space.method, call.unit);
      const own =
        all?.kind === 'function'
          ? all.options.filter(({ symbol }) => linker.types.ownerOf(symbol) === value.symbol)
          : [];
      const counted = own.filter(({ symbol }) => accepts(symbol, call.args));
      return { value, options: counted.length > 1 ? betterness.best(counted, call) : counted };
    }
    if (value.kind !== 'function') return (!linker.calls.asFunction(value) && extension(call)) || usual(value);
    const options = betterness.best(value.options, call);
    if (options.length) return { value, options };
    const listed = value.options.find(({ symbol }) => symbol.unit.library)?.symbol;
    const counted = value.options.filter(({ symbol }) => accepts(symbol, call.args));
    const owner = value.options[0] && linker.types.ownerOf(value.options[0].symbol);
    return (
      extension(call) ??
      (listed && counted.length === 0
        ? usual({ kind: 'external', key: linker.keys.base(listed), opaque: true })
        : {
            value: owner && hasUnseenBase(owner) ? EXTERNAL_BASE : value,
            options: counted.filter(({ symbol }) => symbol.unit.library),
          })
    );
  };

  return {
    separator: '.',
    packages: true,
    moduleKey: () => '',
    keyOf: ({ decl }) => (decl.extra?.path === undefined ? undefined : withoutArity(String(decl.extra.path))),
    isTest: (path) => inTestFolder(path) || /(?:\.\w*Tests?|\bTests)\/|[a-z\d]Tests\.cs$/.test(path),
    module: (specifier) => namespaces.resolve(specifier),
    global: (name, space, from) => namespaces.global(name, space, from),
    literals: LITERALS,
    complete: ({ decl }) => decl.decorators === undefined,
    inheritsOverloads: true,
    overloads: 'specific',
    constructors: { name: CONSTRUCTOR, targeted: true },
    callable: (value) => conversions.callable(value, value.symbol.unit),
    fits: (argument, parameter, from) => conversions.fits(argument, parameter, from),
    operate: operations(linker, namespaces, conversions),

    bases(symbol, written) {
      const root = linker.library(OBJECT);
      return root && root !== symbol ? [...written, instanceOf(root)] : written;
    },

    /** Classes, the interfaces in sight, `object`, and the other interfaces. */
    linearize(ancestries) {
      const root = linker.library(OBJECT);
      const rank = (base: Value): number =>
        identityOf(base) === root ? 2 : !isInterface(base) ? 0 : base.kind === 'instance' ? 1 : 3;
      return keepLast(ancestries).sort((a, b) => rank(a) - rank(b));
    },

    member(of, name, space, from, usual) {
      if (of.kind === 'module') return namespaces.member(of, name, space, from);
      const found = usual(of);
      if (found?.kind === 'function') {
        const options = found.options.filter(({ symbol }) => name === CONSTRUCTOR || reaches(symbol, of, from));
        if (options.length) return { kind: 'function', options };
      } else if (!found)
        return space === INVOKED && of.kind === 'instance' && !of.self ? EXTERNAL_EXTENSION : undefined;
      else if (found.kind === 'variable' || found.kind === 'type') {
        if (reaches(found.symbol, of, from)) return found;
      } else if (!isGuess(found) || of.kind !== 'instance' || !of.self) {
        // A static member of an outside type holds who knows what, unless it is a namespace's or a type's name.
        return found.kind === 'external' && of.kind === 'external' && !of.instance && space === Space.type
          ? { ...found, key: withoutArity(found.key) }
          : found;
      }
      if (space === Space.type || of.kind !== 'instance' || !hasUnseenBase(of.symbol)) return undefined;
      return found.kind === 'external' && !(space & Space.type) ? found : EXTERNAL_BASE;
    },

    callee(call, usual) {
      const args = call.args.filter(({ name }) => !name?.startsWith(INITIALIZED));
      return choose({ ...call, args }, usual);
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
      if (linker.types.ownerOf(base)?.decl.abstract)
        return method.decl.visibility === 'public' || method.decl.extra?.explicit ? undefined : false;
      return /\boverride\b/.test(method.decl.signature ?? '') ? undefined : false;
    },
  };
}
