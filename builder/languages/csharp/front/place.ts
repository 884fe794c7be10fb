// What the readers of a C# file share: their place in it, the names agreed with the rules, and helpers for syntax.
import { type DeclId, type Operation, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { type BasePlace, partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';

/** Extension methods are bound apart from the static methods that they also are. */
export const EXTENSION = Space.macro;
/** The name that implicit conversion operators are bound under, in the space of extension methods. */
export const IMPLICIT = 'implicit';
/** Starts the name of an argument that stands for an entry of an object initializer. */
export const INITIALIZED = '.';
/** The name that indexers are bound under. */
export const INDEXER = 'this[]';
/** The words that pass an argument by reference. */
export const MODES: readonly Operation[] = ['ref', 'out', 'in'];
/** Arrays are instances of this library type. */
export const ARRAY = 'System.Vector`1';

export const KEYWORD_TYPES: Readonly<Record<string, string>> = {
  object: 'Object',
  string: 'String',
  bool: 'Boolean',
  char: 'Char',
  sbyte: 'SByte',
  byte: 'Byte',
  short: 'Int16',
  ushort: 'UInt16',
  int: 'Int32',
  uint: 'UInt32',
  long: 'Int64',
  ulong: 'UInt64',
  float: 'Single',
  double: 'Double',
  decimal: 'Decimal',
  void: 'Void',
};

/** The type whose body is being read. */
export interface Enclosing {
  decl: DeclId;
  members: ScopeId;
  fields: Map<string, DeclId>;
  /** What `base(...)` constructs. */
  superclass: TermId;
}

export interface Place extends BasePlace {
  namespace: string;
  type?: Enclosing;
  /** The `extension(T receiver)` block whose member is being read. */
  block?: Syntax;
}

/** Types of one name and different numbers of type parameters are different types. */
export const withArity = (name: string, arity = 0): string => (arity ? `${name}\`${arity}` : name);

/** The children of a node, with those of every branch of an `#if` among them. */
export function itemsOf(node: Syntax | undefined): Syntax[] {
  const items: Syntax[] = [];
  const left = partsOf(node).reverse();
  for (let part = left.pop(); part; part = left.pop()) {
    if (!part.type.startsWith('preproc_')) items.push(part);
    else if (/^preproc_(?:if|elif|else)/.test(part.type))
      for (const inner of partsOf(part).reverse()) if (inner.role !== 'condition') left.push(inner);
  }
  return items;
}

/** Says that a name means no node: it is a label, a type parameter, an alias, or the name of a tuple's item. */
export function markLocal(name: Syntax | undefined, at: Place): void {
  if (name) at.file.b.local(name.start);
}

export const childrenOf = (node: Syntax | undefined, type: string): Syntax[] =>
  node?.children.filter((child) => child.type === type) ?? [];

/** The expression after the `=` of a declarator or a parameter. */
export const initializerOf = (node: Syntax): Syntax | undefined =>
  node.hasToken('=') ? partsOf(node).at(-1) : undefined;

export const modifiersOf = (node: Syntax): string[] => childrenOf(node, 'modifier').map(({ text }) => text);

/** The syntax does not tell a base class from an interface, so the convention of names has to. */
export const looksLikeInterface = (name: string): boolean => /(?:^|\.)I\p{Lu}[^.]*$/u.test(name);
