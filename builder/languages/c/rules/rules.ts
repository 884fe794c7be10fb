import { Space } from '../../../facts/facts.ts';
import { bindingsOf, substitute } from '../../../link/generics.ts';
import type { Linker } from '../../../link/linker.ts';
import type { Semantics } from '../../../link/semantics.ts';
import { keepLast } from '../../../link/types.ts';
import type { Sym, Unit } from '../../../link/unit.ts';
import type { Value } from '../../../link/values.ts';
import type { Rules } from '../../language.ts';
import { inTestFolder } from '../../test-paths.ts';
import { CONSTRUCTOR, PRIMITIVE } from '../names.ts';
import { Callees } from './calls.ts';
import { Definitions, isCpp } from './definitions.ts';
import { Includes, isHeader } from './includes.ts';
import { library } from './library.ts';
import { Namespaces, namespaceValue } from './namespaces.ts';
import { Operations, primitive } from './operations.ts';
import { isClass } from './overloads.ts';

const TEST_FILE = /(?:^|\/)test[-_][^/]*$|[-_.](?:unit)?tests?\.\w+$|[a-z]Tests?\.\w+$/;

/** `file.c::name`, except that C++ names a namespace or a class without its file. */
function keyOf(linker: Linker, { id, unit, decl }: Sym): string | undefined {
  if (decl.kind === 'extension') {
    // After `using namespace`, a definition spells less than its whole name.
    const home = linker.evaluate(unit, decl.type ?? -1);
    if (home.kind === 'module') return home.key;
    if (isClass(home) && !home.symbol.unit.library) return undefined;
  }
  const isScope = decl.kind === 'module' || decl.kind === 'extension' || (decl.kind === 'type' && isCpp(unit));
  return id > 0 && decl.parent === 0 && isScope && decl.name ? decl.name : undefined;
}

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
  const definitions = new Definitions(linker, includes, units);
  const namespaces = new Namespaces(linker, includes, definitions, units);
  const callees = new Callees(linker, namespaces, definitions);
  const operations = new Operations(linker);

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
    const bases = isClass(of) ? linker.types.ancestry(of.symbol).slice(1) : [];
    const base = bases.filter(isClass).find(({ symbol }) => symbol.decl.name === name);
    return base && { ...base, kind: 'type' };
  };

  return {
    separator: '::',
    moduleKey: (unit) => unit.path,
    keyOf: (symbol) => keyOf(linker, symbol),
    // `a::f` is spelled alike for a class and for a namespace.
    labelOf: ({ unit, parent }) =>
      parent?.decl.kind === 'extension' && linker.evaluate(unit, parent.decl.type ?? -1).kind === 'module'
        ? 'Function'
        : undefined,
    definitionOf(symbol) {
      const found = definitions.of(symbol);
      return found.length === 1 ? found[0] : undefined;
    },
    isTest: (path) => TEST_FILE.test(path) || inTestFolder(path),
    module: (specifier, from) =>
      specifier.startsWith('::') ? namespaceValue(specifier.slice(2)) : includes.find(specifier, from),
    global: (name, space, from) => namespaces.global(name, space, from),
    literals: {},
    member(of, name, space, from, usual) {
      if (of.kind !== 'module')
        return ofClass(of, from, () => (space & Space.type ? baseNamed(of, name) : undefined) ?? usual(of));
      const found = namespaces.find(of.key, name, space, from);
      return (
        found ??
        (of.key === 'std' || of.key === ''
          ? { kind: 'external', key: of.key ? `std::${name}` : name, guessed: true }
          : undefined)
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
    operate(name, operands, text, from) {
      if (name.startsWith(PRIMITIVE)) return primitive(name.slice(PRIMITIVE.length));
      return name === 'complete' ? namespaces.complete(text ?? '', from) : operations.apply(name, operands, text, from);
    },
    overrides: (method, base) => overrides(linker, definitions, method, base),
    relations: () => definitions.relations(),
  };
}

const shared = new WeakMap<Linker, Semantics>();

const project: Rules['project'] = (_tree, linker) => {
  const semantics = shared.get(linker) ?? semanticsOf(linker);
  shared.set(linker, semantics);
  return { semantics, manifests: [] };
};

export const cRules: Rules = { library: {}, project };
export const cppRules: Rules = { library, project };
