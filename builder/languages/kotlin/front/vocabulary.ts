// What the front end and the rules agree on.
import { capitalized } from '../../../common/capitalized.ts';
import { Space, type Term, type TermId } from '../../../facts/facts.ts';

export const COMPANION = '<companion>';
/** Marks the look-up of a property that is assigned to, which in a Java class is its setter. */
export const ASSIGNED = Space.macro;

/**
 * One import brings in a type and also the functions and properties of that name. These suffixes of a specifier say
 * which is meant.
 */
export const ONLY_TYPE = ' type';
export const NO_TYPE = ' value';

/** `isOpen` is read by `isOpen()` and written by `setOpen`. */
export const accessorNames = (name: string): [getter: string, setter: string] =>
  /^is[^a-z]/.test(name) ? [name, `set${name.slice(2)}`] : [`get${capitalized(name)}`, `set${capitalized(name)}`];

/** The name that a `call` term calls, with or without a receiver. */
export function calledName(terms: readonly Term[], id: TermId): string | undefined {
  const call = terms[id];
  const callee = call?.[0] === 'call' ? terms[call[1]] : undefined;
  return callee?.[0] === 'name' || callee?.[0] === 'member' ? callee[2] : undefined;
}

type OwnOperation =
  | 'argument'
  | 'arithmetic'
  | 'assigned'
  | 'callable'
  | 'component'
  | 'delegated'
  | 'destructured'
  | 'innermost'
  | 'invoked'
  | 'it'
  | 'narrowed'
  | 'receiver'
  | 'reference'
  | 'referenced';

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<OwnOperation, true> {}

  interface Extra {
    /** On a module: the class through which Java sees its top-level declarations. */
    facade?: DeclId;
    /** On a module: the name that `@file:JvmName` gives that class, or empty. */
    facadeName?: string;
    /** On a module: the scope of the names that it imports one by one. */
    singles?: ScopeId;
    side?: 'expect' | 'actual';
    /** On a type: it is an `object`, and so its own only instance. */
    object?: boolean;
    companion?: boolean;
    overrides?: boolean;
    /** A member that the compiler makes for Java's callers, and that Kotlin cannot name. */
    javaOnly?: boolean;
    /** On a lambda: whether it lists its parameters, or may take one as `it`. */
    lambdaParams?: 'it' | 'listed';
  }
}
