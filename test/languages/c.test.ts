import { describe, expect, test } from 'vitest';
import { askText, digestFiles } from '../support/digest.ts';
import { check, linkFiles } from '../support/link.ts';
import { countedSites } from '../support/sites.ts';

const pairs = ({ edges }, type) => edges.filter((edge) => edge.type === type).map(({ src, dst }) => `${src} ${dst}`);

describe('C', () => {
  test('includes decide what a name means', () =>
    check({
      'lib/include/net/conn.h': 'int dial(void);',
      'lib/src/conn.c': '#include <net/conn.h>\nint dial(void) { return 0; }  // @def dial',
      'tool/other.c': 'int dial(void) { return 1; }\nint hidden(void) { return 1; }',
      'compat/time.h': 'static int time(int *t) { return 0; }',
      'a/util.h': 'static void tidy(void) {}',
      'b/util.h': 'static void tidy(void) {}',
      'app/main.c': `#include "net/conn.h"
#include <time.h>
#include "util.h"
int run(int (*dial_again)(void)) {
  dial();  // @calls dial
  hidden();  // @calls none
  time(0);  // @unresolved
  tidy();  // @unresolved
  dial_again();  // @unresolved
}`,
    }));

  test('a prototype is a node only where no one definition is', async () => {
    const graph = await check({
      'os.h': '/** Waits. */\nint nap(int ms);\nint page(void);  // @def page\nextern int ticks;',
      'nap.c': '#include "os.h"\nint ticks;\nint nap(int ms) { return 0; }  // @def nap',
      'unix.c':
        '#include "os.h"\nint page(void) { return 4; }  // @def unix\nint two(void) { return page(); }  // @calls unix',
      'win.c': '#include "os.h"\nint page(void) { return 8; }',
      'main.c': '#include "os.h"\nint main(void) { return nap(page() + ticks); }  // @calls nap, page',
    });
    const naps = graph.nodes.filter(({ properties }) => properties.name === 'nap');
    expect(naps).toMatchObject([{ key: 'nap.c::nap', properties: { doc_comment: 'Waits.' } }]);
    expect(pairs(graph, 'OVERRIDES')).toEqual(['unix.c::page os.h::page', 'win.c::page os.h::page']);
    expect(pairs(graph, 'REFERENCES')).toEqual(['main.c::main nap.c::ticks']);
  });

  test('a macro is its own target, from its #define to its #undef', () =>
    check({
      'log.h': `#ifndef LOG_H
#define LOG_H
void emit(int);
#define LOG(x) emit(x)  // @def LOG @calls emit
#ifdef _WIN32
#define unlink _unlink
#endif
#endif`,
      'log.c': `#include "log.h"
void emit(int x) {}  // @def emit
void a(void) { LOG(1); }  // @calls LOG
#define emit(x) 0  // @def shadow
void b(void) { emit(1); }  // @calls shadow
void c(void) { (emit)(1); }  // @calls emit
#undef emit
void d(void) { emit(1); }  // @calls emit
void e(void) { unlink("x"); }  // @unresolved
#if 0
void f(void) { emit(1); }  // @calls none
#endif`,
    }));

  test('fields that hold functions, through typedefs and incomplete structs', async () => {
    const graph = await check({
      'api.h': 'typedef struct dev dev;\ntypedef struct { dev *first; } bus;',
      'dev.c': `#include "api.h"
struct ops { int (*open)(dev *); };  // @def open
struct dev { const struct ops *ops; union { void (*stop)(void); }; };  // @def stop
static int open(dev *d) { return 0; }
static struct ops table = { .open = open };
void use(bus *b) {
  b->first->ops->open(0);  // @calls open
  (*b[0].first->stop)();  // @calls stop
}`,
    });
    expect(pairs(graph, 'REFERENCES')).toContain('dev.c::table dev.c::open');
  });

  test('macros and conditionals where the grammar allows none', async () => {
    const files = {
      'main.c': `API int WINAPI one(void) ATTR(1);
EXPORT(int) two(void) { return 2; }  // @def two
API int WINAPI one(void) {  // @def one
  for_each(item, two()) { two(); }  // @calls two
#ifdef A
  if (one()) {  // @calls one
#else
  if (two()) {  // @calls two
#endif
    container_of(two(), struct box, item);  // @calls two
  }
}
TEST(maths, adds) { one(); }  // @calls one`,
    };
    const graph = await check(files);
    expect(pairs(graph, 'CALLS')).toContain('main.c::maths_adds main.c::one');
    expect((await linkFiles(files)).parsed[0].facts.partial).toBeUndefined();
  });

  test('macros that write fields, enumerators, cases and heads', async () => {
    const files = {
      'main.c': `#define X(n) void made##n(void) {}
struct tcp { HANDLE_FIELDS STREAM_FIELDS TCP_FIELDS };
enum code { CODE_MAP(XX) LAST, OLD DEPRECATED("x") = 9 };
PRIVATE_TYPES
API int one(void) { return 1; }  // @def one
EXPORT(void two(int *p)) {}  // @def two
void three(int code) {
  switch (code) {
    CODE_MAP(one())  // @calls one
  }
  do
#ifdef A
    one();  // @calls one
#else
    two(0);  // @calls two
#endif
  while (0);
}
X(1)
X(2)
`,
    };
    const { nodes } = await check(files);
    expect((await linkFiles(files)).parsed[0].facts.partial).toBeUndefined();
    expect(nodes.filter(({ label }) => label === 'Constant').map(({ properties }) => properties.name)).toEqual([
      'LAST',
      'OLD',
    ]);
  });

  test('of two macros the later stands, unless it is a fallback', () =>
    check({
      'base.h': '#define NEG(x) -x\n#define LEN(x) 1  // @def first',
      'more.h': '#include "base.h"\n#define NEG(x) (-x)  // @def later',
      'main.c': `#include "more.h"
#ifndef LEN
#define LEN(x) 2
#endif
#define ALL STEP(1)  // @calls step
#define STEP(x) x  // @def step
#undef STEP
int f(void) { return NEG(LEN(1)); }  // @calls later, first`,
    }));

  test("a stand-in for a system's function is not taken for it", () =>
    check({
      'compat.h': '#ifdef _WIN32\nint strnlen(char *, int);\n#endif',
      'win.c':
        '#include "compat.h"\nint strnlen(char *s, int n) {}  // @def own\nint g(void) { strnlen(0, 0); }  // @calls own',
      'main.c': '#include "compat.h"\nvoid f(void) {\n  strnlen(0, 0);  // @unresolved\n  g();  // @unresolved\n}',
    }));

  test('what parsed around a syntax error is kept', () =>
    check({
      'main.c':
        'void a(void) {}  // @def a\nvoid b(void) { int = 3 4; a(); }  // @calls a\nvoid c(void) { a(); }  // @calls a',
    }));
});

describe('C++', () => {
  const SHAPES = `#include <memory>
namespace geo {
class EXPORT Shape {
 public:
  virtual void draw() const = 0;  // @def shape
  void name();
};
struct Dot : Shape {
  Dot(int x);
  void draw() const override;
  int x GUARDED_BY(lock);
};
void area(const Shape &);
}`;
  const withShapes = (text) =>
    check({
      'geo.h': SHAPES,
      'geo.cc': `#include "geo.h"
using namespace geo;
void Shape::name() { draw(); }  // @def name @calls shape
Dot::Dot(int x) : x(x) {}  // @def make
void geo::Dot::draw() const {}  // @def dot
void geo::area(const Shape &) {}  // @def area`,
      'main.cc': `#include "geo.h"\n${text}`,
    });

  test('namespaces, classes and constructors', async () => {
    const graph = await withShapes(`
namespace g = geo;
namespace { void name() {} }  // @def free
struct Ring : g::Dot {
  Ring(int r) : Dot(r) { name(); }  // @calls make, name
  void draw() const { Dot::draw(); ::name(); }  // @calls dot, free
};
void f(int size, g::Shape *any) {
  using geo::Dot;
  Dot dot(size), copy(dot);
  new Dot(1);  // @calls make
  dot.draw();  // @calls dot
  any->draw();  // @calls shape
  area(dot);  // @calls area
  static_cast<Dot *>(any)->draw();  // @calls dot
  absl::StrCat(1);  // @external absl::StrCat
}`);
    expect(pairs(graph, 'OVERRIDES')).toEqual(['geo::Dot::draw geo::Shape::draw', 'Ring::draw geo::Dot::draw']);
    expect(pairs(graph, 'HAS_METHOD')).toContain('geo::Dot geo::Dot::draw');
    expect(pairs(graph, 'CALLS').filter((pair) => pair.startsWith('main.cc::f geo::Dot::Dot'))).toHaveLength(2);
    expect(graph.nodes.find(({ key }) => key === 'geo::area').label).toBe('Function');
  });

  test('smart pointers, containers and templates', () =>
    withShapes(`
using namespace geo;
template <class T> struct Ref { T *operator->(); void draw(); };  // @def ref
template <class T> using Many = std::vector<T>;
template <class T> T *first(Many<T *> all);  // @def first
template <class T> void any(T t) { t.draw(); }  // @unresolved
void f(std::map<int, std::unique_ptr<Dot>> &table, Many<Dot *> all, Ref<Dot> ref, Ref<Dot> *refs) {
  table[1]->draw(); table.find(1)->second.get()->draw();  // @calls dot
  for (auto &[key, dot] : table) dot->draw();  // @calls dot
  for (Many<Dot *>::iterator it = all.begin();;) (*it)->draw();  // @calls dot
  auto made = std::make_shared<Dot>(1);  // @calls make
  made->name();  // @calls name
  made.reset();  // @external std::shared_ptr::reset
  ref->draw();  // @calls dot
  ref.draw(); refs->draw();  // @calls ref
  first(all)->draw();  // @calls first, dot
  auto later = [one = all.front()] { return one; };
  later()->draw();  // @calls dot
}`));

  test('an overload is chosen only where the arguments decide it', () =>
    withShapes(`
void put(int) {}  // @def int
void put(double) {}  // @def double
void put(const char *) {}  // @def text
void put(const geo::Shape &) {}  // @def base
void put(geo::Shape *, int = 0) {}  // @def pointer
void keep(const geo::Dot &) {} // @def keep
void keep(geo::Dot &&) {}
void f(geo::Dot dot, Outside other) {
  put(1);  // @calls int
  put(1.5);  // @calls double
  put("a");  // @calls text
  put(dot);  // @calls base
  put(&dot);  // @calls pointer
  put(other);  // @unresolved
  keep(dot);  // @calls keep
}`));

  test('a test sees its fixture, and a pimpl its definition', () =>
    check({
      'box.h': 'class Box { struct Rep; Rep *rep_; void open(); };',
      'box.cc':
        '#include "box.h"\nstruct Box::Rep { void lift() {} };  // @def lift\nvoid Box::open() { rep_->lift(); }  // @calls lift',
      'box_test.cc': `struct BoxTest : testing::Test { void fill() {} };  // @def fill
TEST_F(BoxTest, Opens) { EXPECT_TRUE(fill()); }  // @calls fill @external EXPECT_TRUE`,
    }));

  test('verbs recall a method and cross a virtual call', async () => {
    const report = await digestFiles({
      'geo.h': SHAPES,
      'geo.cc':
        '#include "geo.h"\nnamespace geo {\nvoid Dot::draw() const { ink(); }\nvoid paint(Shape &s) { s.draw(); }\n}\n',
    });
    expect(await askText(report, 'recall', { name: 'Dot::draw' })).toContain('{ ink(); }');
    expect(await askText(report, 'impact', { name: 'geo::Dot::draw' })).toContain('geo::paint');
  });
});

describe('every call is one site', () => {
  const EVERYWHERE = `int g = f(); struct K { int a = f(); int b[f()]; K(int p = f()) : a(f()) { f(); } };
enum E { X = f() }; static_assert(f()); decltype(f()) h() {
  for (int i = f(); f(); f()) for (auto x : f()) do f(); while (f());
  if (auto y = f(); f()) f(); else out: f();
  switch (f()) { case 1: f(); default: throw f(); }
  try { f().x = f()[f()]++; } catch (...) { delete f(); }
  Lock lock(f(), 1); int list[] = { f() }; new int(f());
  return f() ? (int) f([z = f()] { return f(); }) : sizeof(f()) + f()(f()); }`;
  test.each([
    ['in every position', EVERYWHERE],
    ['in a long sum', `int x = ${'f() + '.repeat(3000)}1;`],
    ['in a long chain', `struct K { K *f() { return this${'->f()'.repeat(3000)}; } };`],
    ['in deep brackets', `int x = ${'f(1 + '.repeat(1500)}1${')'.repeat(1500)};`],
  ])('%s', (_name, text) => countedSites('k.cc', text, 'cpp', ({ type }) => type === 'call_expression'));
});

test('cyclic includes, inheritance, aliases and using-directives end', () =>
  check({
    'a.hpp':
      '#include "b.hpp"\nstruct A : B { void m(); };  // @def m\ntypedef Y X;\nnamespace p { using namespace q; }',
    'b.hpp': '#include "a.hpp"\nstruct B : A { B operator->(); };\ntypedef X Y;\nnamespace q { using namespace p; }',
    'main.cc':
      '#include "a.hpp"\nvoid f(B b, X x) {\n  b.m();  // @calls m\n  x.m(); b->m(); p::g();  // @calls none\n}',
  }));
