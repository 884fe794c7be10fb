import { describe, expect, it } from 'vitest';
import { check, unexplained } from '../support/link.ts';

const crate = (text) => ({ 'Cargo.toml': '[package]\nname = "shop"\nedition = "2021"\n', 'src/lib.rs': text });

describe('uses in Rust', () => {
  it('binds the fields of literals, patterns and assignments', () =>
    check(
      crate(`struct Cart { // @def Cart
  total: u32, // @def total
  items: Vec<u32>, // @def items
}
enum Event {
  Paid { // @def Paid
    total: u32, // @def paid
  },
}
impl Cart {
  fn new(total: u32) -> Self {
    Self { total, items: vec![] } // @writes total, items
  }
  fn on(&mut self, event: Event) {
    self.total += 1; // @writes total @reads none
    self.items[0] = self.total; // @reads items, total @writes none
    (self.total, _) = (1, 2); // @writes total
    let Cart { total, items: all } = self; // @reads total, items @types Cart
    let Event::Paid { total } = event; // @reads Paid, paid
    let _ = Event::Paid { total }; // @writes paid @reads Paid
  }
}`),
    ));

  it('finds constants and types in every position', () =>
    check(
      crate(`const MAX: usize = 1; // @def MAX
struct Ring<const N: usize>([u8; N]); // @def Ring
struct Row { // @def Row
  id: u32, // @def id
}
enum Kind { // @def Kind
  Big, // @def Big
}
use Kind::Big; // @types Kind
fn make<T>() {}
#[case::big(Kind::Big, MAX)] // @reads Big, MAX
fn f(row: Row, kind: Kind) {
  let _: [u8; MAX]; // @reads MAX
  let _: Ring<MAX>; // @reads MAX @types Ring
  let _ = make::<Row>; // @types Row
  if let Big = kind {} // @reads Big
  println!("{MAX:>4}"); // @reads MAX
  println!("{{MAX}} {}", "{MAX}"); // @reads none
  println!("{MAX}", MAX = 1); // @reads none
  json!({ "id": row.id, "max": MAX, "kind": Kind::Big }); // @reads id, MAX, Big
}`),
    ));

  it("follows the tree's types through web frameworks and locks", () =>
    check(
      crate(`use axum::extract::{Json, State};
use rocket::form::Form;
struct Row {
  id: u32, // @def id
}
struct App { row: tokio::sync::Mutex<Row>, other: parking_lot::RwLock<Row> } // @def App
static ROW: once_cell::sync::Lazy<Row> = make(); // @def ROW
async fn f(State(app): State<App>, Json(row): Json<Row>, form: Form<Row>, data: actix_web::web::Data<Row>) {
  row.id; // @reads id
  form.into_inner().id; // @reads id
  data.id; // @reads id
  app.row.lock().await.id = 1; // @writes id
  app.other.write().id = 1; // @writes id
  serde_json::from_str::<Row>("")?.id; // @reads id
  let _ = ROW.id + 1; // @reads id, ROW
}`),
    ));

  it("declares a Diesel table's columns, which are not the model's fields", () =>
    check(
      crate(`diesel::table! {
  users (id) { // @def users
    id -> Integer, // @def column
    #[max_length = 80]
    name -> Nullable<Text>, // @def name
  }
}
struct User {
  id: i32, // @def field
}
fn f(conn: Conn) {
  let query = users::table.filter(users::id.eq(1)); // @reads users, column @external diesel::QueryDsl::filter
  query.first::<User>(conn)?.id; // @reads field
}
fn g() {
  use crate::users::dsl::*;
  users.select(name); // @reads users, name
}`),
    ));

  it("takes a standard macro for the library's, though a function has its name", async () => {
    const { edges } = await check(crate('fn format() {}\nfn f() { format!("a"); } // @reads none'));
    expect(edges.filter(({ type }) => type === 'REFERENCES').map(({ dst }) => dst)).toEqual(['std::format']);
  });

  it("explains locals, but not one that a macro may take for a field's name", async () => {
    const files = crate(`struct Box { size: u32 }
fn f(size: u32, other: Box) {
  let (size, _) = (size, |size| size);
  println!("{size} {}", size);
  field_of!(other, size);
  outside::Config { size };
  std::size::Unit::new();
}`);
    expect(await unexplained(files, 'size')).toEqual(['src/lib.rs:5', 'src/lib.rs:6']);
  });
});
