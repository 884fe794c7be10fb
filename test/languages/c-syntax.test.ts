import { describe, expect, test } from 'vitest';
import { askText, digestFiles } from '../support/digest.ts';
import { check, linkFiles } from '../support/link.ts';

const pairs = ({ edges }, type) => edges.filter((edge) => edge.type === type).map(({ src, dst }) => `${src} ${dst}`);

/** Checks the markers, and that every file was read whole. */
async function checkWhole(files) {
  expect((await linkFiles(files)).parsed.flatMap(({ facts }) => facts.partial ?? [])).toEqual([]);
  return check(files);
}

describe('what the preprocessor splits', () => {
  test('every branch is read, where each opens the same block or call', async () => {
    const graph = await checkWhole({
      'main.c': `struct ops { int (*poll)(void); };  // @def poll
int a(int x) {}  // @def a
int b(int x) {}  // @def b
int c(int x) {}  // @def c
#ifdef WIDE
int run(struct ops *ops, long n) {
  a(n);  // @calls a
#else
int run(struct ops *ops, int n) {
  b(n);  // @calls b
#endif
#if A
  while (a(n)) {  // @calls a
#elif B
  while (ops->poll()) {  // @calls poll
#else
#ifdef C
  while (b(n)) {  // @calls b
#else
  while (c(n)) {  // @calls c
#endif
#endif
  }
#ifdef D
  return a(  // @calls a
#else
  return b(  // @calls b
#endif
    c(n));  // @calls c
}`,
    });
    expect(pairs(graph, 'CALLS').filter((pair) => pair.startsWith('main.c::run '))).toHaveLength(9);
  });

  test('branches past the limit are reported', async () => {
    const branches = [1, 2, 3, 4].map((n) => `#elif N == ${n}\n  if (f${n}()) {\n`).join('');
    const { parsed } = await linkFiles({
      'main.c': `void f(void) {\n#if N == 0\n  if (f0()) {\n${branches}#endif\n}}`,
    });
    expect(parsed[0].facts.partial).toBe('the conditional branch at line 10 is not read');
  });

  test('a name that a macro writes', () =>
    checkWhole({
      'api.h': '#define API(name) lib_##name\nint API(open)(int);\nint old OF((int));',
      'api.c': `#include "api.h"
#define JOIN(a, b) a##_##b
int API(open)(int x) { return open(x); }  // @def open @external open
static char *JOIN(text, new)(void) {}  // @def text
int OUTSIDE(shut)(void) { text_new(); }  // @def shut @calls text
int old(int x) { OUTSIDE(shut)(); }  // @def old @calls shut`,
      'main.c': `#include "api.h"
void f(void) {
  lib_open(old(1));  // @calls open, old
  HANDLER(shut)(1);  // @unresolved
}`,
    }));

  test("a macro's arguments that are no expressions", () =>
    checkWhole({
      'main.c': `int one(void) {}  // @def one
struct box all = BOX(.size = { 1, 2, }, .inner.at[0] = 3,);
void f(int flags UNUSED) {
  MAKE(box, , { .size = one(), {} });  // @calls one
  CHECK_OP(one(), <=, unsigned long);  // @calls one
  BEGIN_BLOCKING
  one();  // @calls one
  OR_ELSE(0, return one());  // @calls one
  puts("a" STR(b) "c");
}`,
    }));

  test('a macro with a definition for each build shows each', async () => {
    const report = await digestFiles({
      'm.c': '#ifdef DEBUG\n#define LOG() dbg()\n#else\n#define LOG() rel()\n#endif\nvoid use(void) { LOG(); }\n',
    });
    const answer = await askText(report, 'snippet', { name: 'LOG' });
    expect(answer).toContain('m.c:2');
    expect(answer).toContain('m.c:4');
    expect(await askText(report, 'impact', { name: 'm.c::LOG(macro)~2' })).toContain('m.c::use');
  });

  test('macros in small letters, and one that writes a type', () =>
    checkWhole({
      'log.h': 'void printflike(1, 2) say(const char *, ...);\nchar *text(const char *, ...) printflike(1, 2);',
      'log.c': `#include "log.h"
static LIST_HEAD(jobs, job) all = LIST_HEAD_INITIALIZER(all);
static void printflike(1, 2)
note(const char *format, ...) {}  // @def note
void say(const char *format, ...) { note(format); }  // @def say @calls note`,
      'main.c': `#include "log.h"
int main(void) { if (timercmp(&a, &b, >=)) say("late"); }  // @calls say`,
    }));

  test('a macro before a constructor, a constant or a block', () =>
    checkWhole({
      'main.cc': `int one() {}  // @def one
namespace shop { struct Cart { Cart(); ~Cart(); }; }
LIB_INLINE shop::Cart::Cart() { one(); }  // @def cart @calls one
LIB_INLINE shop::Cart::~Cart() { LIB_CONSTEXPR const auto n = one(); }  // @calls one
int f() noexcept { LIB_IF_RUNTIME { return one(); } }  // @calls one
auto g() -> int { LIB_IF_RUNTIME { new shop::Cart(); } }  // @calls cart`,
    }));

  test('a definition that writes out the namespace that a macro opened for its prototype', () =>
    checkWhole({
      'lib.h': '#define LIB_BEGIN namespace lib {\n#define LIB_END }\nLIB_BEGIN\nint size(int n);\nLIB_END',
      'lib.cc': `#include "lib.h"
namespace lib { int size(int n) {} }  // @def size
namespace other { int size(int n) {} }`,
      'main.cc': '#include "lib.h"\nint main() { lib::size(1); }  // @calls size',
    }));

  test('a namespace that a macro opens', () =>
    checkWhole({
      'base.hpp': '#define LIB_BEGIN namespace lib { inline namespace v2 {\n#define LIB_END } }',
      'lib.hpp': '#include "base.hpp"\nLIB_BEGIN\nnamespace detail { void tidy(); }  // @def tidy\nLIB_END',
      'main.cc': '#include "lib.hpp"\nvoid f() { lib::detail::tidy(); }  // @calls tidy',
    }));
});

describe('platforms', () => {
  test("a twin need not include the prototype, and another program's function is no twin", () =>
    check({
      'os.h': 'void nap(void);  // @def nap\nvoid log_it(void);',
      'win/nap.c': '#include "../os.h"\nvoid nap(void) {}',
      'unix/nap.c': 'void nap(void) {}',
      'log.c': '#include "os.h"\nvoid log_it(void) {}  // @def log',
      'tool.c': 'void log_it(void) {}\nint main(void) {}',
      'main.c': '#include "os.h"\nint main(void) { nap(); log_it(); }  // @calls nap, log',
    }));

  test('a definition for some builds takes only the calls of those builds', () =>
    check({
      'main.c': `#if defined(_WIN32)
static char *strsep(char **s) {}  // @def strsep
static int sched_yield(void) {}
static void nap(void) {}  // @def windows
#else
static void nap(void) {}  // @def posix
void g(void) { nap(); }  // @calls posix
#endif
void f(void) {
  strsep(0);  // @unresolved
  sched_yield();  // @unresolved
  nap();  // @unresolved
#ifdef _WIN32
  strsep(0);  // @calls strsep
#endif
}`,
    }));

  test('a fallback for what the system may have takes no call', () =>
    check({
      'main.cc': `namespace lib {
#if __cplusplus >= 201402L
using std::make_unique;
#else
template <class T, class... A> std::unique_ptr<T> make_unique(A &&...args) {}
#endif
inline int gmtime_r(...) {}
struct Job { void run() {} };  // @def run
void f(long *now, tm *parts) {
  make_unique<Job>(1)->run();  // @calls run @unresolved
  gmtime_r(now, parts);  // @calls none @unresolved
}
}`,
    }));

  test("an includer's macro reaches a source file only where nothing else can be meant", () =>
    check({
      'part.c': `int own(void) {}  // @def own
void f(void) {
  own(); STEP();  // @calls own, step
  malloc(1);  // @calls none
}`,
      'all.c': '#define STEP() 1  // @def step\n#include "part.c"',
      'test/part.c': '#define malloc(n) 0\n#define own() 0\n#include "../part.c"',
    }));
});

describe('C++ that the grammar cannot read as written', () => {
  test("Qt's words", async () => {
    const graph = await checkWhole({
      'dial.h': `class QString;
class Dial : public QWidget {
  Q_OBJECT
Q_SIGNALS:
  void moved(int to);  // @def moved
protected slots:
  void reset();  // @def reset
  void turn(const QStringList &names = {});  // @def turn
};`,
      'dial.cpp': `#include "dial.h"
void spin(Dial *dial, QList<Dial *> all) {
  Q_EMIT dial->moved(1);  // @calls moved
  if (dial) emit dial->moved(2);  // @calls moved
  foreach (Dial *each, all) each->reset();  // @calls reset
  forever { dial->turn(); }  // @calls turn
}
void wire(Dial *dial) {
  QObject::connect(dial, SIGNAL(moved(int)), dial, SLOT(reset()));  // @calls none
}`,
      'other.cpp': 'void f() { QString::number(1); }  // @external QString::number',
    });
    expect(pairs(graph, 'REFERENCES')).toEqual(['dial.cpp::wire Dial::moved', 'dial.cpp::wire Dial::reset']);
  });

  test("Qt's containers, pointers and casts carry the tree's types", () =>
    check({
      'main.cpp': `#include <QtCore>
struct Row { void draw() {} };  // @def draw
void f(QList<Row *> rows, const QMap<QString, Row *> &byName, QPointer<Row> last, QObject *sender) {
  rows.at(0)->draw();  // @calls draw @external QList::at
  for (auto *row : qAsConst(rows)) row->draw();  // @calls draw
  byName.value("a")->draw();  // @calls draw
  for (auto it = byName.begin(); it != byName.end(); ++it) it.value()->draw();  // @calls draw
  last->draw();  // @calls draw
  qobject_cast<Row *>(sender)->draw();  // @calls draw
  rows.append(nullptr);  // @external QList::append
}`,
    }));

  test("a tree's own QList stands before the stub", () =>
    check({
      'main.cpp': `#include <QtGlobal>
template <class T> struct QList { void at(int) {} };  // @def at
void f(QList<int> all) { all.at(0); }  // @calls at`,
    }));

  test("a Designer form types the generated class's widgets", () => {
    const form = (twin) => `<?xml version="1.0"?>\r
<ui version="4.0"><class>Editor</class><widget class="QWidget" name="Editor"><layout class="QVBoxLayout" name="rows">
<item><widget class="View" name="view"/></item><item><widget class="${twin}" name="twin"/></item></layout>
<action name="save"/></widget></ui>`;
    return check({
      'editor.ui': form('View'),
      'other/editor.ui': form('QLabel'),
      'broken.ui': '<ui version="4.0"><class>',
      'view.h': 'struct View : QWidget { void reload() {} };  // @def reload',
      'editor.cpp': `#include "ui_editor.h"
namespace Ui { class Editor; }
void f(Ui::Editor *ui, Ui::Editor held) {
  ui->view->reload();  // @calls reload
  held.view->reload();  // @calls reload
  ui->save->trigger();  // @external QAction::trigger
  ui->twin->reload();  // @calls none @unresolved
}`,
    });
  });

  test('pointers to members, defaults, strings and local classes', () =>
    checkWhole({
      'main.cc': `int one() {}  // @def one
struct Job {
  LIB_CONSTEXPR Job(void * = 0) {}  // @def job
  Job &operator=(Job &&) LIB_NOEXCEPT { one(); }  // @calls one
  int (Job::*step)(int);  // @def step
};
template <class T, class P = const T *, ENABLE_IF(sizeof(T) < 2)> auto size(T t) -> decltype(t.x, 1);
extern template class Box<int>;
enum : unsigned long long { TOP = 1 };
void two(long) = delete;
void aligned() { __declspec(align(8)) char buffer[8]; }
Job::Job(std::function<std::shared_ptr<Job>(void)> make, int n) : step(nullptr) {}
void f(Job *job, int n) {
  (job->*job->step)(one());  // @calls one, step
  printf("%" PRId64 "\\n", (n = one(), n));  // @calls one
  new Job *[n];  // @calls none
  LIB_TRY { new Job; } LIB_CATCH(const Error &) {}  // @calls job
  struct Local { Local(int x) : x(x) { one(); } int x; };  // @calls one
}`,
    }));
});
