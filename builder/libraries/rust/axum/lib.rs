// Axum's extractors, which wrap a handler's own types.
#[complete] pub struct Json<T>(T); impl<T> Deref for Json<T> { type Target = T; }
#[complete] pub struct Form<T>(T); impl<T> Deref for Form<T> { type Target = T; }
#[complete] pub struct Extension<T>(T); impl<T> Deref for Extension<T> { type Target = T; }
pub mod extract { pub use crate::{Extension, Form, Json};
  #[complete] pub struct State<T>(T); impl<T> Deref for State<T> { type Target = T; }
  #[complete] pub struct Path<T>(T); impl<T> Deref for Path<T> { type Target = T; }
  #[complete] pub struct Query<T>(T); impl<T> Deref for Query<T> { type Target = T; } }
