// The standard library's containers, wrappers and traits, as far as they carry a type from one call to the next. A trait
// lists all its methods, and so does a type marked #[complete]: on those, a name that is not here goes on through Deref.

/** Methods that share all but their name. */
const fns = (names: string, rest = '(self)'): string =>
  names
    .split(' ')
    .map((name) => `fn ${name}${rest};`)
    .join(' ');

const COMMON = '#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Ord, Hash)]';
const iter = (item: string): string => `impl Iterator<Item = ${item}>`;
const derefs = (type: string, target = 'T', params = '<T>'): string =>
  `impl${params} Deref for ${type} { type Target = ${target}; }`;
const guard = (name: string): string => `#[complete] pub struct ${name}<T>; ${derefs(`${name}<T>`)}`;
const pointer = (
  name: string,
  more = '',
): string => `#[complete] ${COMMON} pub struct ${name}<T>; ${derefs(`${name}<T>`)}
  impl<T> Display for ${name}<T> {} impl<T> ${name}<T> { ${fns('new from', '(t: T) -> Self')} fn pin(t: T) -> Pin<Self>;
  ${fns('as_ref as_mut borrow', '(self) -> T')} ${fns('downcast downgrade ptr_eq strong_count try_unwrap get_mut make_mut into_raw from_raw leak into_pin', '()')} ${more} }`;
const collection = (name: string, more: string): string => `${COMMON} pub struct ${name}<T>;
  impl<T> IntoIterator for ${name}<T> { type Item = T; }
  impl<T> ${name}<T> { ${fns('new with_capacity', '() -> Self')} ${fns('len', '(self) -> usize')} ${fns('is_empty clear extend contains')}
  ${fns('iter iter_mut drain', `(self) -> ${iter('T')}`)} fn retain(self, f: impl Fn(T)); ${more} }`;
const indexed = (type: string, output = 'T', params = '<T>'): string =>
  `impl${params} Index for ${type} { type Output = ${output}; }`;
const map = (name: string): string => `${COMMON} pub struct ${name}<K, V>; ${indexed(`${name}<K, V>`, 'V', '<K, V>')}
  impl<K, V> IntoIterator for ${name}<K, V> { type Item = (K, V); }
  impl<K, V> ${name}<K, V> { ${fns('new with_capacity', '() -> Self')} ${fns('len is_empty clear extend contains_key')}
  ${fns('get get_mut remove insert', '(self) -> Option<V>')} fn entry(self) -> Entry<K, V>; fn retain(self, f: impl Fn(K, V));
  ${fns('iter iter_mut drain range', `(self) -> ${iter('(K, V)')}`)} ${fns('keys into_keys', `(self) -> ${iter('K')}`)}
  ${fns('values values_mut into_values', `(self) -> ${iter('V')}`)} }`;
const ITEM = 'Self::Item';
const NUMBERS = 'u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64'.split(' ');

const iterators = `pub mod iter {
  pub trait IntoIterator { type Item; fn into_iter(self) -> ${iter(ITEM)}; }
  pub trait Iterator: IntoIterator<Item = ${ITEM}> { type Item;
    ${fns('next last nth min max next_back nth_back', `(self) -> Option<${ITEM}>`)}
    ${fns('rev skip take step_by chain cloned copied fuse cycle by_ref', `(self) -> ${iter(ITEM)}`)}
    ${fns('filter skip_while take_while inspect', `(self, f: impl Fn(${ITEM})) -> ${iter(ITEM)}`)}
    ${fns('find rfind min_by_key max_by_key', `(self, f: impl Fn(${ITEM})) -> Option<${ITEM}>`)}
    ${fns('min_by max_by reduce', `(self, f: impl Fn(${ITEM}, ${ITEM})) -> Option<${ITEM}>`)}
    ${fns('any all for_each try_for_each position rposition partition', `(self, f: impl Fn(${ITEM}))`)}
    ${fns('filter_map map_while', `<U>(self, f: impl Fn(${ITEM}) -> Option<U>) -> ${iter('U')}`)}
    fn map<U>(self, f: impl Fn(${ITEM}) -> U) -> ${iter('U')}; fn find_map<U>(self, f: impl Fn(${ITEM}) -> Option<U>) -> Option<U>;
    fn flat_map<U>(self, f: impl Fn(${ITEM}) -> impl IntoIterator<Item = U>) -> ${iter('U')};
    fn enumerate(self) -> ${iter(`(usize, ${ITEM})`)}; fn zip<U>(self, other: impl IntoIterator<Item = U>) -> ${iter(`(${ITEM}, U)`)};
    fn fold<B>(self, first: B, f: impl Fn(B, ${ITEM})) -> B; fn try_fold<B>(self, first: B, f: impl Fn(B, ${ITEM}));
    fn peekable(self) -> Peekable<${ITEM}>; fn collect<B>(self) -> B; fn flatten(self) -> ${iter('_')};
    ${fns('count sum product size_hint unzip scan')} }
  pub trait DoubleEndedIterator: Iterator<Item = ${ITEM}> { type Item; fn next_back(self) -> Option<${ITEM}>; }
  pub trait ExactSizeIterator: Iterator<Item = ${ITEM}> { type Item; fn len(self) -> usize; }
  pub trait Extend<A> { fn extend(self); } pub trait FromIterator<A> { fn from_iter() -> Self; }
  pub struct Peekable<T>; impl<T> Iterator for Peekable<T> { type Item = T; }
  impl<T> Peekable<T> { ${fns('peek peek_mut', '(self) -> Option<T>')} }
  ${fns('once repeat', `<T>(t: T) -> ${iter('T')}`)} }`;

const wrappers = `pub mod option { ${COMMON} pub enum Option<T> { Some(T), None } impl<T> IntoIterator for Option<T> { type Item = T; }
  impl<T> Option<T> { ${fns('unwrap expect unwrap_or_default unwrap_or_else get_or_insert get_or_insert_with insert', '(self) -> T')} fn unwrap_or(self, t: T) -> T;
    ${fns('as_ref as_mut as_deref as_deref_mut take replace cloned copied or or_else xor', '(self) -> Self')} ${fns('is_some is_none', '(self) -> bool')}
    ${fns('filter inspect', '(self, f: impl Fn(T)) -> Self')} ${fns('is_some_and is_none_or', '(self, f: impl Fn(T)) -> bool')}
    fn map<U>(self, f: impl Fn(T) -> U) -> Option<U>; fn and_then<U>(self, f: impl Fn(T) -> Option<U>) -> Option<U>;
    ${fns('map_or map_or_else', '<U>(self, other: _, f: impl Fn(T) -> U) -> U')} ${fns('iter iter_mut', `(self) -> ${iter('T')}`)}
    fn ok_or<E>(self, e: E) -> Result<T, E>; fn ok_or_else<E>(self, f: impl Fn() -> E) -> Result<T, E>; } }
pub mod result { ${COMMON} pub enum Result<T, E> { Ok(T), Err(E) } impl<T, E> IntoIterator for Result<T, E> { type Item = T; }
  impl<T, E> Result<T, E> { ${fns('unwrap expect unwrap_or unwrap_or_default', '(self) -> T')} ${fns('unwrap_err expect_err', '(self) -> E')}
    ${fns('as_ref as_mut cloned copied', '(self) -> Self')} ${fns('is_ok is_err', '(self) -> bool')} fn ok(self) -> Option<T>; fn err(self) -> Option<E>;
    fn unwrap_or_else(self, f: impl Fn(E)) -> T; fn or_else(self, f: impl Fn(E)) -> Result<T, _>; fn is_ok_and(self, f: impl Fn(T)) -> bool;
    fn map<U>(self, f: impl Fn(T) -> U) -> Result<U, E>; fn map_err<F>(self, f: impl Fn(E) -> F) -> Result<T, F>;
    fn map_or<U>(self, other: _, f: impl Fn(T) -> U) -> U; fn and_then<U>(self, f: impl Fn(T) -> Result<U, E>) -> Result<U, E>; } }
pub mod boxed { ${pointer('Box')} } pub mod rc { ${pointer('Rc')} pub struct Weak<T>; impl<T> Weak<T> { fn upgrade(self) -> Option<Rc<T>>; } }
pub mod pin { ${guard('Pin')} impl<T> Pin<T> { ${fns('new new_unchecked', '(t: T) -> Self')} ${fns('as_mut as_ref', '(self) -> Self')} ${fns('get_mut get_ref get_unchecked_mut', '(self) -> T')} fn set(self); } }
pub mod borrow { #[complete] ${COMMON} pub enum Cow<T> { Borrowed(T), Owned(T) } ${derefs('Cow<T>')} impl<T> Cow<T> { ${fns('into_owned to_mut as_ref', '(self) -> T')} fn from() -> Self; }
  pub trait Borrow<T> { fn borrow(self) -> T; } pub trait ToOwned { fn to_owned(self) -> Self; } impl<T> ToOwned for T {} }
pub mod cell { ${guard('Ref')} ${guard('RefMut')} ${COMMON} pub struct Cell<T>; ${COMMON} pub struct RefCell<T>; pub struct OnceCell<T>;
  pub struct UnsafeCell<T>; impl<T> UnsafeCell<T> { fn new(t: T) -> Self; fn get(self) -> crate::primitive::pointer<T>; ${fns('get_mut into_inner', '(self) -> T')} }
  impl<T> Cell<T> { fn new(t: T) -> Self; fn set(self); ${fns('get take replace into_inner get_mut', '(self) -> T')} }
  impl<T> RefCell<T> { fn new(t: T) -> Self; fn borrow(self) -> Ref<T>; fn borrow_mut(self) -> RefMut<T>; ${fns('take replace into_inner get_mut', '(self) -> T')} }
  impl<T> OnceCell<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; } }
pub mod sync { ${pointer('Arc')} pub struct Weak<T>; impl<T> Weak<T> { fn upgrade(self) -> Option<Arc<T>>; } ${['MutexGuard', 'RwLockReadGuard', 'RwLockWriteGuard', 'LazyLock'].map(guard).join(' ')}
  pub struct Mutex<T>; pub struct RwLock<T>; pub struct OnceLock<T>; impl<T> OnceLock<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; }
  impl<T> LazyLock<T> { fn new() -> Self; }
  impl<T> Mutex<T> { fn new(t: T) -> Self; ${fns('lock try_lock', '(self) -> Result<MutexGuard<T>, _>')} ${fns('into_inner get_mut', '(self) -> Result<T, _>')} }
  impl<T> RwLock<T> { fn new(t: T) -> Self; fn read(self) -> Result<RwLockReadGuard<T>, _>; fn write(self) -> Result<RwLockWriteGuard<T>, _>; } }
pub mod ptr { pub struct NonNull<T>; impl<T> NonNull<T> { ${fns('as_ref as_mut', '(self) -> T')} fn as_ptr(self) -> crate::primitive::pointer<T>;
  fn from(t: T) -> Self; fn cast<U>(self) -> NonNull<U>; } }
pub mod mem { ${guard('ManuallyDrop')} impl<T> ManuallyDrop<T> { fn new(t: T) -> Self; } ${fns('take replace', '<T>(t: T) -> T')} fn drop(); fn size_of() -> usize; }`;

const containers = `pub mod vec { ${collection(
  'Vec',
  `fn pop(self) -> Option<T>; ${fns('remove swap_remove', '(self) -> T')} ${fns('split_off as_slice as_mut_slice', '(self) -> Self')}
  ${fns('push insert truncate append reserve dedup extend_from_slice resize')}`,
)} ${derefs('Vec<T>', '[T]')} ${indexed('Vec<T>')}
  pub struct IntoIter<T>; impl<T> Iterator for IntoIter<T> { type Item = T; } }
pub mod slice { ${['Iter', 'IterMut'].map((name) => `pub struct ${name}<T>; impl<T> Iterator for ${name}<T> { type Item = T; }`).join(' ')} }
pub mod collections { ${map('HashMap')} ${map('BTreeMap')} ${collection('HashSet', fns('insert remove'))} ${collection('BTreeSet', fns('insert remove'))}
  ${collection('VecDeque', fns('pop_front pop_back front back front_mut back_mut get', '(self) -> Option<T>'))} ${indexed('VecDeque<T>')}
  ${collection('BinaryHeap', fns('pop peek', '(self) -> Option<T>'))}
  pub mod hash_map { pub use super::HashMap; pub enum Entry<K, V> {}
    impl<K, V> Entry<K, V> { ${fns('or_insert or_insert_with or_default', '(self) -> V')} fn and_modify(self, f: impl Fn(V)) -> Self; } } }
pub mod string { ${COMMON} pub struct String; ${derefs('String', 'str', '')} impl Display for String {}
  impl String { ${fns('new from with_capacity', '() -> Self')} fn as_str(self) -> str; ${fns('push push_str pop clear len is_empty')} }
  pub trait ToString { fn to_string(self) -> String; } impl<T> ToString for T {} }
pub mod primitive { ${[...NUMBERS, 'bool', 'char', 'str', 'tuple'].map((name) => `${COMMON} pub struct r#${name}; impl Display for r#${name} {}`).join(' ')}
  pub struct pointer<T>; ${COMMON} pub struct slice<T>; ${indexed('[T]')} impl<T> IntoIterator for [T] { type Item = T; }
  impl bool { fn then<T>(self, f: impl Fn() -> T) -> Option<T>; fn then_some<T>(self, t: T) -> Option<T>; }
  impl<T> [T] { fn len(self) -> usize; ${fns('is_empty contains sort sort_unstable reverse swap join concat starts_with ends_with')} fn to_vec(self) -> Vec<T>;
    ${fns('get get_mut first first_mut last last_mut', '(self) -> Option<T>')} ${fns('iter iter_mut', `(self) -> ${iter('T')}`)}
    fn binary_search_by_key(self, key: _, f: impl Fn(T)); ${fns('split_at_mut', '(self) -> (Self, Self)')} ${fns('as_ptr as_mut_ptr', '(self) -> pointer<T>')}
    ${fns('windows chunks chunks_exact', `(self) -> ${iter('Self')}`)} ${fns('split_first split_last', '(self) -> Option<(T, Self)>')} fn split_at(self) -> (Self, Self);
    ${fns('sort_by sort_unstable_by', '(self, f: impl Fn(T, T))')} ${fns('sort_by_key sort_unstable_by_key binary_search_by partition_point', '(self, f: impl Fn(T))')} }
  impl str { fn len(self) -> usize; ${fns('is_empty contains starts_with ends_with find')} fn as_bytes(self) -> [u8]; fn parse<T>(self) -> Result<T, _>;
    ${fns('trim trim_start trim_end trim_matches trim_start_matches trim_end_matches', '(self) -> str')} ${fns('strip_prefix strip_suffix', '(self) -> Option<str>')}
    ${fns('to_owned to_lowercase to_uppercase replace repeat', '(self) -> String')} ${fns('lines split splitn rsplit split_whitespace', `(self) -> ${iter('str')}`)}
    fn chars(self) -> ${iter('char')}; fn bytes(self) -> ${iter('u8')}; fn char_indices(self) -> ${iter('(usize, char)')}; } }`;

const traits = `pub mod clone { pub trait Clone { fn clone(self) -> Self; fn clone_from(self); } }
pub mod marker { pub trait Copy: Clone {} pub trait Send {} pub trait Sync {} pub trait Sized {} pub trait Unpin {} }
pub mod default { pub trait Default { fn default() -> Self; } } pub mod hash { pub trait Hash { fn hash(self); } }
pub mod cmp { pub trait PartialEq<R> { ${fns('eq ne', '(self) -> bool')} } pub trait Eq: PartialEq {} pub trait PartialOrd<R>: PartialEq { ${fns('partial_cmp lt le gt ge')} }
  pub trait Ord: PartialOrd { fn cmp(self); ${fns('min max clamp', '(self) -> Self')} } ${fns('min max', '<T>(a: T) -> T')} }
pub mod fmt { pub trait Debug { fn fmt(self); } pub trait Display { fn fmt(self); } pub trait Write { ${fns('write_str write_char write_fmt')} } }
pub mod error { pub trait Error: Debug + Display { ${fns('source description cause')} } }
pub mod convert { pub trait From<T> { fn from(t: T) -> Self; } pub trait Into<T> { fn into(self) -> T; } impl<T> Into<_> for T {}
  pub trait TryFrom<T> { type Error; fn try_from(t: T) -> Result<Self, Self::Error>; } pub trait TryInto<T> { fn try_into(self) -> Result<T, _>; } impl<T> TryInto<_> for T {}
  pub trait AsRef<T> { fn as_ref(self) -> T; } pub trait AsMut<T> { fn as_mut(self) -> T; } }
pub mod ops { pub trait Deref { type Target; fn deref(self) -> Self::Target; } pub trait DerefMut { fn deref_mut(self); } pub trait Drop { fn drop(self); }
  pub trait Index<I> { type Output; fn index(self) -> Self::Output; } ${COMMON} pub struct Range<T>; impl<T> Iterator for Range<T> { type Item = T; } }
pub mod future { pub trait IntoFuture { type Output; fn into_future(self) -> impl Future<Output = Self::Output>; }
  pub trait Future: IntoFuture<Output = Self::Output> { type Output; fn poll(self) -> crate::task::Poll<Self::Output>; } } pub mod r#str { pub trait FromStr { type Err; fn from_str() -> Result<Self, Self::Err>; } }
pub mod task { pub enum Poll<T> { Ready(T), Pending } impl<T> Poll<T> { fn map<U>(self, f: impl Fn(T) -> U) -> Poll<U>; } }
pub mod io { pub type Result<T> = crate::result::Result<T, crate::io::Error>; }`;

const preludes = `pub mod prelude { pub use crate::{option::Option::{self, Some, None}, result::Result::{self, Ok, Err}, boxed::Box, vec::Vec,
  string::{String, ToString}, borrow::ToOwned, clone::Clone, marker::*, default::Default, cmp::{PartialEq, Eq, PartialOrd, Ord}, convert::*,
  iter::{Iterator, IntoIterator, DoubleEndedIterator, ExactSizeIterator, Extend, FromIterator}, ops::Drop, mem::{drop, size_of}, future::Future,
  primitive::{${[...NUMBERS, 'bool', 'char', 'str'].map((name) => `r#${name}`).join()}}}; }
mod everything { pub use crate::{prelude::*, ops::*, fmt::*, pin::Pin, collections::hash_map::Entry}; }`;

export const library: Readonly<Record<string, string>> = {
  'std.rs': [iterators, wrappers, containers, traits, preludes].join('\n'),
};
