// Tokio's locks, cells and channels.
pub mod sync {
  #[complete] pub struct MutexGuard<T>; impl<T> Deref for MutexGuard<T> { type Target = T; }
  #[complete] pub struct RwLockReadGuard<T>; impl<T> Deref for RwLockReadGuard<T> { type Target = T; }
  #[complete] pub struct RwLockWriteGuard<T>; impl<T> Deref for RwLockWriteGuard<T> { type Target = T; }
  pub struct Mutex<T>; impl<T> Mutex<T> { fn new(t: T) -> Self; async fn lock(self) -> MutexGuard<T>; fn blocking_lock(self) -> MutexGuard<T>;
    fn try_lock(self) -> Result<MutexGuard<T>, _>; fn into_inner(self) -> T; fn get_mut(self) -> T; }
  pub struct RwLock<T>; impl<T> RwLock<T> { fn new(t: T) -> Self; async fn read(self) -> RwLockReadGuard<T>; async fn write(self) -> RwLockWriteGuard<T>; }
  pub struct OnceCell<T>; impl<T> OnceCell<T> { fn get(self) -> Option<T>; async fn get_or_init(self) -> T; async fn get_or_try_init(self) -> Result<T, _>; }
  pub mod mpsc {
    pub struct Receiver<T>; impl<T> Receiver<T> { async fn recv(self) -> Option<T>; fn try_recv(self) -> Result<T, _>; }
    pub struct UnboundedReceiver<T>; impl<T> UnboundedReceiver<T> { async fn recv(self) -> Option<T>; fn try_recv(self) -> Result<T, _>; } } }
