// What a front end says about one file. It depends on that file's text and extension alone, and it is plain JSON, so
// that it can cross a process boundary and be cached by blob id.

/** Indexes into the lists of one `FileFacts`. */
export type TermId = number;
export type DeclId = number;
export type ScopeId = number;

/** Stands for no scope, no parent and no term. As a term it evaluates to unknown. */
export const NONE = -1;

/** A name can mean several things at once. A look-up finds the bindings whose mask meets its own. */
export const Space = { value: 1, type: 2, method: 4, macro: 8, any: 15 } as const;

/**
 * The names of `op` terms, as keys. These are the ones that all languages spell alike. A language adds its own from its
 * `front/vocabulary.ts`, by `declare module`, so that a misspelt name is a type error in the front end and in the rules.
 */
export interface Operations {
  /** One item of a collection, as a loop gives it. */
  element: true;
  /** `[element]`: the key of that item. */
  key: true;
  index: true;
  await: true;
  '+': true;
  /** `[target, value]`: an assignment to something that has no declaration in this file, such as a member. */
  '=': true;
}
export type Operation = keyof Operations;

/**
 * What a front end tells its own rules about a declaration, as plain JSON. A language adds its keys in the same way as
 * its `Operations`. Two languages may declare one key only with one type.
 */
export interface Extra {
  /** On a function: the type of a receiver that it declares, as an extension function does. */
  receiver?: TermId;
  /** On a function type: it describes a constructor, so what is passed for it names a type. */
  constructs?: boolean;
}

export type Term =
  /** A name, looked up from a scope outwards and then by `Semantics.global`. */
  | ['name', scope: ScopeId, name: string, space: number]
  /** `scope` is where an extension function of that name would be looked up. */
  | ['member', of: TermId, name: string, space: number, scope?: ScopeId]
  /** A declaration of this file. A closure is the `decl` of an unlabelled function. */
  | ['decl', decl: DeclId]
  /** What `Semantics.module` finds for a specifier. */
  | ['import', specifier: string]
  /**
   * Calling a type constructs it. `typeArgs` are instances. `context` is the type that the call is expected to give,
   * which settles the type parameters that its arguments leave open.
   */
  | ['call' | 'new', callee: TermId, args: TermId[], typeArgs?: TermId[], context?: TermId]
  /** A keyword argument, or an entry of an `object`. */
  | ['named', name: string, value: TermId]
  | ['spread', value: TermId]
  /** An instance of the type that `of` names. Every declared type ends in one of these; aliases are expanded. */
  | ['type', of: TermId, args: TermId[]]
  /** The receiver within a type or an extension. As a return type it stands for the receiver of the call. */
  | ['self', owner: DeclId]
  /** The same receiver, with look-ups starting at its bases. */
  | ['super', owner: DeclId]
  /** A `super` that stands for one known base, as Java's `Face.super` does. Its value is that of `base`. */
  | ['superOf', base: TermId]
  | ['string', text: string]
  /** A string built from parts: interpolation, concatenation, a format call. */
  | ['template', parts: TermId[]]
  /** `kind` is a key of `Semantics.literals`. */
  | ['literal', kind: string, text?: string]
  | ['list' | 'tuple', items: TermId[]]
  /** Entries are `named` or `spread`. With `decl`, an instance of that type; without, the `object` literal. */
  | ['object', entries: TermId[], decl?: DeclId]
  /** One of several: a union type, the arms of a conditional, the assignments that reach a use. See `fallback`. */
  | ['union', options: TermId[], isFallback?: true]
  /** `value`, known to be of `type`: a cast, a narrowing. */
  | ['cast', value: TermId, type: TermId]
  /** The type that a call's callee declares for the argument at `index`. */
  | ['expected', call: TermId, index: number]
  /** The type of a callable's parameter. An untyped closure parameter is `parameter` of `expected`. */
  | ['parameter', callable: TermId, index: number]
  /** The item at a position of a tuple, else an `element` with the position as its `text`. */
  | ['item', of: TermId, index: number]
  /** An operation, which `Semantics.operate` evaluates. */
  | ['op', name: Operation, operands: TermId[], text?: string];

export type DeclKind =
  /** The file itself, or a namespace in it. */
  | 'module'
  /** A class, interface, struct, enum, trait, or the type of an object literal. */
  | 'type'
  /** Another name for `type`. */
  | 'alias'
  /** Members that `type` gets from elsewhere: a Rust impl, a Go method, a partial class, a prototype assignment. */
  | 'extension'
  /** Also a closure and a function type. `type` is what it returns. */
  | 'function'
  /** A local, a field, a constant, a property with a getter. */
  | 'variable'
  | 'parameter'
  /** `bases` are its bounds; `type` is its default. */
  | 'typeParameter';

export interface Decl {
  kind: DeclKind;
  /** An anonymous declaration's name is empty, and adds nothing to keys. An extension has its target's short name. */
  name: string;
  parent: DeclId;
  /** Makes it a node of the graph: Module, Class, Interface, Function, Method, Constructor, Field, Variable... */
  label?: string;
  /** The offset and line of its name, and its span with decorators. Every node has them, and a closure has `startLine`. */
  at?: number;
  line?: number;
  startLine?: number;
  endLine?: number;
  signature?: string;
  doc?: string;
  visibility?: string;
  /** The declaration is test code, and so is everything within it. */
  test?: boolean;
  /** Added to the key when another declaration has the same one, such as `(int,String)`. */
  suffix?: string;
  /** An overload signature, with no label: calls that choose it go to this declaration's node. */
  partOf?: DeclId;
  /** The scope that `member` looks in. */
  members?: ScopeId;
  /** What a type inherits from, or the traits that an extension implements, each as a term for an instance. */
  bases?: TermId[];
  typeParams?: DeclId[];
  /** A function's parameters, without the receiver. */
  params?: DeclId[];
  /** The declared type, as a term for an instance of it. It outranks `value`. */
  type?: TermId;
  /** All that is assigned to a variable or returned by a function; a parameter's default. See `FactsBuilder.assign`. */
  value?: TermId;
  /** Decorators, annotations and attributes. One that has arguments is a `call`. */
  decorators?: TermId[];
  static?: boolean;
  /** A function with no body, or a type that only declares an interface. */
  abstract?: boolean;
  optional?: boolean;
  /** A parameter that takes the remaining arguments; its `type` is that of one of them. */
  rest?: boolean;
  extra?: Extra;
}

export type Binding = [name: string, space: number, term: TermId];

export interface Scope {
  parent: ScopeId;
  /** Several functions of one name are overloads; several of anything else are a union. */
  bindings: Binding[];
  /** Values whose members are visible here, after the bindings: wildcard imports, an implicit `this`. */
  opens?: TermId[];
}

/** The type of a site's edge. `WRITES` assigns to what it names: its edge is `REFERENCES`, with `_access: 'write'`. */
export type SiteKind =
  'CALLS' | 'REFERENCES' | 'WRITES' | 'IMPORTS' | 'EXTENDS' | 'IMPLEMENTS' | 'USES_TYPE' | 'ANNOTATED_BY';

/**
 * A use of a name. For `CALLS`, `term` is the `call` or `new`; otherwise it is what is named. `line` and `at` are those
 * of the last name written, and `ref` is the text up to it. The edge starts at the nearest node around `owner`.
 */
export type Site = [kind: SiteKind, term: TermId, owner: DeclId, line: number, at: number, ref: string];

export interface FileFacts {
  /** The first is the file's own module. A parent comes before its children. */
  decls: Decl[];
  scopes: Scope[];
  terms: Term[];
  sites: Site[];
  /** The offsets of names that declare or use a local, a parameter or a label, and so mean no node. */
  locals: number[];
  /** Why the file was read only in part, such as `syntax error at line 12`. */
  partial?: string;
}
