// Puts the rules of C and C++ together as the `Semantics` that the linker asks.
import { Space } from '../../../facts/facts.ts';
import {
  AMBIGUOUS,
  bindingsOf,
  keepLast,
  type Linker,
  LOCAL_VALUE,
  mapOptions,
  type Rules,
  type Semantics,
  type Sym,
  substitute,
  type Unit,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { CONSTRUCTOR, joined, LITERAL, PRIMITIVE } from '../front/vocabulary.ts';
import { Builds } from './builds.ts';
import { Callees } from './calls.ts';
import { fieldValue } from './constness.ts';
import { Definitions, isCpp } from './definitions.ts';
import { Includes, isHeader, isTest } from './includes.ts';
import { isClass, primitive } from './kinds.ts';
import { Namespaces, namespaceValue } from './namespaces.ts';
import { Operations } from './operations.ts';
import { Templates } from './templates.ts';

/** A key is `file.c::name`, except that C++ names a namespace or a class without its file. */
function keyOf(linker: Linker, { id, unit, decl }: Sym): string | undefined {
  if (decl.kind === 'extension') {
    // After `using namespace`, a definition spells less than its whole name.
    const home = linker.evaluate(unit, decl.type ?? -1);
    if (home.kind === 'module') return home.key;
    if (isClass(home) && !home.symbol.unit.library) return undefined;
  }
  const isScope = decl.kind === 'module' || decl.kind === 'extension' || (decl.kind === 'type' && isCpp(unit));
  // A stub's path means nothing to the tree, so it is no part of a key.
  return id > 0 && decl.parent === 0 && (isScope || unit.library) && decl.name ? decl.name : undefined;
}

/** Namespaces whose members are mostly outside the tree, though the tree may add some. Qt generates those of `Ui`. */
const isOpenEnded = (namespace: string): boolean => /^(?:std|Qt|QTest|(?:.*::)?Ui|)$/.test(namespace);

const MACRO_ARGUMENT = unknown('a macro may take it for another name');

/** What a local's name means as a whole argument of this callee. */
const argumentOf = (callee: Value | undefined): Value =>
  callee?.kind === 'function' && callee.options.some(({ symbol }) => symbol.decl.extra?.takesNames)
    ? MACRO_ARGUMENT
    : LOCAL_VALUE;

/** What the `a` of `a::b` uses. A namespace is no node, and an outside class is said by the member that follows it. */
const qualifier = (value: Value = AMBIGUOUS): Value =>
  value.kind === 'module' || value.kind === 'external' ? LOCAL_VALUE : value;

function overrides(linker: Linker, definitions: Definitions, method: Sym, base: Sym): boolean {
  const [owner, above] = [linker.types.ownerOf(method), linker.types.ownerOf(base)];
  if (!owner || !above || !linker.types.inherits(owner, above)) return false;
  const [ours, theirs] = [definitions.prototypeOf(method).decl, definitions.prototypeOf(base).decl];
  if (ours.suffix === theirs.suffix)
    return !!(ours.extra?.overriding || theirs.extra?.virtual || theirs.extra?.overriding);
  // A typedef or a template's argument spells the parameters otherwise.
  const rivals = above.members.filter(
    ({ decl }) => decl.name === ours.name && decl.params?.length === ours.params?.length,
  );
  return !!ours.extra?.overriding && rivals.length === 1 && rivals[0]?.decl === theirs;
}

function semanticsOf(linker: Linker): Semantics {
  const units = linker.units.filter(({ language }) => language.name === 'c' || language.name === 'cpp');
  const includes = new Includes(units);
  const builds = new Builds();
  const templates = new Templates(linker, includes, units);
  const definitions: Definitions = new Definitions(linker, includes, builds, units, () => namespaces);
  const namespaces = new Namespaces(linker, includes, definitions, units);
  const callees = new Callees(linker, namespaces, definitions, templates, builds);
  const operations = new Operations(linker, templates);

  const ofClass = (of: Value, from: Unit, found: () => Value | undefined): Value | undefined => {
    if (!isClass(of)) return found();
    // What a source file defines for itself is incomplete everywhere else.
    if (!isHeader(of.symbol.unit) && !includes.visible([of.symbol], from).length) return undefined;
    const member = found();
    const isAlias = member?.kind === 'type' && member.symbol.decl.kind === 'alias' && of.args.length > 0;
    return isAlias ? substitute(linker.instantiate(member), bindingsOf(linker, of)) : member;
  };

  /** A class is a member of itself, so a derived class names its base without the base's namespace. */
  const baseNamed = (of: Value, name: string): Value | undefined => {
    if (isClass(of) && of.symbol.decl.name === name && of.symbol.decl.extra?.specialises)
      return { ...of, kind: 'type' };
    const bases = isClass(of) ? linker.types.ancestry(of.symbol).slice(1) : [];
    const base = bases.filter(isClass).find(({ symbol }) => symbol.decl.name === name);
    return base && { ...base, kind: 'type' };
  };

  return {
    separator: '::',
    moduleKey: (unit) => unit.path,
    keyOf: (symbol) => keyOf(linker, symbol),
    // `a::f` is spelled alike for a class and for a namespace.
    definitionOf(symbol) {
      const found = definitions.of(symbol);
      return found.length === 1 ? found[0] : undefined;
    },
    isTest,
    module: (specifier, from) =>
      specifier.startsWith('::') ? namespaceValue(specifier.slice(2)) : includes.find(specifier, from),
    global: (name, space, from) => namespaces.global(name, space, from),
    literals: {},
    opened: (source, name) => !(isClass(source) && source.self && templates.isOnlyInDependentBase(source, name)),
    holds: (symbol, usual, bindings) => (bindings.size ? fieldValue(symbol, usual(), bindings) : usual()),
    instantiate(type, args, _from, usual) {
      const primary = args.length ? templates.primaryOf(type) : type;
      return primary === type ? usual() : linker.instantiate(primary, args);
    },
    bases: ({ unit }, written) =>
      written.map((base) => {
        const selected = templates.select(base, unit);
        return selected.kind === 'union' ? AMBIGUOUS : selected;
      }),
    result: (call, usual) => callees.result(call, usual),
    member(of, name, space, from, usual) {
      // `Rows::iterator` needs the arguments that the typedef gave its template.
      const aliased = of.kind === 'type' && of.symbol.decl.kind === 'alias' ? linker.instantiate(of) : undefined;
      if (aliased && isClass(aliased) && aliased.args.length) return linker.members.find(aliased, name, space, from);
      const selected = templates.select(of, from);
      // `self` marks a class as selected already.
      const marked = (each: Value): Value => (isClass(each) ? { ...each, self: true } : each);
      if (selected !== of) return linker.members.find(mapOptions(selected, marked), name, space, from);
      if (of.kind !== 'module')
        return ofClass(of, from, () => (space & Space.type ? baseNamed(of, name) : undefined) ?? usual(of));
      const found = namespaces.find(of.key, name, space, from);
      return (
        found ?? (isOpenEnded(of.key) ? { kind: 'external', key: joined(of.key, name), guessed: true } : undefined)
      );
    },
    // A name that two bases declare is an error, so a base outside the tree hides nothing in another.
    linearize: (ancestries) => keepLast(ancestries).sort((a, b) => Number(isClass(b)) - Number(isClass(a))),
    constructors: { name: CONSTRUCTOR, targeted: true },
    callable(value, from) {
      const member = linker.members.find(value, 'operator()', Space.value, from);
      return member?.kind === 'function' ? member : undefined;
    },
    overloads: 'first',
    callee: (call, usual) => callees.callee(call, usual),
    target: (call, usual) => callees.target(call, usual),
    isConversion: (call) => callees.isConversion(call),
    namesValue: (unit, term) => /^(?:variable|function)$/.test(linker.denote(unit, term).kind),
    // `Base(…)` after a constructor's colon is spelled like the initialiser of a field.
    onlyReads: (unit, term) => linker.denote(unit, term).kind === 'type',
    operate(name, operands, text, from) {
      if (name === 'argument of') return argumentOf(operands[0]);
      if (name === 'qualifier') return qualifier(operands[0]);
      if (name.startsWith(PRIMITIVE)) return primitive(name.slice(PRIMITIVE.length));
      if (name.startsWith(LITERAL)) return primitive(name);
      return name === 'complete' ? namespaces.complete(text ?? '', from) : operations.apply(name, operands, text, from);
    },
    overrides: (method, base) => overrides(linker, definitions, method, base),
    relations: () => definitions.relations(),
  };
}

/** C++ takes over the state of C, so that each sees the other's declarations. */
const project: Rules['project'] = (_tree, linker, _report, ofC) =>
  ofC ?? { semantics: semanticsOf(linker), manifests: [] };

export const rules: Rules = { project };
