// Rocket's guards, which wrap a handler's own types.
#[complete] pub struct State<T>; impl<T> Deref for State<T> { type Target = T; } impl<T> State<T> { fn inner(self) -> T; }
pub mod serde { pub mod json {
  #[complete] pub struct Json<T>(T); impl<T> Deref for Json<T> { type Target = T; } impl<T> Json<T> { fn into_inner(self) -> T; } } }
pub mod form {
  #[complete] pub struct Form<T>; impl<T> Deref for Form<T> { type Target = T; } impl<T> Form<T> { fn into_inner(self) -> T; } }
pub mod outcome { pub enum Outcome<S, E, F> { Success(S), Error(E), Forward(F) }
  impl<S, E, F> Outcome<S, E, F> { fn succeeded(self) -> Option<S>; fn unwrap(self) -> S; fn expect(self) -> S; } }
pub mod request { pub type Outcome<S, E> = crate::outcome::Outcome<S, _, _>; }
