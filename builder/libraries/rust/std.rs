// The standard library's containers, wrappers and traits, as far as they carry a type from one call to the next. A trait
// lists all its methods, and so does a type marked #[complete]: on those, a name that is not here goes on through Deref.
pub mod iter {
  pub trait IntoIterator { type Item; fn into_iter(self) -> impl Iterator<Item = Self::Item>; }
  pub trait Iterator: IntoIterator<Item = Self::Item> { type Item;
    fn next(self) -> Option<Self::Item>; fn last(self) -> Option<Self::Item>; fn nth(self) -> Option<Self::Item>; fn min(self) -> Option<Self::Item>;
    fn max(self) -> Option<Self::Item>; fn next_back(self) -> Option<Self::Item>; fn nth_back(self) -> Option<Self::Item>;
    fn rev(self) -> impl Iterator<Item = Self::Item>; fn skip(self) -> impl Iterator<Item = Self::Item>; fn take(self) -> impl Iterator<Item = Self::Item>;
    fn step_by(self) -> impl Iterator<Item = Self::Item>; fn chain(self) -> impl Iterator<Item = Self::Item>;
    fn cloned(self) -> impl Iterator<Item = Self::Item>; fn copied(self) -> impl Iterator<Item = Self::Item>; fn fuse(self) -> impl Iterator<Item = Self::Item>;
    fn cycle(self) -> impl Iterator<Item = Self::Item>; fn by_ref(self) -> impl Iterator<Item = Self::Item>;
    fn filter(self, f: impl Fn(Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn skip_while(self, f: impl Fn(Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn take_while(self, f: impl Fn(Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn inspect(self, f: impl Fn(Self::Item)) -> impl Iterator<Item = Self::Item>;
    fn find(self, f: impl Fn(Self::Item)) -> Option<Self::Item>; fn rfind(self, f: impl Fn(Self::Item)) -> Option<Self::Item>;
    fn min_by_key(self, f: impl Fn(Self::Item)) -> Option<Self::Item>; fn max_by_key(self, f: impl Fn(Self::Item)) -> Option<Self::Item>;
    fn min_by(self, f: impl Fn(Self::Item, Self::Item)) -> Option<Self::Item>; fn max_by(self, f: impl Fn(Self::Item, Self::Item)) -> Option<Self::Item>;
    fn reduce(self, f: impl Fn(Self::Item, Self::Item)) -> Option<Self::Item>;
    fn any(self, f: impl Fn(Self::Item)); fn all(self, f: impl Fn(Self::Item)); fn for_each(self, f: impl Fn(Self::Item));
    fn try_for_each(self, f: impl Fn(Self::Item)); fn position(self, f: impl Fn(Self::Item)); fn rposition(self, f: impl Fn(Self::Item));
    fn partition(self, f: impl Fn(Self::Item)); fn filter_map<U>(self, f: impl Fn(Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn map_while<U>(self, f: impl Fn(Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn map<U>(self, f: impl Fn(Self::Item) -> U) -> impl Iterator<Item = U>; fn find_map<U>(self, f: impl Fn(Self::Item) -> Option<U>) -> Option<U>;
    fn flat_map<U>(self, f: impl Fn(Self::Item) -> impl IntoIterator<Item = U>) -> impl Iterator<Item = U>;
    fn enumerate(self) -> impl Iterator<Item = (usize, Self::Item)>;
    fn zip<U>(self, other: impl IntoIterator<Item = U>) -> impl Iterator<Item = (Self::Item, U)>;
    fn fold<B>(self, first: B, f: impl Fn(B, Self::Item)) -> B; fn try_fold<B>(self, first: B, f: impl Fn(B, Self::Item));
    fn peekable(self) -> Peekable<Self::Item>; fn collect<B>(self) -> B; fn flatten(self) -> impl Iterator<Item = _>;
    fn count(self); fn sum(self); fn product(self); fn size_hint(self); fn unzip(self); fn scan(self); }
  pub trait DoubleEndedIterator: Iterator<Item = Self::Item> { type Item; fn next_back(self) -> Option<Self::Item>; }
  pub trait ExactSizeIterator: Iterator<Item = Self::Item> { type Item; fn len(self) -> usize; }
  pub trait Extend<A> { fn extend(self); } pub trait FromIterator<A> { fn from_iter() -> Self; }
  pub struct Peekable<T>; impl<T> Iterator for Peekable<T> { type Item = T; }
  impl<T> Peekable<T> { fn peek(self) -> Option<T>; fn peek_mut(self) -> Option<T>; }
  fn once<T>(t: T) -> impl Iterator<Item = T>; fn repeat<T>(t: T) -> impl Iterator<Item = T>; }
pub mod option { #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub enum Option<T> { Some(T), None }
  impl<T> IntoIterator for Option<T> { type Item = T; }
  impl<T> Option<T> { fn unwrap(self) -> T; fn expect(self) -> T; fn unwrap_or_default(self) -> T; fn unwrap_or_else(self) -> T; fn get_or_insert(self) -> T;
  fn get_or_insert_with(self) -> T; fn insert(self) -> T; fn unwrap_or(self, t: T) -> T;
    fn as_ref(self) -> Self; fn as_mut(self) -> Self; fn as_deref(self) -> Self; fn as_deref_mut(self) -> Self; fn take(self) -> Self; fn replace(self) -> Self;
    fn cloned(self) -> Self; fn copied(self) -> Self; fn or(self) -> Self; fn or_else(self) -> Self; fn xor(self) -> Self; fn is_some(self) -> bool;
    fn is_none(self) -> bool; fn filter(self, f: impl Fn(T)) -> Self; fn inspect(self, f: impl Fn(T)) -> Self; fn is_some_and(self, f: impl Fn(T)) -> bool;
    fn is_none_or(self, f: impl Fn(T)) -> bool; fn map<U>(self, f: impl Fn(T) -> U) -> Option<U>; fn and_then<U>(self, f: impl Fn(T) -> Option<U>) -> Option<U>;
    fn map_or<U>(self, other: _, f: impl Fn(T) -> U) -> U; fn map_or_else<U>(self, other: _, f: impl Fn(T) -> U) -> U; fn iter(self) -> impl Iterator<Item = T>;
    fn iter_mut(self) -> impl Iterator<Item = T>; fn ok_or<E>(self, e: E) -> Result<T, E>; fn ok_or_else<E>(self, f: impl Fn() -> E) -> Result<T, E>; } }
pub mod result { #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub enum Result<T, E> { Ok(T), Err(E) }
  impl<T, E> IntoIterator for Result<T, E> { type Item = T; }
  impl<T, E> Result<T, E> { fn unwrap(self) -> T; fn expect(self) -> T; fn unwrap_or(self) -> T; fn unwrap_or_default(self) -> T; fn unwrap_err(self) -> E;
  fn expect_err(self) -> E;
    fn as_ref(self) -> Self; fn as_mut(self) -> Self; fn cloned(self) -> Self; fn copied(self) -> Self; fn is_ok(self) -> bool; fn is_err(self) -> bool;
    fn ok(self) -> Option<T>; fn err(self) -> Option<E>;
    fn unwrap_or_else(self, f: impl Fn(E)) -> T; fn or_else(self, f: impl Fn(E)) -> Result<T, _>; fn is_ok_and(self, f: impl Fn(T)) -> bool;
    fn map<U>(self, f: impl Fn(T) -> U) -> Result<U, E>; fn map_err<F>(self, f: impl Fn(E) -> F) -> Result<T, F>;
    fn map_or<U>(self, other: _, f: impl Fn(T) -> U) -> U; fn and_then<U>(self, f: impl Fn(T) -> Result<U, E>) -> Result<U, E>; } }
pub mod boxed { #[complete] #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct Box<T>; impl<T> Deref for Box<T> { type Target = T; }
  impl<T> Display for Box<T> {} impl<T> Box<T> { fn new(t: T) -> Self; fn from(t: T) -> Self; fn pin(t: T) -> Pin<Self>;
  fn as_ref(self) -> T; fn as_mut(self) -> T; fn borrow(self) -> T; fn downcast(); fn downgrade(); fn ptr_eq(); fn strong_count(); fn try_unwrap();
  fn get_mut(); fn make_mut(); fn into_raw(); fn from_raw(); fn leak(); fn into_pin(); } }
  pub mod rc { #[complete] #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct Rc<T>; impl<T> Deref for Rc<T> { type Target = T; }
  impl<T> Display for Rc<T> {} impl<T> Rc<T> { fn new(t: T) -> Self; fn from(t: T) -> Self; fn pin(t: T) -> Pin<Self>;
  fn as_ref(self) -> T; fn as_mut(self) -> T; fn borrow(self) -> T; fn downcast(); fn downgrade(); fn ptr_eq(); fn strong_count(); fn try_unwrap();
  fn get_mut(); fn make_mut(); fn into_raw(); fn from_raw(); fn leak(); fn into_pin(); } pub struct Weak<T>;
  impl<T> Weak<T> { fn upgrade(self) -> Option<Rc<T>>; } }
pub mod pin { #[complete] pub struct Pin<T>; impl<T> Deref for Pin<T> { type Target = T; } impl<T> Pin<T> { fn new(t: T) -> Self;
  fn new_unchecked(t: T) -> Self; fn as_mut(self) -> Self; fn as_ref(self) -> Self; fn get_mut(self) -> T; fn get_ref(self) -> T;
  fn get_unchecked_mut(self) -> T; fn set(self); } }
pub mod borrow { #[complete] #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub enum Cow<T> { Borrowed(T), Owned(T) }
  impl<T> Deref for Cow<T> { type Target = T; } impl<T> Cow<T> { fn into_owned(self) -> T; fn to_mut(self) -> T; fn as_ref(self) -> T; fn from() -> Self; }
  pub trait Borrow<T> { fn borrow(self) -> T; } pub trait ToOwned { fn to_owned(self) -> Self; } impl<T> ToOwned for T {} }
pub mod cell { #[complete] pub struct Ref<T>; impl<T> Deref for Ref<T> { type Target = T; } #[complete] pub struct RefMut<T>;
  impl<T> Deref for RefMut<T> { type Target = T; } #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct Cell<T>;
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct RefCell<T>; pub struct OnceCell<T>;
  pub struct UnsafeCell<T>; impl<T> UnsafeCell<T> { fn new(t: T) -> Self; fn get(self) -> crate::primitive::pointer<T>; fn get_mut(self) -> T;
  fn into_inner(self) -> T; }
  impl<T> Cell<T> { fn new(t: T) -> Self; fn set(self); fn get(self) -> T; fn take(self) -> T; fn replace(self) -> T; fn into_inner(self) -> T;
  fn get_mut(self) -> T; }
  impl<T> RefCell<T> { fn new(t: T) -> Self; fn borrow(self) -> Ref<T>; fn borrow_mut(self) -> RefMut<T>; fn take(self) -> T; fn replace(self) -> T;
  fn into_inner(self) -> T; fn get_mut(self) -> T; }
  impl<T> OnceCell<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; } }
pub mod sync { #[complete] #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct Arc<T>; impl<T> Deref for Arc<T> { type Target = T; }
  impl<T> Display for Arc<T> {} impl<T> Arc<T> { fn new(t: T) -> Self; fn from(t: T) -> Self; fn pin(t: T) -> Pin<Self>;
  fn as_ref(self) -> T; fn as_mut(self) -> T; fn borrow(self) -> T; fn downcast(); fn downgrade(); fn ptr_eq(); fn strong_count(); fn try_unwrap();
  fn get_mut(); fn make_mut(); fn into_raw(); fn from_raw(); fn leak(); fn into_pin(); } pub struct Weak<T>;
  impl<T> Weak<T> { fn upgrade(self) -> Option<Arc<T>>; } #[complete] pub struct MutexGuard<T>; impl<T> Deref for MutexGuard<T> { type Target = T; }
  #[complete] pub struct RwLockReadGuard<T>; impl<T> Deref for RwLockReadGuard<T> { type Target = T; } #[complete] pub struct RwLockWriteGuard<T>;
  impl<T> Deref for RwLockWriteGuard<T> { type Target = T; } #[complete] pub struct LazyLock<T>; impl<T> Deref for LazyLock<T> { type Target = T; }
  pub struct Mutex<T>; pub struct RwLock<T>; pub struct OnceLock<T>; impl<T> OnceLock<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; }
  impl<T> LazyLock<T> { fn new() -> Self; }
  impl<T> Mutex<T> { fn new(t: T) -> Self; fn lock(self) -> Result<MutexGuard<T>, _>; fn try_lock(self) -> Result<MutexGuard<T>, _>;
  fn into_inner(self) -> Result<T, _>; fn get_mut(self) -> Result<T, _>; }
  impl<T> RwLock<T> { fn new(t: T) -> Self; fn read(self) -> Result<RwLockReadGuard<T>, _>; fn write(self) -> Result<RwLockWriteGuard<T>, _>; } }
pub mod ptr { pub struct NonNull<T>; impl<T> NonNull<T> { fn as_ref(self) -> T; fn as_mut(self) -> T; fn as_ptr(self) -> crate::primitive::pointer<T>;
  fn from(t: T) -> Self; fn cast<U>(self) -> NonNull<U>; } }
pub mod mem { #[complete] pub struct ManuallyDrop<T>; impl<T> Deref for ManuallyDrop<T> { type Target = T; } impl<T> ManuallyDrop<T> { fn new(t: T) -> Self; }
  fn take<T>(t: T) -> T; fn replace<T>(t: T) -> T; fn drop(); fn size_of() -> usize; }
pub mod vec { #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct Vec<T>;
  impl<T> IntoIterator for Vec<T> { type Item = T; }
  impl<T> Vec<T> { fn new() -> Self; fn with_capacity() -> Self; fn len(self) -> usize; fn is_empty(self); fn clear(self); fn extend(self); fn contains(self);
  fn iter(self) -> impl Iterator<Item = T>; fn iter_mut(self) -> impl Iterator<Item = T>; fn drain(self) -> impl Iterator<Item = T>;
  fn retain(self, f: impl Fn(T)); fn pop(self) -> Option<T>; fn remove(self) -> T; fn swap_remove(self) -> T; fn split_off(self) -> Self;
  fn as_slice(self) -> Self; fn as_mut_slice(self) -> Self;
  fn push(self); fn insert(self); fn truncate(self); fn append(self); fn reserve(self); fn dedup(self); fn extend_from_slice(self); fn resize(self); }
  impl<T> Deref for Vec<T> { type Target = [T]; } impl<T> Index for Vec<T> { type Output = T; }
  pub struct IntoIter<T>; impl<T> Iterator for IntoIter<T> { type Item = T; } }
pub mod slice { pub struct Iter<T>; impl<T> Iterator for Iter<T> { type Item = T; } pub struct IterMut<T>; impl<T> Iterator for IterMut<T> { type Item = T; } }
pub mod collections { #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct HashMap<K, V>;
  impl<K, V> Index for HashMap<K, V> { type Output = V; }
  impl<K, V> IntoIterator for HashMap<K, V> { type Item = (K, V); }
  impl<K, V> HashMap<K, V> { fn new() -> Self; fn with_capacity() -> Self; fn len(self); fn is_empty(self); fn clear(self); fn extend(self);
  fn contains_key(self);
  fn get(self) -> Option<V>; fn get_mut(self) -> Option<V>; fn remove(self) -> Option<V>; fn insert(self) -> Option<V>; fn entry(self) -> Entry<K, V>;
  fn retain(self, f: impl Fn(K, V));
  fn iter(self) -> impl Iterator<Item = (K, V)>; fn iter_mut(self) -> impl Iterator<Item = (K, V)>; fn drain(self) -> impl Iterator<Item = (K, V)>;
  fn range(self) -> impl Iterator<Item = (K, V)>; fn keys(self) -> impl Iterator<Item = K>; fn into_keys(self) -> impl Iterator<Item = K>;
  fn values(self) -> impl Iterator<Item = V>; fn values_mut(self) -> impl Iterator<Item = V>; fn into_values(self) -> impl Iterator<Item = V>; }
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct BTreeMap<K, V>; impl<K, V> Index for BTreeMap<K, V> { type Output = V; }
  impl<K, V> IntoIterator for BTreeMap<K, V> { type Item = (K, V); }
  impl<K, V> BTreeMap<K, V> { fn new() -> Self; fn with_capacity() -> Self; fn len(self); fn is_empty(self); fn clear(self); fn extend(self);
  fn contains_key(self);
  fn get(self) -> Option<V>; fn get_mut(self) -> Option<V>; fn remove(self) -> Option<V>; fn insert(self) -> Option<V>; fn entry(self) -> Entry<K, V>;
  fn retain(self, f: impl Fn(K, V));
  fn iter(self) -> impl Iterator<Item = (K, V)>; fn iter_mut(self) -> impl Iterator<Item = (K, V)>; fn drain(self) -> impl Iterator<Item = (K, V)>;
  fn range(self) -> impl Iterator<Item = (K, V)>; fn keys(self) -> impl Iterator<Item = K>; fn into_keys(self) -> impl Iterator<Item = K>;
  fn values(self) -> impl Iterator<Item = V>; fn values_mut(self) -> impl Iterator<Item = V>; fn into_values(self) -> impl Iterator<Item = V>; }
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct HashSet<T>;
  impl<T> IntoIterator for HashSet<T> { type Item = T; }
  impl<T> HashSet<T> { fn new() -> Self; fn with_capacity() -> Self; fn len(self) -> usize; fn is_empty(self); fn clear(self); fn extend(self);
  fn contains(self); fn iter(self) -> impl Iterator<Item = T>; fn iter_mut(self) -> impl Iterator<Item = T>; fn drain(self) -> impl Iterator<Item = T>;
  fn retain(self, f: impl Fn(T)); fn insert(self); fn remove(self); } #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct BTreeSet<T>;
  impl<T> IntoIterator for BTreeSet<T> { type Item = T; }
  impl<T> BTreeSet<T> { fn new() -> Self; fn with_capacity() -> Self; fn len(self) -> usize; fn is_empty(self); fn clear(self); fn extend(self);
  fn contains(self); fn iter(self) -> impl Iterator<Item = T>; fn iter_mut(self) -> impl Iterator<Item = T>; fn drain(self) -> impl Iterator<Item = T>;
  fn retain(self, f: impl Fn(T)); fn insert(self); fn remove(self); }
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct VecDeque<T>;
  impl<T> IntoIterator for VecDeque<T> { type Item = T; }
  impl<T> VecDeque<T> { fn new() -> Self; fn with_capacity() -> Self; fn len(self) -> usize; fn is_empty(self); fn clear(self); fn extend(self);
  fn contains(self); fn iter(self) -> impl Iterator<Item = T>; fn iter_mut(self) -> impl Iterator<Item = T>; fn drain(self) -> impl Iterator<Item = T>;
  fn retain(self, f: impl Fn(T)); fn pop_front(self) -> Option<T>; fn pop_back(self) -> Option<T>; fn front(self) -> Option<T>; fn back(self) -> Option<T>;
  fn front_mut(self) -> Option<T>; fn back_mut(self) -> Option<T>; fn get(self) -> Option<T>; } impl<T> Index for VecDeque<T> { type Output = T; }
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct BinaryHeap<T>;
  impl<T> IntoIterator for BinaryHeap<T> { type Item = T; }
  impl<T> BinaryHeap<T> { fn new() -> Self; fn with_capacity() -> Self; fn len(self) -> usize; fn is_empty(self); fn clear(self); fn extend(self);
  fn contains(self); fn iter(self) -> impl Iterator<Item = T>; fn iter_mut(self) -> impl Iterator<Item = T>; fn drain(self) -> impl Iterator<Item = T>;
  fn retain(self, f: impl Fn(T)); fn pop(self) -> Option<T>; fn peek(self) -> Option<T>; }
  pub mod hash_map { pub use super::HashMap; pub enum Entry<K, V> {}
    impl<K, V> Entry<K, V> { fn or_insert(self) -> V; fn or_insert_with(self) -> V; fn or_default(self) -> V; fn and_modify(self, f: impl Fn(V)) -> Self; } } }
pub mod string { #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct String; impl Deref for String { type Target = str; }
  impl Display for String {}
  impl String { fn new() -> Self; fn from() -> Self; fn with_capacity() -> Self; fn as_str(self) -> str; fn push(self); fn push_str(self); fn pop(self);
  fn clear(self); fn len(self); fn is_empty(self); }
  pub trait ToString { fn to_string(self) -> String; } impl<T> ToString for T {} }
pub mod primitive { #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#u8; impl Display for r#u8 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#u16; impl Display for r#u16 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#u32; impl Display for r#u32 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#u64; impl Display for r#u64 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#u128; impl Display for r#u128 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#usize; impl Display for r#usize {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#i8; impl Display for r#i8 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#i16; impl Display for r#i16 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#i32; impl Display for r#i32 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#i64; impl Display for r#i64 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#i128; impl Display for r#i128 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#isize; impl Display for r#isize {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#f32; impl Display for r#f32 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#f64; impl Display for r#f64 {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#bool; impl Display for r#bool {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#char; impl Display for r#char {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#str; impl Display for r#str {}
  #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct r#tuple; impl Display for r#tuple {}
  pub struct pointer<T>; #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct slice<T>; impl<T> Index for [T] { type Output = T; }
  impl<T> IntoIterator for [T] { type Item = T; }
  impl bool { fn then<T>(self, f: impl Fn() -> T) -> Option<T>; fn then_some<T>(self, t: T) -> Option<T>; }
  impl<T> [T] { fn len(self) -> usize; fn is_empty(self); fn contains(self); fn sort(self); fn sort_unstable(self); fn reverse(self); fn swap(self);
  fn join(self); fn concat(self); fn starts_with(self); fn ends_with(self); fn to_vec(self) -> Vec<T>;
    fn get(self) -> Option<T>; fn get_mut(self) -> Option<T>; fn first(self) -> Option<T>; fn first_mut(self) -> Option<T>; fn last(self) -> Option<T>;
    fn last_mut(self) -> Option<T>; fn iter(self) -> impl Iterator<Item = T>; fn iter_mut(self) -> impl Iterator<Item = T>;
    fn binary_search_by_key(self, key: _, f: impl Fn(T)); fn split_at_mut(self) -> (Self, Self); fn as_ptr(self) -> pointer<T>;
    fn as_mut_ptr(self) -> pointer<T>;
    fn windows(self) -> impl Iterator<Item = Self>; fn chunks(self) -> impl Iterator<Item = Self>; fn chunks_exact(self) -> impl Iterator<Item = Self>;
    fn split_first(self) -> Option<(T, Self)>; fn split_last(self) -> Option<(T, Self)>; fn split_at(self) -> (Self, Self);
    fn sort_by(self, f: impl Fn(T, T)); fn sort_unstable_by(self, f: impl Fn(T, T)); fn sort_by_key(self, f: impl Fn(T));
    fn sort_unstable_by_key(self, f: impl Fn(T)); fn binary_search_by(self, f: impl Fn(T)); fn partition_point(self, f: impl Fn(T)); }
  impl str { fn len(self) -> usize; fn is_empty(self); fn contains(self); fn starts_with(self); fn ends_with(self); fn find(self); fn as_bytes(self) -> [u8];
  fn parse<T>(self) -> Result<T, _>;
    fn trim(self) -> str; fn trim_start(self) -> str; fn trim_end(self) -> str; fn trim_matches(self) -> str; fn trim_start_matches(self) -> str;
    fn trim_end_matches(self) -> str; fn strip_prefix(self) -> Option<str>; fn strip_suffix(self) -> Option<str>;
    fn to_owned(self) -> String; fn to_lowercase(self) -> String; fn to_uppercase(self) -> String; fn replace(self) -> String; fn repeat(self) -> String;
    fn lines(self) -> impl Iterator<Item = str>; fn split(self) -> impl Iterator<Item = str>; fn splitn(self) -> impl Iterator<Item = str>;
    fn rsplit(self) -> impl Iterator<Item = str>; fn split_whitespace(self) -> impl Iterator<Item = str>;
    fn chars(self) -> impl Iterator<Item = char>; fn bytes(self) -> impl Iterator<Item = u8>; fn char_indices(self) -> impl Iterator<Item = (usize, char)>; } }
pub mod clone { pub trait Clone { fn clone(self) -> Self; fn clone_from(self); } }
pub mod marker { pub trait Copy: Clone {} pub trait Send {} pub trait Sync {} pub trait Sized {} pub trait Unpin {} }
pub mod default { pub trait Default { fn default() -> Self; } } pub mod hash { pub trait Hash { fn hash(self); } }
pub mod cmp { pub trait PartialEq<R> { fn eq(self) -> bool; fn ne(self) -> bool; } pub trait Eq: PartialEq {}
  pub trait PartialOrd<R>: PartialEq { fn partial_cmp(self); fn lt(self); fn le(self); fn gt(self); fn ge(self); }
  pub trait Ord: PartialOrd { fn cmp(self); fn min(self) -> Self; fn max(self) -> Self; fn clamp(self) -> Self; } fn min<T>(a: T) -> T; fn max<T>(a: T) -> T; }
pub mod fmt { pub trait Debug { fn fmt(self); } pub trait Display { fn fmt(self); } pub trait Write { fn write_str(self); fn write_char(self);
  fn write_fmt(self); } }
pub mod error { pub trait Error: Debug + Display { fn source(self); fn description(self); fn cause(self); } }
pub mod convert { pub trait From<T> { fn from(t: T) -> Self; } pub trait Into<T> { fn into(self) -> T; } impl<T> Into<_> for T {}
  pub trait TryFrom<T> { type Error; fn try_from(t: T) -> Result<Self, Self::Error>; } pub trait TryInto<T> { fn try_into(self) -> Result<T, _>; }
  impl<T> TryInto<_> for T {}
  pub trait AsRef<T> { fn as_ref(self) -> T; } pub trait AsMut<T> { fn as_mut(self) -> T; } }
pub mod ops { pub trait Deref { type Target; fn deref(self) -> Self::Target; } pub trait DerefMut { fn deref_mut(self); } pub trait Drop { fn drop(self); }
  pub trait Index<I> { type Output; fn index(self) -> Self::Output; } #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)] pub struct Range<T>;
  impl<T> Iterator for Range<T> { type Item = T; } }
pub mod future { pub trait IntoFuture { type Output; fn into_future(self) -> impl Future<Output = Self::Output>; }
  pub trait Future: IntoFuture<Output = Self::Output> { type Output; fn poll(self) -> crate::task::Poll<Self::Output>; } }
  pub mod r#str { pub trait FromStr { type Err; fn from_str() -> Result<Self, Self::Err>; } }
pub mod task { pub enum Poll<T> { Ready(T), Pending } impl<T> Poll<T> { fn map<U>(self, f: impl Fn(T) -> U) -> Poll<U>; } }
pub mod io { pub type Result<T> = crate::result::Result<T, crate::io::Error>; }
pub mod prelude { pub use crate::{option::Option::{self, Some, None}, result::Result::{self, Ok, Err}, boxed::Box, vec::Vec,
  string::{String, ToString}, borrow::ToOwned, clone::Clone, marker::*, default::Default, cmp::{PartialEq, Eq, PartialOrd, Ord}, convert::*,
  iter::{Iterator, IntoIterator, DoubleEndedIterator, ExactSizeIterator, Extend, FromIterator}, ops::Drop, mem::{drop, size_of}, future::Future,
  primitive::{r#u8,r#u16,r#u32,r#u64,r#u128,r#usize,r#i8,r#i16,r#i32,r#i64,r#i128,r#isize,r#f32,r#f64,r#bool,r#char,r#str}}; }
mod everything { pub use crate::{prelude::*, ops::*, fmt::*, pin::Pin, collections::hash_map::Entry}; }
