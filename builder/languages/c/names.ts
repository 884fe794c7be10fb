import { Space } from '../../facts/facts.ts';

export const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** The space of `struct x`, which in C is apart from that of a typedef `x`. */
export const TAG = Space.method;
/** What a class's constructors are bound to, since its own name means the class. */
export const CONSTRUCTOR = '<constructor>';
/** Starts the name of the operation that gives a built-in type. */
export const PRIMITIVE = 'primitive ';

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

/** A file of the tree that has one of these names is not what `<name>` means. */
export const SYSTEM_HEADERS =
  words(`assert.h complex.h ctype.h dirent.h dlfcn.h endian.h errno.h fcntl.h features.h fenv.h
  float.h getopt.h glob.h grp.h inttypes.h io.h limits.h locale.h malloc.h math.h memory.h netdb.h poll.h process.h
  pthread.h pwd.h regex.h sched.h search.h semaphore.h setjmp.h signal.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h
  stdio.h stdlib.h string.h strings.h syslog.h termios.h threads.h time.h unistd.h wchar.h windows.h sys/socket.h
  sys/stat.h sys/time.h sys/types.h`);
