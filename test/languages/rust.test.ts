import { describe, expect, test } from 'vitest';
import { callsOf, check, linkFiles } from '../support/link.ts';

const PACKAGE = '[package]\nname = "app"\nedition = "2021"\n';
const SHAPES = `
#[derive(Clone)] pub struct A;
#[derive(Clone)] pub struct B;
impl A { pub fn go(&self) {} } // @def a
impl B { pub fn go(&self) {} } // @def b
`;
const crate = (text, more = {}) =>
  check({
    'Cargo.toml': PACKAGE,
    'src/shapes.rs': SHAPES,
    'src/lib.rs': `mod shapes;\nuse shapes::*;\n${text}`,
    ...more,
  });
const pairs = ({ edges }, type) => edges.filter((edge) => edge.type === type).map(({ src, dst }) => `${src} ${dst}`);
const node = ({ nodes }, key) => nodes.find((each) => each.key === key)?.properties;

describe('modules', () => {
  test('mod, use, globs, aliases and re-exports', async () => {
    const graph = await crate(
      `mod net;
#[path = "odd/place.rs"] mod moved;
pub use net::tcp::{self, dial as connect};
use net::*;
fn run() {
    connect(); tcp::dial(); // @calls dial
    moved::there(); // @calls there
    open(); // @calls open
    hidden(); // @unresolved
    std::process::exit(0); // @external std::process::exit
}`,
      {
        'src/net/mod.rs': 'pub mod tcp;\npub fn open() {} // @def open\nfn hidden() {} // @def hidden',
        'src/net/tcp.rs':
          '\npub fn dial() { // @def dial\n super::hidden(); crate::moved::there() // @calls hidden, there\n}',
        'src/odd/place.rs': 'pub fn there() {} // @def there',
      },
    );
    expect(node(graph, 'app::net::tcp::dial').exported_as).toEqual(['app::connect', 'app::tcp::dial']);
  });

  test('a workspace: path dependencies, renames, and a published crate of the same name', async () => {
    const graph = await check({
      'Cargo.toml':
        '[workspace]\n[workspace.package]\nversion = "2.0.0"\n[workspace.dependencies]\nmoney = { path = "money", package = "shop-money" }\nserde = "1"',
      'money/Cargo.toml': '[package]\nname = "shop-money"\nedition = "2021"\nversion.workspace = true',
      'money/src/lib.rs': 'use std::fmt::Write as Round;\npub fn round() {} // @def round',
      'cart/Cargo.toml': `${PACKAGE}[dependencies]\nmoney.workspace = true\n[dev-dependencies]\nserde = { workspace = true }`,
      'cart/src/lib.rs': 'pub fn total() { // @def total\n money::round() // @calls round\n}',
      'cart/tests/it.rs': 'fn t() { app::total() } // @calls total',
      'old/Cargo.toml': '[package]\nname = "old"\n[dependencies]\nshop-money = "1.0"',
      'old/src/main.rs': 'extern crate shop_money;\nfn main() { shop_money::round() } // @calls none',
    });
    const needs = graph.edges.filter(({ type }) => type === 'DEPENDS_ON');
    expect(needs.map(({ src, dst, properties }) => [src, dst, properties.version, properties.scope])).toEqual([
      ['cargo:app', 'cargo:shop-money', null, 'runtime'],
      ['cargo:app', 'cargo:serde', '1', 'dev'],
      ['cargo:old', 'cargo:shop-money', '1.0', 'runtime'],
    ]);
    expect(node(graph, 'cargo:shop-money').version).toBe('2.0.0');
  });

  test('a broken manifest is reported', async () => {
    const { problems } = await linkFiles({ 'Cargo.toml': '[package\n', 'src/lib.rs': 'fn f() {}' });
    expect(problems).toEqual([{ path: 'Cargo.toml', reason: expect.stringContaining('not read as a manifest') }]);
  });

  test('cfg picks the twin that is compiled with the call', () =>
    crate(
      `#[cfg(windows)] fn sep() {} // @def windows
#[cfg(not(windows))] fn sep() {} // @def other
#[cfg(feature = "fast")] fn sum() {} // @def fast
#[cfg(not(feature = "fast"))] fn sum() {}
#[cfg(feature = "rare")] fn pick() {} // @def rare
#[cfg(not(feature = "rare"))] fn pick() {}
cfg_if! { if #[cfg(windows)] { use shapes::A as Sys; } else { use shapes::B as Sys; } }
#[cfg(windows)] #[path = "win.rs"] mod os;
#[cfg(unix)] #[path = "nix.rs"] mod os;
fn run(sys: Sys) {
    sep(); sum(); sys.go(); os::id(); // @calls other, fast, b, nix
    pick(); // @unresolved
    #[cfg(feature = "rare")] pick(); // @calls rare
}
#[cfg(windows)] fn there() {
    sep(); // @calls windows
    os::id(); // @unresolved
}`,
      {
        'Cargo.toml': `${PACKAGE}[features]\ndefault = ["all"]\nall = ["fast"]\nfast = []\nrare = []`,
        'src/win.rs': 'pub fn id() {}',
        'src/nix.rs': 'pub fn id() {} // @def nix',
      },
    ));
});

describe('receivers', () => {
  test('shadowing, patterns, loops and closures', () =>
    crate(`
enum Either { Left(A), Right { inner: B } }
fn go() {} // @def free
fn f(either: Either, pairs: Vec<(A, B)>, map: std::collections::HashMap<u8, B>, maybe: Option<Box<A>>) {
    let x = A;
    { let x = B; x.go(); } // @calls b
    x.go(); // @calls a
    go(); // @calls free
    let go = || ();
    go(); // @calls none
    match either {
        Either::Left(x) => x.go(), // @calls a
        Either::Right { inner, .. } => inner.go(), // @calls b
    }
    for (_, second) in &pairs { second.go() } // @calls b
    pairs.iter().map(|pair| pair.0.clone()).for_each(|first| first.go()); // @calls a
    map[&1].go(); // @calls b
    let Some(boxed) = maybe else { return };
    boxed.go(); // @calls a
    let mut later = Vec::new();
    later.push(B);
    later[0].go(); // @calls b
    other::make().go(); // @unresolved
}`));

  test('await, ?, guards and Deref', () =>
    crate(`
use std::sync::{Arc, Mutex};
struct Wrapper(B);
impl std::ops::Deref for Wrapper { type Target = B; fn deref(&self) -> &B { &self.0 } }
struct Request;
impl std::future::IntoFuture for Request { type Output = B; }
async fn load() -> std::io::Result<A> { todo!() } // @def load
pin_project! { struct Task { #[pin] inner: A, plain: B } }
async fn f(shared: Arc<Mutex<A>>, wrapper: Wrapper, task: std::pin::Pin<&mut Task>) {
    load().await?.go(); // @calls load, a
    shared.lock().unwrap().go(); // @calls a
    wrapper.go(); Request.await.go(); // @calls b
    let this = task.project();
    this.inner.as_mut().go(); // @calls a
}`));

  test('a field and a function of one name', () =>
    crate(`struct S { size: B }
impl S { fn size() -> A { A } } // @def size
fn f(s: S) {
    S::size().go(); // @calls size, a
    s.size.go(); // @calls b
}`));
});

describe('traits', () => {
  test('a known type runs its impl, and a bound or dyn names the trait', async () => {
    const graph = await crate(`
trait Draw {
    fn draw(&self); // @def draw
    fn twice(&self) {} // @def twice
}
impl Draw for A { fn draw(&self) {} } // @def drawA
impl Draw for (A, B) { fn draw(&self) { // @def pair
    self.1.go() // @calls b
} }
impl Draw for () { fn draw(&self) {} } // @def unit
impl<T: Draw> Draw for &T { fn draw(&self) {
    (**self).draw() // @calls draw
} }
fn f<T>(a: A, t: T, d: Box<dyn Draw>, i: impl Draw) where T: Draw {
    a.draw(); Draw::draw(&a); <A as Draw>::draw(&a); // @calls drawA
    a.twice(); // @calls twice
    t.draw(); d.draw(); i.draw(); // @calls draw
    (A, B).draw(); // @calls pair
    ().draw(); // @calls unit
    B.draw(); // @unresolved
}`);
    expect(pairs(graph, 'IMPLEMENTS')).toContain('app::shapes::A app::Draw');
    expect(pairs(graph, 'OVERRIDES')).toHaveLength(4);
  });

  test('an inherent method wins, outside the tree too', () =>
    crate(`
trait Bits { fn go(&self); fn to_bits(self) -> u32; }
impl Bits for A { fn go(&self) {} }
impl Bits for f32 { fn to_bits(self) -> u32 {
    f32::to_bits(self) // @calls none
} }
fn f(a: A, x: f32) { a.go(); x.to_bits(); } // @calls a`));

  test('an extension trait holds where its bound is met and it is in scope', () =>
    crate(
      `mod ext; mod blind;
use ext::StreamExt;
struct Ticks;
impl futures::Stream for Ticks {}
fn f(ticks: Ticks, any: impl futures::Stream, a: A) {
    ticks.first(); // @calls first
    any.first(); // @calls first
    a.first(); // @calls none
}`,
      {
        'src/ext.rs':
          'pub trait StreamExt { fn first(&self) {} } // @def first\nimpl<S: futures::Stream> StreamExt for S {}',
        'src/blind.rs': 'fn f(ticks: crate::Ticks) { ticks.first() } // @calls none',
      },
    ));

  test('impls that differ by type are told apart, or not bound', () =>
    crate(`
struct Holder<T>(T);
impl Holder<A> { fn show(&self) {} } // @def ofA
impl Holder<B> { fn show(&self) {} } // @def ofB
struct Id;
impl From<A> for Id { fn from(_: A) -> Id { Id } }
impl From<B> for Id { fn from(_: B) -> Id { Id } } // @def fromB
fn f(b: Holder<B>, unsure: Holder<_>) {
    b.show(); Id::from(B); // @calls ofB, fromB
    unsure.show(); // @unresolved
    Id::from(other::make()); // @unresolved
}`));
});

describe('macros', () => {
  test('calls in arguments', () =>
    crate(`
fn make() -> A { A } // @def make
fn f(b: B) {
    assert_eq!(make().go(), vec![b.clone()][0].go(), "{}", 1); // @calls make, a, b
    matches!(make(), x if x.go()); // @calls make, a
    stringify!(make()); // @calls none
    tokio::select! {
        _ = make() => {} // @calls make
    }
}`));

  test('the items that a macro of the file writes', async () => {
    const graph = await crate(`
fn verify() {} // @def verify
macro_rules! getters {
    ($($(#[$m:meta])+ $name:ident: $t:ty),* $(,)?) => { $(pub fn $name(&self) -> $t { todo!() })* };
}
macro_rules! case { ($name:ident, $body:expr) => { #[test] fn $name() { verify(); $body } }; }
struct S;
impl S { getters! {
    /// The first.
    first: Option<A>, // @def first
    /// The second.
    second: B, // @def second
} }
case!(works, S.second().go()); // @calls verify, second, b
fn f(s: S) { s.first().unwrap().go() } // @calls first, a`);
    expect(node(graph, 'app::works')).toMatchObject({ test_flag: true, line: 16, end_line: 16 });
    expect(node(graph, 'app::S::first').signature).toMatch(/^pub fn first\(&self\) -> Option ?< ?A ?>$/);
  });
});

test('what a node says, and its other edges', async () => {
  const { graph } = await linkFiles({
    'Cargo.toml': `${PACKAGE}[dependencies]\ntracing = "0.1"\nderives = { path = "derives" }`,
    'derives/Cargo.toml': '[package]\nname = "derives"',
    'derives/src/lib.rs': '#[proc_macro_derive(Table)]\npub fn table() {}',
    'src/lib.rs': `const LIMIT: u8 = 1;
#[derive(derives::Table)] struct Row;
/// Counts rows.
#[tracing::instrument]
pub(crate) fn count(row: &Row) -> u8 { LIMIT }
#[cfg(test)] mod tests;`,
    'src/tests.rs': 'fn helper() {}',
  });
  expect(node(graph, 'app::count')).toMatchObject({
    line: 4,
    signature: 'pub(crate) fn count(row: &Row) -> u8',
    doc_comment: 'Counts rows.',
    visibility: 'pub(crate)',
  });
  expect([node(graph, 'app::count').test_flag, node(graph, 'app::tests::helper').test_flag]).toEqual([false, true]);
  expect(pairs(graph, 'ANNOTATED_BY')).toEqual(['app::Row derives::table', 'app::count tracing::instrument']);
  expect(pairs(graph, 'USES_TYPE')).toEqual(['app::count app::Row']);
  expect(pairs(graph, 'REFERENCES')).toEqual(['app::count app::LIMIT']);
});

describe('what has no end', () => {
  test('cycles of imports, traits, aliases, Deref and macros', () =>
    crate(`
mod one { pub use super::two::*; pub use super::two::gone; }
mod two { pub use super::one::*; pub use super::one::gone; }
#[cfg(unix)] #[path = "lib.rs"] mod again;
trait P: Q {} trait Q: P {}
type X = Y; type Y = X;
struct Loop;
impl std::ops::Deref for Loop { type Target = Loop; }
macro_rules! grow { ($($t:tt)*) => { grow!($($t)* $($t)*); grow!($($t)*); } }
macro_rules! fork { () => { fork!(); fork!(); fork!(); } }
grow!(x); fork!();
fn f(p: impl P, x: X, l: Loop) {
    one::gone(); one::lost(); p.go(); x.go(); l.go(); // @calls none
    A.go(); // @calls a
}`));

  test.each([
    ['a chain', `S${'.me()'.repeat(3000)}`, 3000],
    ['arguments', `${'id('.repeat(3000)}S${')'.repeat(3000)}`, 3000],
    ['blocks', `${'{ '.repeat(3000)}id(S)${' }'.repeat(3000)}`, 1],
    ['macros', `id(${'vec!['.repeat(300)}${']'.repeat(300)})`, 1],
  ])('%s thousands deep', async (_, body, count) => {
    const text = `struct S; impl S { fn me(self) -> S { S } } fn id(s: S) -> S { s } fn f() { ${body}; }`;
    const calls = callsOf((await linkFiles({ 'lib.rs': text })).graph);
    expect(calls).toHaveLength(count);
    const ends = calls.map(({ target, properties }) => properties._reason ?? target);
    expect([...new Set(ends)].filter((end) => end !== 'nested too deeply')).toEqual(['lib.rs:1']);
  });
});

test('the form of a receiver chooses between an inherent method and a trait’s', () =>
  check({
    'src/main.rs': `
      trait Drain {
        fn close(self);
        fn peek(&self);
        fn fill(&mut self);
        fn spill(self) where Self: Sized {} // @def spill
      }
      trait Walk { fn walk(self); }
      struct Tank;
      struct Yard { own: Tank, lent: &'static Tank }
      fn made() -> Tank { loop {} }
      impl Tank {
        fn close(&self) {} // @def ownClose
        fn peek(&mut self) {} // @def ownPeek
        fn fill(&mut self) {} // @def ownFill
        fn spill(&self) {} // @def ownSpill
        fn by_ref(&self) {
          self.close(); // @calls ownClose
        }
        fn by_value(self) {
          self.close(); // @calls close
        }
      }
      impl Drain for Tank {
        fn close(self) {} // @def close
        fn peek(&self) {} // @def peek
        fn fill(&mut self) {}
      }
      impl Walk for Tank { fn walk(self) {} } // @def walk
      impl Walk for &Tank { fn walk(self) {} } // @def walkRef
      impl Walk for &mut Tank { fn walk(self) {} } // @def walkMut
      fn f(mut a: Tank, r: &Tank, m: &mut Tank, boxed: Box<Tank>, yard: Yard, all: Vec<Tank>) {
        a.peek(); // @calls peek
        m.peek(); // @calls ownPeek
        a.fill(); // @calls ownFill
        (&a).close(); // @calls ownClose
        (&mut a).walk(); // @calls walkMut
        r.close(); // @calls ownClose
        r.walk(); // @calls walkRef
        r.spill(); // @calls ownSpill
        a.spill(); // @calls spill
        (*r).walk(); // @calls walk
        boxed.close(); // @calls close
        yard.own.close(); // @calls close
        yard.lent.close(); // @calls ownClose
        let lent = &yard.own;
        let again = lent;
        again.close(); // @calls ownClose
        let new = made();
        new.close(); // @calls close
        Tank::close(r); // @calls ownClose
        for each in all {
          each.close(); // @calls none @unresolved
          each.fill(); // @calls ownFill
        }
      }`,
  }));

test("a test module sees its parent's imports past an outside glob, and parameters with several attributes", async () => {
  const files = {
    'src/lib.rs': `
      use time::Date;
      struct Tank;
      impl Tank { fn fill(&self) {} } // @def fill
      use std::path::Path;
      mod tests {
        use rstest::*;
        use super::*;
        fn fills(
          #[future(awt)]
          #[from(empty)]
          tank: Tank,
          #[from(pair)]
          #[with(40u16, [8u16])]
          (other, _): (Tank, u8),
        ) {
          tank.fill(); // @calls fill
          other.fill(); // @calls fill
          Path::new("a"); // @external std::path::Path::new
          Date::today(); // @external time::Date::today
        }
      }`,
  };
  await check(files);
  expect((await linkFiles(files)).parsed[0].facts.partial).toBeUndefined();
});
