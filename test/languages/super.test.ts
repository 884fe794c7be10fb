import { expect, test } from 'vitest';
import { linkFiles } from '../support/link.ts';

const SOURCES = {
  'a.ts': `class A { run() {} static run2() {} }
class B extends A {
  f(base: A) {
    super.run(); // @super
    this.run();
    base.run();
  }
  static g() { super.run2(); } // @super
}`,
  'a.py': `class A:
    def run(self): pass
class B(A):
    def f(self):
        super().run()  # @super
        super(B, self).run()  # @super
        self.run()`,
  'B.java': `interface Face { default void run() {} }
class A { public void run() {} }
class B extends A implements Face {
  void f(Face face) {
    super.run(); // @super
    Face.super.run(); // @super
    B.super.run(); // @super
    face.run();
  }
}`,
  'a.kt': `open class A { open fun run() {} }
class B : A() {
  fun f() {
    super.run() // @super
    super<A>.run() // @super
    super@B.run() // @super
    this.run()
  }
}`,
  'a.cs': `class A { public virtual void run() {} }
class B : A {
  void f() {
    base.run(); // @super
    this.run();
  }
}`,
  'a.go': `package a
type Runner interface { run() }
func f(super Runner) { super.run() }`,
};

test.each(Object.entries(SOURCES))('the calls through super in %s are marked, and no others', async (path, text) => {
  const sites = (await linkFiles({ [path]: text })).sites!;
  const calls = [...sites].flatMap(({ type, properties }, at) =>
    type === 'CALLS' && properties._ref?.includes('run') ? [[properties.line, sites.shapeAt(at).throughSuper]] : [],
  );
  const wanted = text
    .split('\n')
    .flatMap((line, i) => (line.includes('.run') ? [[i + 1, line.includes('@super')]] : []));
  expect(calls).toEqual(wanted);
});
