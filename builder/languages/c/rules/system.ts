// The names of the headers and functions that operating systems supply.
import { words } from '../../../syntax/words.ts';

/** The system's headers. A file of the tree that has one of these names is not what `<name>` means. */
export const SYSTEM_HEADERS =
  words(`assert.h complex.h ctype.h dirent.h dlfcn.h endian.h errno.h fcntl.h features.h fenv.h
  float.h getopt.h glob.h grp.h inttypes.h io.h limits.h locale.h malloc.h math.h memory.h netdb.h poll.h process.h
  pthread.h pwd.h regex.h sched.h search.h semaphore.h setjmp.h signal.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h
  stdio.h stdlib.h string.h strings.h syslog.h termios.h threads.h time.h unistd.h wchar.h windows.h sys/socket.h
  sys/stat.h sys/time.h sys/types.h`);

const SYSTEM_FAMILIES = /^(?:epoll|pthread|posix|sem|inet|inotify|arc4random)(?:_\w+)?$/;
const SYSTEM_FUNCTIONS =
  words(`abort accept4 access alphasort asprintf atexit atoi atol basename bcopy bsearch bzero calloc cfmakeraw chown
  clock_getres clock_gettime close closedir closefrom ctime_r daemon dirfd dirname dlclose dlerror dlopen dlsym dprintf
  dup2 dup3 err errx eventfd exit explicit_bzero fchmod fchown fcntl fdatasync ffs fgetln flock fnmatch fopen fork forkpty
  fprintf free freeaddrinfo freeifaddrs freezero fseeko fstat fsync ftello ftruncate futimens futimes gai_strerror
  getaddrinfo getcwd getdelim getdtablesize getentropy getenv gethostname getifaddrs getline getloadavg getnameinfo getopt
  getopt_long getpagesize getpass getpeereid getpid getprogname getrandom getrusage gettimeofday glob globfree gmtime_r
  if_indextoname if_nametoindex ioctl isatty kevent kill kqueue lchown localtime_r lseek lstat madvise malloc mbrtowc
  memchr memcmp memcpy memmem memmove mempcpy memrchr memset mkdir mkdtemp mkostemp mkstemp mktime mmap mprotect munmap
  nanosleep open opendir openpty pipe pipe2 poll ppoll pread preadv printf pselect putenv pwrite pwritev qsort qsort_r read
  readdir readlink readv realloc reallocarray realpath recallocarray recvmmsg regcomp regerror regexec regfree rename
  rmdir scandir select sendfile sendmmsg setenv setproctitle sigaction sleep snprintf socketpair sprintf stat stpcpy
  strcasecmp strcasestr strchr strchrnul strcmp strcpy strdup strerror strerror_r strftime strlcat strlcpy strlen
  strncasecmp strncmp strncpy strndup strnlen strnstr strptime strrchr strsep strsignal strstr strtod strtok_r strtol
  strtoll strtonum strtoul strtoull symlink sysconf syslog timegm tmpfile truncate uname unlink unsetenv usleep utimes
  vasprintf vfprintf vsnprintf waitpid warn warnx wcwidth write writev`);

/** A folder or a part of a file's name that says which platform the file is for. */
export const PLATFORM_PATH =
  /(?:^|[/_.-])(?:win(?:32|64|dows)?|unix|posix|linux|darwin|mac(?:os)?|osx|ios|apple|android|\w*bsd|sunos|solaris|aix|wasm|emscripten)[/_.-]/i;

/** Whether a name is that of a system function which portable code defines for the platforms that lack it. */
export const isSystemFunction = (name: string): boolean => SYSTEM_FUNCTIONS.has(name) || SYSTEM_FAMILIES.test(name);
