// The language's keywords, and the names that the front end and the rules agree on.
import { Space } from '../../../facts/facts.ts';
import { words } from '../../../syntax/words.ts';

/** The space of `struct x`, which in C is apart from that of a typedef `x`. */
export const TAG = Space.method;
/** What a class's constructors are bound to, since its own name means the class. */
export const CONSTRUCTOR = '<constructor>';
/** Starts the name of the operation that gives a built-in type. */
export const PRIMITIVE = 'primitive ';

/** Starts the name of the operation that gives a template's argument that is a literal, and not a type. */
export const LITERAL = 'literal ';

export const joined = (path: string, name: string): string => (path && name ? `${path}::${name}` : path || name);

export const CLASS_KEYS = words('class struct union enum');
export const SPECIFIERS =
  words(`static inline extern const volatile constexpr consteval constinit virtual explicit friend
  typedef mutable register thread_local typename`);
export const BUILT_IN_TYPES = words('void bool char short int long float double signed unsigned auto wchar_t');
export const KEYWORDS = new Set([
  ...CLASS_KEYS,
  ...SPECIFIERS,
  ...BUILT_IN_TYPES,
  ...words(`if else for while do switch case default return goto break continue sizeof alignof typeof decltype noexcept throw
    try catch new delete operator template namespace using public private protected override final requires defined asm
    static_assert _Static_assert _Pragma _Generic offsetof __attribute__ __declspec __typeof__ __asm__ __volatile__`),
]);

/** The offsets of a branch that some builds leave out. */
export interface Condition {
  start: number;
  end: number;
  /** The offset of the `#if`, which all of its branches share. */
  group: number;
  /** The test that holds in the branch, spelled alike for `#ifdef A` and `#if defined(A)`. */
  test: string;
}

type OwnOperation =
  | '->'
  | 'argument of'
  | 'as'
  | 'binding'
  | 'class'
  | 'complete'
  | 'const'
  | 'const target'
  | 'copy'
  | 'deref'
  | 'doubt'
  | 'either'
  | 'enclosing'
  | 'qualifier'
  | 'sign'
  | `binary${string}`
  | `${typeof PRIMITIVE | typeof LITERAL}${string}`;

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<OwnOperation, true> {}

  interface Extra {
    /** On a module: it was read as C++. */
    isCpp?: boolean;
    /** On a module: its `#include` directives. */
    includes?: TermId[];
    /** On a module: the branches of `#if` that some builds leave out. */
    conditions?: Condition[];
    /** On a module or namespace: its full name. */
    namespace?: string;
    /** The full name, by which a prototype finds its definition. */
    qualified?: string;
    prototype?: boolean;
    /** It has internal linkage, so other translation units cannot name it. */
    internal?: boolean;
    enum?: boolean;
    /** On an `enum class`. */
    scoped?: boolean;
    inheritsConstructors?: boolean;
    /** On a class template's specialisation: the template. */
    primary?: TermId;
    /** On a specialisation: the template arguments that it is for. */
    specialises?: TermId[];
    /** On a template: something that is not evaluated here may rule it out. */
    constrained?: boolean;
    /** On a function template: how many arguments a call has to write, since nothing deduces them. */
    undeduced?: number;
    virtual?: boolean;
    overriding?: boolean;
    explicit?: boolean;
    /** On a `const` method. */
    constant?: boolean;
    /** On a method: the `&` or `&&` after its parameters. */
    refQualifier?: string;
    /** The `&` or `&&` of a parameter or result. On a field, whether it has one. */
    reference?: string | boolean;
    /** On a field: its object's being `const` does not make it so. */
    unbound?: boolean;
    array?: boolean;
    /** On a macro: some builds do not define it. */
    varies?: boolean;
    /** On a macro: it is defined only if nothing has defined it before. */
    isDefault?: boolean;
    /** On a macro: the shape of its body, or false where its definitions differ. */
    pattern?: string | false;
    /** On a macro: an argument may end up as a member's name, or as a part of another name. */
    takesNames?: boolean;
    /** On a macro: the namespace that its body opens. */
    opens?: string;
    /** On a macro: an earlier definition of it, for another build. */
    variantOf?: DeclId;
  }
}
