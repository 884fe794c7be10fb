// Values are what the linker knows of an expression: which module, type or function it is, or of which type it is an
// instance. They hold no data, so all strings are one value.
import type { Call } from './calls.ts';
import type { Sym } from './unit.ts';

/** What each type parameter stands for. A type's own symbol maps to the receiver that its `self` stands for. */
export type Bindings = ReadonlyMap<Sym, Value>;

/** A declaration, with what the type parameters around it stand for. */
export interface Bound {
  symbol: Sym;
  bindings: Bindings;
}

export interface Unknown {
  kind: 'unknown';
  /** The reason that the ledger gives for a site that ends here. */
  reason: string;
}

/** A file, a namespace, or a package whose members lie in several files. */
export interface ModuleValue {
  kind: 'module';
  key: string;
  parts: readonly Sym[];
}

/** Whether a value is `const`, where a language chooses overloads by that. Absent means that it is not. */
export type Constness = 'yes' | 'maybe';

/** A type, alias or type parameter by its name (`type`), or a value of it (`instance`). */
export interface Typed<Kind extends 'type' | 'instance'> {
  kind: Kind;
  symbol: Sym;
  args: readonly Value[];
  /** Set where the value is a method's receiver, which may be of a subtype. */
  self?: boolean;
  /** Look-ups skip the type itself. */
  super?: boolean;
  /** For a type with no name, the bindings of the type parameters around it. */
  outer?: Bindings;
  constant?: Constness;
}
export type Instance = Typed<'instance'>;

/** One function or its overloads, nearest first. */
export interface FunctionValue {
  kind: 'function';
  options: readonly Bound[];
}

/** Something outside the tree, keyed as its importer names it. */
export interface External {
  kind: 'external';
  key: string;
  /** Set for an instance of the type that `key` names, as opposed to the type itself. */
  instance?: boolean;
  args?: readonly Value[];
  /** Set where the holder's members cannot be listed, so this member may not exist. */
  guessed?: boolean;
  /** Set for a member of an outside instance: `key` names a field or a method, whose value is unknown. */
  opaque?: boolean;
  /** Set in an ancestry for a base that is extended as a class, where it could also be an interface. */
  extended?: boolean;
  /** The call that constructed this instance, where that is how its type is known. */
  madeBy?: Call;
  constant?: Constness;
}

export type Value =
  | Unknown
  /** null, None, never: it has no members, and unions drop it. */
  | { kind: 'nothing' }
  | ModuleValue
  | Typed<'type'>
  | Instance
  | FunctionValue
  /** A variable or parameter itself. `Linker.settle` gives what it holds. */
  | ({ kind: 'variable' } & Bound)
  | External
  | { kind: 'tuple'; items: readonly Value[] }
  | { kind: 'union'; options: readonly Value[] };

export const unknown = (reason: string): Unknown => ({ kind: 'unknown', reason });

export const UNDECLARED = unknown('no declaration in scope');
export const NO_MEMBER = unknown('no such member is declared');
export const NO_MODULE = unknown('imported module not found');
export const UNTYPED = unknown('receiver type not stated');
export const EXPRESSION = unknown('computed expression');
export const EXTERNAL_RESULT = unknown('receiver comes from code outside the tree');
export const EXTERNAL_BASE = unknown('a base outside the tree may declare it');
export const FORWARDED = unknown('an outside receiver may hand it on to the tree');
export const AMBIGUOUS = unknown('several declarations fit');
export const OVERLOAD = unknown('argument types do not pick an overload');
export const LOCAL_VALUE = unknown('calls a parameter or local value');
/** What a site gives where only linking could tell that it names nothing, as most keyword arguments do. It is dropped. */
export const NO_USE = unknown('names no declaration');
/** What a term gives until its circle has found it a value. Unions drop it. */
export const CYCLE = unknown('defined in terms of itself');
export const UNSETTLED = unknown('its type grows with each turn of a loop or recursion');
export const TOO_DEEP = unknown('nested too deeply');

export const NOTHING: Value = { kind: 'nothing' };
export const NO_BINDINGS: Bindings = new Map();

/** Types can nest without end (`T` to `List<T>`), so whatever walks them stops here. */
export const MAX_NESTING = 6;
const MAX_OPTIONS = 16;

export const instanceOf = (symbol: Sym, args: readonly Value[] = []): Instance => ({ kind: 'instance', symbol, args });

export const external = (key: string): External => ({ kind: 'external', key });

export const isTypeVariable = (value: Value): boolean =>
  value.kind === 'instance' && value.symbol.decl.kind === 'typeParameter';

const sameLists = (a: readonly Value[], b: readonly Value[], depth: number): boolean =>
  a.length === b.length && a.every((value, i) => same(value, b[i] as Value, depth + 1));

const sameBound = (a: Bound, b: Bound | undefined, depth: number): boolean =>
  a.symbol === b?.symbol && sameLists([...a.bindings.values()], [...b.bindings.values()], depth);

export function same(a: Value, b: Value, depth = 0): boolean {
  if (a === b) return true;
  if (depth > MAX_NESTING) return false;
  switch (a.kind) {
    case 'unknown':
      return b.kind === 'unknown' && a !== CYCLE && b !== CYCLE;
    case 'nothing':
      return b.kind === a.kind;
    case 'module':
      return b.kind === 'module' && a.key === b.key && a.parts[0] === b.parts[0];
    case 'external':
      return b.kind === 'external' && a.key === b.key && !a.instance === !b.instance;
    case 'type':
    case 'instance':
      return b.kind === a.kind && a.symbol === b.symbol && sameLists(a.args, b.args, depth);
    case 'variable':
      return b.kind === 'variable' && sameBound(a, b, depth);
    case 'function':
      return (
        b.kind === 'function' &&
        a.options.length === b.options.length &&
        a.options.every((option, i) => sameBound(option, b.options[i], depth))
      );
    case 'tuple':
      return b.kind === 'tuple' && sameLists(a.items, b.items, depth);
    case 'union':
      return b.kind === 'union' && sameLists(a.options, b.options, depth);
  }
}

export const optionsOf = (value: Value): readonly Value[] => (value.kind === 'union' ? value.options : [value]);

/** Outside types are compared by key alone, but `QuerySet[A]` and `QuerySet[B]` are two options of a union. */
const repeats = (a: Value, b: Value): boolean =>
  same(a, b) && (a === b || a.kind !== 'external' || b.kind !== 'external' || sameLists(a.args ?? [], b.args ?? [], 0));

/** One unknown option makes the whole unknown. An option with no value yet is dropped, and the solver comes back to it. */
export function unionOf(values: readonly Value[]): Value {
  const options: Value[] = [];
  let empty = NOTHING;
  for (const value of values) {
    for (const option of optionsOf(value)) {
      if (option === CYCLE) empty = CYCLE;
      else if (option.kind === 'unknown') return option;
      else if (option.kind !== 'nothing' && !options.some((known) => repeats(known, option))) options.push(option);
    }
    if (options.length > MAX_OPTIONS) return AMBIGUOUS;
  }
  return options.length > 1 ? { kind: 'union', options } : (options[0] ?? empty);
}

export const mapOptions = (value: Value, change: (option: Value) => Value): Value =>
  value.kind === 'union' ? unionOf(value.options.map(change)) : change(value);
