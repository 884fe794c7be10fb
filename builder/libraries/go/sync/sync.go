package sync
type Locker interface { Lock(); Unlock() }
type Mutex struct{}
func (*Mutex) Lock(); func (*Mutex) Unlock(); func (*Mutex) TryLock()
type RWMutex struct{}
func (*RWMutex) Lock(); func (*RWMutex) Unlock(); func (*RWMutex) TryLock(); func (*RWMutex) RLock(); func (*RWMutex) RUnlock(); func (*RWMutex) TryRLock()
func (*RWMutex) RLocker()
type WaitGroup struct{}
func (*WaitGroup) Add(); func (*WaitGroup) Done(); func (*WaitGroup) Go(); func (*WaitGroup) Wait()
type Once struct{}
func (*Once) Do()
func OnceValue[T any](f func() T) func() T
func OnceValues[A, B any](f func() (A, B)) func() (A, B)
