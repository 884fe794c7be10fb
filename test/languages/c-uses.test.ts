import { describe, expect, it } from 'vitest';
import { check, unexplained } from '../support/link.ts';

describe('uses in C and C++', () => {
  it('binds assignments and designators, at any depth', () =>
    check({
      'a.c': `struct point {
  int x; // @def x
};
struct shape {
  struct point at; // @def at
  int *data; // @def data
};
enum { FIRST }; // @def FIRST
int count; // @def count
struct shape all[] = {
  { .at = { .x = 1 } }, // @writes at, x
  [FIRST] = { .at.x = 2 }, // @writes at, x @reads FIRST
};
void f(struct shape *s) {
  extern int count;
  s->at.x = 1; // @writes x @reads at
  s->at.x++; // @writes x @reads at
  *s->data = count; // @reads data, count @writes none
  count += offsetof(struct shape, data); // @writes count @reads data
  s->at = (struct point){ .x = 1 }; // @writes at, x
}`,
    }));

  it("binds a prototype's types on its own line", () =>
    check({
      'a.h': 'struct job {}; // @def job\nvoid run(struct job *next); // @types job',
      'a.c': '#include "a.h"\n\n\nvoid run(struct job *next) {} // @types job',
    }));

  it('finds the macros that directives and other macros use', () =>
    check({
      'a.c': `#define WIDTH 4 // @def WIDTH
#define AREA(HEIGHT) (WIDTH * HEIGHT) // @reads WIDTH
#define NAME "a" // @def NAME
#if defined(WIDTH) && WIDTH > 2 // @reads WIDTH
struct s { int bits : WIDTH; }; // @reads WIDTH
#endif
const char *text = "is " NAME; // @reads NAME
#undef NAME // @reads NAME
`,
    }));

  it('binds member initialisers, qualifiers and the values among template arguments', () =>
    check({
      'a.cc': `const int SIZE = 2; // @def SIZE
template <int N> struct Ring {}; // @def Ring
struct Options { // @def Options
  int depth; // @def depth
};
namespace shop {
struct Pool { // @def Pool
  Pool(int size);
  static int count; // @def count
  int size; // @def size
};
}
using shop::Pool; // @types Pool
int Pool::count = 0; // @writes count @types Pool
Pool::Pool(int size) // @types Pool
  : size(size) {} // @writes size @reads none
Options f() {
  Ring<SIZE> ring; // @reads SIZE @types Ring
  Options options{.depth = shop::Pool::count}; // @writes depth @reads count @types Pool, Options
  return {.depth = 1}; // @writes depth
}`,
    }));

  it("explains locals, but not one that a macro may take for a field's name", async () => {
    const text = `struct job { int link; };
#define owner(p, link) ((p)->link)
void use(int link);
void f(struct job *job, int link) {
  use(link);
  link: link++; goto link;
  OWNER(job, link);
  owner(job, link); // @open link
}`;
    await check({ 'a.c': text });
    expect(await unexplained({ 'a.c': text.replace(/\/\/.*/, '') }, 'link')).toEqual(['a.c:7']);
  });
});
