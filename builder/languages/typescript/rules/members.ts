import { Space } from '../../../facts/facts.ts';
import {
  bindingsOf,
  EXTERNAL_RESULT,
  type External,
  external,
  type Find,
  type Instance,
  isGuess,
  type Linker,
  type ModuleValue,
  mapOptions,
  NO_MEMBER,
  NOTHING,
  type Sym,
  same,
  substitute,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { CALL_SIGNATURE, CONSTRUCT_SIGNATURE, INDEX_SIGNATURE, SPACES, WHOLE_EXPORT } from '../front/vocabulary.ts';
import type { Globals } from './globals.ts';
import type { Operations } from './operations.ts';
import { isRuntimeGlobal } from './runtime-globals.ts';

interface Query {
  name: string;
  space: number;
  from: Unit;
  usual: Find;
}

const OF_OBJECTS = new Set(['hasOwnProperty', 'isPrototypeOf', 'propertyIsEnumerable', 'toString', 'valueOf']);
const OF_FUNCTIONS = new Set(['apply', 'bind', 'call']);
const UNNAMED = new Set([CALL_SIGNATURE, CONSTRUCT_SIGNATURE, INDEX_SIGNATURE, 'constructor']);
const GLOBAL_OBJECTS = new Set(['globalThis', 'window', 'self', 'global']);
const CLOSED_GLOBALS = new Set(['console', 'process', 'import.meta', 'Math', 'location', 'navigator']);
const PROPS_TYPE = /^react\.(?:\w*Attributes|(?:HTML|SVG|Component)Props)$/;
const MAX_DELEGATIONS = 64;

const builtIn = (key: string): Value => ({ ...external(key), guessed: true, opaque: true });

/** Whether an outside type is made from nothing of the tree's, as `HTMLAttributes<HTMLElement>` is and `DeepPartial<User>` is not. */
const isWhollyOutside = ({ args = [] }: External): boolean =>
  args.every((arg) => arg.kind === 'external' && !arg.opaque && !arg.args?.length);

/** Whether a member of an outside value is sure to be that value's own, though no stub lists it. */
const isClosed = (of: External, name: string): boolean =>
  of.instance
    ? PROPS_TYPE.test(of.key) && isWhollyOutside(of)
    : !of.opaque && (CLOSED_GLOBALS.has(of.key) || name === 'displayName');

const certainIf = (isCertain: boolean, found: Value | undefined): Value | undefined =>
  isCertain && found?.kind === 'external' ? { ...found, guessed: false } : found;

/** Finds members by JavaScript's own rules: CommonJS exports, prototypes, spreads and the global object. */
export class ScriptMembers {
  /** The types whose parts are being searched, by the linker's depth. It stops the loop in `state = { ...state }`. */
  private readonly delegating: Set<Sym>[] = [];

  constructor(
    private readonly linker: Linker,
    private readonly operations: Operations,
    private readonly globals: Globals,
  ) {}

  find(of: Value, query: Query): Value | undefined {
    const { name, usual } = query;
    switch (of.kind) {
      case 'module':
        return this.ofModule(of, query);
      case 'external':
        if (!of.instance && !of.opaque && (name === 'default' || name === WHOLE_EXPORT)) return of;
        if (GLOBAL_OBJECTS.has(of.key)) return this.ofGlobalObject(of.key, query);
        return (of.instance && this.augmented(of.key, query)) || certainIf(isClosed(of, name), usual(of));
      case 'function':
        return this.ofCallable(of, of.options[0]?.symbol.whole, query);
      case 'type':
        return this.ofCallable(of, of.symbol, query);
      case 'instance':
        return this.ofInstance(of, query);
      default:
        return usual(of);
    }
  }

  /**
   * The member that a key of an object literal sets, where a value of the type `of` is expected. It is nothing if no
   * literal can be of that type, so that a union such as `Options | string | (() => void)` is left with the one that fits.
   */
  keyed(of: Value, name: string, from: Unit): Value {
    if (of.kind === 'unknown') return of;
    const props = this.operations.props(of, from);
    if (props) return mapOptions(props, (option) => this.keyed(option, name, from));
    // An outside type has keys of its own, unless it is made from another type, as `DeepPartial<User>` is.
    if (of.kind === 'external')
      return of.instance && isWhollyOutside(of) ? { ...external(`${of.key}.${name}`), opaque: true } : EXTERNAL_RESULT;
    const found = of.kind === 'instance' ? this.linker.members.find(of, name, Space.value, from) : undefined;
    return !found || (of.kind === 'instance' && of.symbol.unit.library && isGuess(found)) ? NOTHING : found;
  }

  /** All that a module exports under a name: a value, a type, a namespace or several of them. */
  imported(module: Value, name: string, from: Unit): Value {
    const found = SPACES.flatMap((space) => this.linker.members.find(module, name, space, from) ?? []);
    // In a space where a module has no default export, the module itself stands in for one.
    const own = found.filter((each) => !isGuess(each) && !same(each, module));
    return own.length ? unionOf(own) : (found[0] ?? NO_MEMBER);
  }

  private delegate(owner: Sym, find: () => Value | undefined): Value | undefined {
    const { depth } = this.linker;
    this.delegating[depth] ??= new Set();
    const passed = this.delegating[depth];
    if (passed.has(owner) || passed.size > MAX_DELEGATIONS) return undefined;
    passed.add(owner);
    const found = find();
    passed.delete(owner);
    return found;
  }

  /** What the tree's own `interface Window { … }` adds to a type of the platform. */
  private augmented(type: string, { name, space, from }: Query): Value | undefined {
    const added = this.globals.ambient(type, Space.type, from);
    const found = added && this.linker.members.find(this.linker.instantiate(added), name, space, from);
    return found && !isGuess(found) ? found : undefined;
  }

  private ofGlobalObject(key: string, query: Query): Value {
    const { name, space, from } = query;
    const added = isRuntimeGlobal(name) ? undefined : this.augmented('Window', query);
    return added ?? this.globals.find(name, space, from) ?? builtIn(`${key}.${name}`);
  }

  private wholeExport({ unit, decl }: Sym, space: number): Value | undefined {
    return decl.members === undefined ? undefined : this.linker.scopes.bound(unit, decl.members, WHOLE_EXPORT, space);
  }

  private ofModule(of: ModuleValue, { name, space, from, usual }: Query): Value | undefined {
    const [module] = of.parts;
    if (!module) return undefined;
    if (name === WHOLE_EXPORT) return this.wholeExport(module, space) ?? of;
    if (name === 'default' && module.unit.library) return of;
    const own = usual(of);
    if (own) return own;
    const whole = this.wholeExport(module, space) ?? this.wholeExport(module, Space.any & ~space);
    if (name === 'default') return whole ?? (module === module.unit.module ? of : undefined);
    const held = whole && this.linker.settle(whole);
    return held && this.delegate(module, () => this.linker.members.find(held, name, space, from));
  }

  /** Finds a member that `module.exports.x = …` adds to the value that `module.exports = …` set. */
  private besideExport(symbol: Sym, { name, space }: Query): Value | undefined {
    const { unit } = symbol;
    const exports = unit.module.decl.members;
    if (exports === undefined || unit.bindings(exports, name).length === 0) return undefined;
    const whole = this.linker.settle(this.wholeExport(unit.module, Space.value) ?? UNTYPED);
    const exported = whole.kind === 'function' ? whole.options[0]?.symbol.whole : 'symbol' in whole && whole.symbol;
    return exported === symbol ? this.linker.scopes.bound(unit, exports, name, space) : undefined;
  }

  private ofCallable(of: Value, symbol: Sym | undefined, query: Query): Value | undefined {
    const { name, space, usual } = query;
    if (!symbol) return undefined;
    if (name === 'prototype') return this.operations.instance(of);
    const statics = symbol.decl.extra?.statics;
    const added =
      typeof statics === 'number' ? this.linker.scopes.within(symbol.unit, statics, name, space) : undefined;
    const found = added ?? this.besideExport(symbol, query) ?? (of.kind === 'type' ? usual(of) : undefined);
    return found ?? (OF_FUNCTIONS.has(name) ? builtIn(`Function.${name}`) : undefined);
  }

  private ofInstance(of: Instance, query: Query): Value | undefined {
    const { name, from, usual } = query;
    const { unit, decl } = of.symbol;
    // A utility type that is not computed yet may have any member.
    if (unit.library && decl.name === 'ReturnType') return UNTYPED;
    const props = this.operations.props(of, from);
    if (props)
      return this.delegate(of.symbol, () => this.linker.members.find(props, name, query.space, from)) ?? UNTYPED;
    const declares = decl.members !== undefined && unit.bindings(decl.members, name).length > 0;
    const composed = !declares && decl.bases && (decl.kind === 'typeParameter' || (decl.kind === 'type' && !decl.name));
    const found = composed ? this.ofParts(of, query) : usual(of);
    if (UNNAMED.has(name) || (found && !isGuess(found))) return found;
    const added = unit.library ? this.augmented(decl.name, query) : undefined;
    if (added) return added;
    if (OF_OBJECTS.has(name)) return found ?? builtIn(`Object.${name}`);
    const indexed = composed ? undefined : this.linker.members.find(of, INDEX_SIGNATURE, Space.value, from);
    return indexed?.kind === 'variable' ? indexed : (this.besideExport(of.symbol, query) ?? found);
  }

  /** Searches the parts of an intersection, an object with spreads or a bounded type variable, in order. */
  private ofParts(of: Instance, { name, space, from }: Query): Value | undefined {
    const { unit, decl } = of.symbol;
    return this.delegate(of.symbol, () => {
      let guess: Value | undefined;
      let outside: Value | undefined;
      for (const [i, term] of (decl.bases ?? []).entries()) {
        const [keeps, names] = decl.extra?.narrows?.[i] ?? [false, []];
        if (names.includes(name) !== keeps) continue;
        const part = substitute(this.linker.evaluate(unit, term), bindingsOf(this.linker, of));
        const found = part.kind === 'nothing' ? undefined : this.linker.members.find(part, name, space, from);
        // An outside part of an intersection does not hide what another part declares, or may declare.
        if (found?.kind === 'external' && !isGuess(found) && decl.abstract) {
          outside ??= found;
          continue;
        }
        if (found && !isGuess(found)) return found;
        // A later spread that cannot be seen may replace what an earlier one gave.
        if (found && !decl.abstract) return found;
        guess ??= found;
      }
      return guess ?? outside;
    });
  }
}
