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
