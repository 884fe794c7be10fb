// Actix Web's extractors, which wrap a handler's own types.
pub mod web {
  #[complete] #[derive(Clone)] pub struct Data<T>; impl<T> Deref for Data<T> { type Target = T; }
  impl<T> Data<T> { fn new(t: T) -> Self; fn get_ref(self) -> T; fn as_ref(self) -> T; fn into_inner(self) -> std::sync::Arc<T>; }
  #[complete] pub struct Json<T>(T); impl<T> Deref for Json<T> { type Target = T; } impl<T> Json<T> { fn into_inner(self) -> T; }
  #[complete] pub struct Form<T>(T); impl<T> Deref for Form<T> { type Target = T; } impl<T> Form<T> { fn into_inner(self) -> T; }
  #[complete] pub struct Query<T>(T); impl<T> Deref for Query<T> { type Target = T; } impl<T> Query<T> { fn into_inner(self) -> T; }
  #[complete] pub struct Path<T>; impl<T> Deref for Path<T> { type Target = T; } impl<T> Path<T> { fn into_inner(self) -> T; } }
