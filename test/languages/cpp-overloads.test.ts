import { describe, test } from 'vitest';
import { check } from '../support/link.ts';

const checkCpp = (text) => check({ 'main.cc': text });

describe('const', () => {
  test('follows a receiver through fields, pointers, containers, auto and captures', () =>
    checkCpp(`struct Row {
  int get();  // @def open
  int get() const;  // @def fixed
  void a() { get(); }  // @calls open
  void b() const { get(); this->get(); }  // @calls fixed
};
struct Table : Row {
  Row row, rows[2], *next, &alias;
  mutable Row cache;
  std::vector<Row> all;
  std::shared_ptr<Row> shared;
  void c() const;
  void d() { row.get(); all[0].get(); Row::get(); }  // @calls open
};
void Table::c() const {
  row.get(); rows[0].get(); all[0].get(); all.front().get(); Row::get(); get();  // @calls fixed
  next->get(); alias.get(); cache.get(); shared->get();  // @calls open
  for (auto &each : all) each.get();  // @calls fixed
  for (auto each : all) each.get();  // @calls open
}
template <class T> struct View { const T &at(); };
void f(const Row *p, Row *const q, Row row, View<Row> view, std::unique_ptr<const Row> own, bool c) {
  p->get(); own->get(); static_cast<const Row &>(row).get();  // @calls fixed
  q->get(); const_cast<Row *>(p)->get();  // @calls open
  auto &seen = view.at();
  seen.get();  // @calls fixed
  auto copy = *p;
  copy.get();  // @calls open
  [=] { row.get(); };  // @calls fixed
  [&] { row.get(); }; [row]() mutable { row.get(); };  // @calls open
  (c ? row : *p).get();  // @calls none
}`));

  test("and an argument's being a temporary choose a reference", () =>
    checkCpp(`struct Row {};  // @def row
void put(Row &) {}  // @def open
void put(const Row &) {}  // @def fixed
void put(Row &&) {}  // @def moved
void put(char *) {}  // @def buffer
void put(const char *) {}  // @def text
void f(Row row, const Row &seen, char *buffer) {
  put(row);  // @calls open
  put(seen);  // @calls fixed
  put(std::move(row)); put(Row()); put(Row{});  // @calls moved, row
  put(buffer);  // @calls buffer
  put("a");  // @calls text
}`));
});

test('literals, promotions and conversions by a constructor', () =>
  checkCpp(`struct Name { Name(const char *); };
struct Size { explicit Size(int); };
void put(int) {}  // @def int
void put(unsigned long) {}  // @def long
void put(double) {}  // @def double
void put(void *) {}  // @def pointer
void say(bool) {}  // @def bool
void say(const std::string &) {}  // @def string
void tag(Name) {}  // @def name
void tag(Size) {}
void warn(const char *, ...) {}  // @def any
void warn(const char *, va_list) {}  // @def list
void f(short small, std::string text, va_list list, size_t size) {
  put('a'); put(small); put(true); put(-1); put(small + 1);  // @calls int
  put(1UL);  // @calls long
  put(1e3); put(2.5f);  // @calls double
  put(nullptr);  // @calls pointer
  say("a");  // @calls bool
  say(text); say("a" + text);  // @calls string
  tag("a");  // @calls name
  warn("%s", text.c_str());  // @calls any
  warn("%s", list);  // @calls list
}`));

test("a lambda, a receiver's being a temporary, and literals that are not what they seem", () =>
  checkCpp(`void run(std::function<void()>) {}  // @def task
void run(int) {}  // @def int
void run(char) {}
void run(long) = delete;
void say(const QString &) {}
void say(const std::string &) {}  // @def string
struct Row {
  void take() & {}  // @def kept
  void take() && {}  // @def moved
};
template <class T> struct Box { void open() {} };
template <> struct Box<bool> { void open() {} };
typedef std::set<Row *, ByName> Rows;
void f(Row row, Rows::const_iterator it, QLabel *label, char c, Box<volatile bool> box) {
  run([] {});  // @calls task
  run('RIFF'); run(c << 1); run(-c);  // @calls int
  say(label->text().toStdString());  // @calls string
  row.take(); (*it)->take();  // @calls kept
  std::move(row).take();  // @calls moved
  box.open();  // @calls none @unresolved
}`));

test('a prototype with no definition does not take those of its overloads', () =>
  checkCpp(`struct Row {}; struct Cell {}; struct Page {};
void put(long);  // @def long
void put(int) {}  // @def int
void show(Page);  // @def page
void show(Row) {}  // @def row
void show(Cell) {}  // @def cell
void f(Row row, Cell cell, Page page) {
  put(1L);  // @calls long
  put(1);  // @calls int
  show(page);  // @calls page
  show(row);  // @calls row
  show(cell);  // @calls cell
}`));

describe('templates', () => {
  test('a plain function wins a tie, and the more special template the next', () =>
    checkCpp(`struct Node { Node(int); };
template <class T> void add(const T &) {}  // @def any
template <class T> void add(const std::vector<T> &) {}  // @def many
void add(const Node &) {}  // @def node
template <> void add<char>(const char &) {}  // @def char
template <class T, class = std::enable_if_t<Fits<T>>> void pick(T) {}
void pick(long) {}
void f(Node node, std::vector<int> all, Outside other) {
  add(1); add<Node>(node);  // @calls any
  add(node);  // @calls node
  add(all);  // @calls many
  add('c'); add<char>(1);  // @calls char
  add(other);  // @unresolved
  pick(1);  // @unresolved
}`));

  test('arguments select a specialisation, whole or partial', () =>
    checkCpp(`template <class T, int N = 0> struct Box { static void open() {} void shut() {} };  // @def primary
template <class T> struct Box<T *, 0> { void open(); T *item(); };
template <class T> void Box<T *, 0>::open() {}  // @def pointer
template <> struct Box<int, 1> { Box(int) {} static void open() {} };  // @def one
template <> void Box<char, 0>::shut() {}  // @def char
template <class T> struct Codec;
template <> struct Codec<bool> { static void read() {} };  // @def bool
struct Crate : Box<int, 1> {};
template <class T> struct Holder { Box<T, 0> box; };
template <class T> void any() {
  Box<T, 0>::open();  // @unresolved
  Codec<T>::read();  // @unresolved
}
void f(Box<long, 0> plain, Box<Crate *, 0> pointer, Box<char, 0> text, Holder<int *> holder) {
  plain.open(); plain.shut(); Box<int, 2>::open();  // @calls primary
  pointer.open(); holder.box.open();  // @calls pointer
  Crate::open();  // @calls one
  Box<int, 1> made(1);  // @calls one
  text.shut();  // @calls char
  Codec<bool>::read();  // @calls bool
}`));

  test('a plain name skips a dependent base, and no other', () =>
    checkCpp(`void flush() {}  // @def free
template <class T> struct Buffer { void flush(); void fill(); };  // @def member
template <class T> struct Queue : Buffer<T> {
  using Buffer<T>::fill;
  void close();
};
template <class T> void Queue<T>::close() {
  flush();  // @calls free
  this->flush(); Buffer<T>::flush();  // @calls member
  fill();  // @calls member
}
template <class T> struct Fixed : Buffer<int> { void close() { flush(); } };  // @calls member`));
});
