#[complete] pub struct MutexGuard<T>; impl<T> Deref for MutexGuard<T> { type Target = T; }
#[complete] pub struct RwLockReadGuard<T>; impl<T> Deref for RwLockReadGuard<T> { type Target = T; }
#[complete] pub struct RwLockWriteGuard<T>; impl<T> Deref for RwLockWriteGuard<T> { type Target = T; }
pub struct Mutex<T>; impl<T> Mutex<T> { fn new(t: T) -> Self; fn lock(self) -> MutexGuard<T>; fn try_lock(self) -> Option<MutexGuard<T>>; }
pub struct RwLock<T>; impl<T> RwLock<T> { fn new(t: T) -> Self; fn read(self) -> RwLockReadGuard<T>; fn write(self) -> RwLockWriteGuard<T>; }
