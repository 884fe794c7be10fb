pub mod sync {
  #[complete] pub struct Lazy<T>; impl<T> Deref for Lazy<T> { type Target = T; } impl<T> Lazy<T> { fn new() -> Self; fn force(); fn get(); }
  pub struct OnceCell<T>; impl<T> OnceCell<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; fn get_or_try_init(self) -> Result<T, _>; } }
