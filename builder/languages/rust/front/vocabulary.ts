// What the front end and the rules agree on.

/** The operations that stand for an operator or a pattern, and those that work out a type. */
type Operator = 'arithmetic' | 'borrowed' | 'deref' | 'deref again' | 'field' | 'macro' | 'try';
export type OwnOperation = Operator | 'as' | 'associate' | 'either' | 'filled' | 'qualifier' | 'refine';

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<OwnOperation, true> {}

  interface Extra {
    /** On a module: the scope of the names that it makes visible to other modules. */
    exports?: ScopeId;
    /** On a module: the scope of the names that other crates see. */
    public?: ScopeId;
    /** On `mod a;`: its `#[path]`. */
    path?: string;
    /** On `mod a;`: it has `#[macro_use]`. */
    macroUse?: boolean;
    /** The `#[cfg]` predicate over the declarations from this one up to `until`, and over `terms`. */
    cfg?: string;
    until?: DeclId;
    /** The first term written within the declaration, and the one after its last. */
    terms?: TermId[];
    /** On a type parameter: it stands for a trait's associated type. */
    associated?: boolean;
    /** On an impl: the `&` or `&mut` before its type, or empty. */
    ofReference?: string;
    /** On a method: how it takes its receiver. */
    self?: string;
    /** On a variable: the `&` or `&mut` before its type. */
    borrow?: string;
    /** On a variable: the initialiser that it takes over, borrowed or not as that is. */
    moved?: TermId;
    /** On a method: its body only calls a namesake. */
    delegates?: boolean;
  }
}
