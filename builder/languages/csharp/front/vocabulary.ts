// What the front end and the rules agree on.

export type OwnOperation =
  | 'added'
  | 'arithmetic'
  | 'awaited'
  | 'base'
  | 'coalesce'
  | 'constructs'
  | 'nonnull'
  | 'nullable'
  | 'record'
  | 'returned'
  | 'select'
  | 'slice'
  | 'unary'
  | 'using'
  | 'whole'
  | 'ref'
  | 'out'
  | 'in';

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<OwnOperation, true> {}

  interface Extra {
    /** On a module: the scope of its `global using` directives. */
    shared?: ScopeId;
    /** On a module: it has an `InternalsVisibleTo` attribute. */
    sharesInternals?: boolean;
    /** On a type or namespace: its full dotted name. */
    path?: string;
    /** On an outermost type: the namespace that holds it. */
    namespace?: string;
    partial?: boolean;
    /** On the extension that holds one part of a partial type: that part's own declaration of the type. */
    partType?: DeclId;
    /** It lies in a branch of `#if` that the usual build leaves out. */
    otherBuild?: boolean;
    /** On a method: it implements an interface's member explicitly. */
    explicit?: boolean;
    /** On an extension member: it is called on the type, and not on an instance. */
    onType?: boolean;
    /** On an extension member: it lies within an `#if`. */
    conditional?: boolean;
    /** On a lambda: whether its body gives a value. */
    lambda?: 'value' | 'void' | 'either';
    async?: boolean;
    /** On a `delegate { }` with no parameter list, which fits any. */
    anyArity?: boolean;
    /** On a parameter: `ref`, `out` or `in`. */
    mode?: string;
    /** On a `params` parameter: the type as it is written. */
    collection?: TermId;
    /** On a parameter or receiver: the positions of the method's type parameters that its type mentions. */
    infers?: number[];
    /** This key and the four below are a type parameter's constraints and variance. */
    struct?: boolean;
    class?: boolean;
    new?: boolean;
    in?: boolean;
    out?: boolean;
  }
}
