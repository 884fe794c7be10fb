import type { Operation, ScopeId, SiteKind, TermId } from '../facts/facts.ts';
import type { Call, Callee } from './calls.ts';
import type { Fit } from './overloads.ts';
import type { Target } from './targets.ts';
import type { Sym, Unit } from './unit.ts';
import type { Bindings, External, FunctionValue, Instance, Value } from './values.ts';

export interface Relation {
  type: SiteKind | 'OVERRIDES';
  from: Sym;
  to: Sym;
  /** The edge's `_resolved_by`. */
  by: string;
  /** The line and text that state the relation, if they are not in the declaration of `from`. */
  line?: number;
  ref?: string;
}

/**
 * All that the linker asks of a language. A hook with a `usual` parameter wraps the shared rule: call it for whatever
 * the language does not treat specially. Hooks are asked of the language of the file that holds the term. In the values
 * passed to a hook, variables are already replaced by what they hold; a hook such as `member` may still return one.
 */
export interface Semantics {
  /** The text between the segments of a key. */
  separator: string;
  /** What the keys of a file's declarations start with. Library stubs get their keys this way too. */
  moduleKey(unit: Unit): string;
  /** Several files make one module (Go, Java), so a file's own node is keyed by its path. */
  packages?: boolean;
  /** A declaration's key, where that is not its parent's key followed by its name. */
  keyOf?(symbol: Sym): string | undefined;
  /** The definition that a prototype announces, or that a class reopens. The symbol is then no node, and its edges are the definition's. */
  definitionOf?(symbol: Sym): Sym | undefined;
  /** Tells apart equal keys of different files, such as a build module's name. The default is the path. */
  qualifier?(unit: Unit): string;
  isTest(path: string): boolean;
  /** Finds the name that ends a site's text or a key, where marks are part of names, as in Ruby's `valid?`. */
  lastName?: RegExp;
  /** The names that its files use, such as a page's classes, mean no code, so an unmatched one stays out of the ledger. */
  holdsNoCode?: boolean;

  /** An `import` term: a module, an external, or NO_MODULE. */
  module(specifier: string, from: Unit): Value;
  /** A name that no scope of the file binds: a built-in, or a member of the file's package. It is written in `scope`. */
  global(name: string, space: number, from: Unit, scope: ScopeId): Value | undefined;
  /** Whether a wildcard brings this name in. */
  opened?(value: Value, name: string, from: Unit, space: number): boolean;
  /** Filters the terms bound to one name, or a scope's wildcard imports, to what conditional compilation keeps. */
  standing?(unit: Unit, terms: readonly TermId[]): readonly TermId[];
  /** An imported name may exist in just one space (Rust), so a look-up in another space goes on past the import. */
  sparseImports?: boolean;

  /** The library types of literals, by key. The linker itself asks for `string`, `list`, `tuple` and `object`. */
  literals: Readonly<Record<string, string>>;
  /** The stub of this library type lists every member, so a name that it lacks is absent, and not merely unlisted. */
  complete?(symbol: Sym): boolean;
  /** This outside base is known not to have the member, so a later base's is the one that is found. */
  lacks?(base: External, name: string): boolean;

  /** Static members are found on the type alone, and the others on an instance alone. */
  staticsApart?: boolean;
  /** An object may hand on the members that it lacks: a proxy, `__getattr__`, `Deref`. */
  forwardsMembers?: boolean;
  /** A member of an outside type or package is always its own, so a read of one is never of the tree's code. */
  closedMembers?: boolean;
  /** The same holds of an outside type, unless the tree has a declaration of its name that the linker may have missed. */
  closedTypes?: boolean;
  /** A function adds to the inherited ones of its name, instead of hiding them. */
  inheritsOverloads?: boolean;
  /** What `of.name` denotes, so for a field the variable itself. Undefined where there is no such member. */
  member?(of: Value, name: string, space: number, from: Unit, usual: Find): Value | undefined;
  /** The direct bases of a type, given those that are written: add an implicit root here. */
  bases?(symbol: Sym, written: Value[]): Value[];
  /** Merges the ancestries of the direct bases into the order of look-up. The default keeps each one's last place. */
  linearize?(ancestries: (readonly Value[])[]): Value[];

  /** The member that constructs a type, and whether a construction's edge ends at it or at the type. */
  constructors?: { name: string; targeted: boolean };
  /** The function that runs when an instance is called, or that a closure given for this type stands for. */
  callable?(value: Instance, from: Unit): FunctionValue | undefined;
  /** The first overload that fits wins (TypeScript, Python), or the most specific does (Java). */
  overloads: 'first' | 'specific';
  /** Types fit by their shape, so the lack of a common base proves nothing. */
  structural?: boolean;
  /** The type arguments that an outside value has as an instance of a stub's type, such as what it iterates over. */
  argumentsAs?(value: External, base: Sym): readonly Value[] | undefined;
  /** Whether an argument fits a parameter's type. Undefined leaves it to the shared rule. */
  fits?(argument: Value, parameter: Value, from: Unit): Fit | undefined;
  /** Whether an argument fits only by a conversion, such as boxing, that is tried last. Undefined means perhaps. */
  converts?(argument: Value, parameter: Value): boolean | undefined;
  /** Which function a call runs. */
  callee?(call: Call, usual: (callee?: Value) => Callee): Callee;
  /** What a call gives. */
  result?(call: Call, usual: () => Value): Value;
  /** Evaluates an `op` term. Returning undefined leaves the operation to `usualOperation` in terms.ts. */
  operate?(name: Operation, operands: readonly Value[], text: string | undefined, from: Unit): Value | undefined;
  /** What a variable holds. */
  holds?(symbol: Sym, usual: () => Value, bindings: Bindings): Value;
  /** The instance that a `type` term stands for, given the type that it names. */
  instantiate?(type: Value, args: readonly Value[], from: Unit, usual: () => Value): Value;
  /** A namespace is no node and has no part that is one, so its name uses nothing. */
  bareNamespaces?: boolean;
  /** What is spelled as a call only converts a value (Go's `T(x)`), so its edge is `USES_TYPE`. */
  isConversion?(call: Call): boolean;
  /** What is spelled as a type names a value (Go's `new(x)`), so its edge is `REFERENCES`. */
  namesValue?(unit: Unit, term: TermId): boolean;
  /** Whether what is spelled like a write only reads, as `Key` does in a Go map's literal `M{Key: 1}`. */
  onlyReads?(unit: Unit, term: TermId): boolean;
  /** Where a call's edge ends. */
  target?(call: Call, usual: () => Target): Target;
  /** Neither `target` nor `callee` looks at arguments, so a file's calls of one callee can share the work. */
  targetIgnoresArguments?: boolean;

  /** Whether a method replaces a base's method of the same name. The default compares parameters where they overload. */
  overrides?(method: Sym, base: Sym): boolean | undefined;
  /** Edges that no site states, such as Go's structural IMPLEMENTS. */
  relations?(): Iterable<Relation>;
  /** The names that consumers of a package write for its declarations. Members follow their type. */
  exportedNames?(): Iterable<[Sym, string]>;
}

/** The linker's own look-up of one member, which `Semantics.member` may try on any value. */
export type Find = (of: Value) => Value | undefined;
