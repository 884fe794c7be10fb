import { BASIC_TYPES } from '../front/vocabulary.ts';

const methods = (type: string, names: string): string =>
  names
    .split(' ')
    .map((name) => `func (${type}) ${name}()`)
    .join('\n');

const joined = (...parts: string[]): string =>
  `type ${parts.join('').replace(/er(?=[A-Z])/g, '')} interface { ${parts.join('; ')} }`;

/** Only what carries a type of the tree through, what is commonly embedded, and types that are commonly converted to. */
export const library: Readonly<Record<string, string>> = {
  'builtin.go': `package builtin
${BASIC_TYPES.map((name) => `type ${name} struct{}`).join('\n')}
type byte = uint8
type rune = int32
type any interface{}
type comparable interface{}
type error interface { Error() string }
type slice[T any] struct{}
type mapping[K, V any] struct{}
type channel[T any] struct{}
func append[S any](items S, more ...any) S
func min[T any](first T, more ...any) T
func max[T any](first T, more ...any) T
func len(of any) int
`,
  'sync.go': `package sync
type Locker interface { Lock(); Unlock() }
type Mutex struct{}
${methods('*Mutex', 'Lock Unlock TryLock')}
type RWMutex struct{}
${methods('*RWMutex', 'Lock Unlock TryLock RLock RUnlock TryRLock RLocker')}
type WaitGroup struct{}
${methods('*WaitGroup', 'Add Done Go Wait')}
type Once struct{}
${methods('*Once', 'Do')}
func OnceValue[T any](f func() T) func() T
func OnceValues[A, B any](f func() (A, B)) func() (A, B)
`,
  'sync/atomic.go': `package atomic
type Pointer[T any] struct{}
func (*Pointer[T]) Load() *T
func (*Pointer[T]) Swap(next *T) *T
`,
  'io.go': `package io
type Reader interface { Read(p []byte) (int, error) }
type Writer interface { Write(p []byte) (int, error) }
type Closer interface { Close() error }
type Seeker interface { Seek(offset int64, whence int) (int64, error) }
type ReaderAt interface { ReadAt(p []byte, offset int64) (int, error) }
type WriterAt interface { WriteAt(p []byte, offset int64) (int, error) }
type ReaderFrom interface { ReadFrom(r Reader) (int64, error) }
type WriterTo interface { WriteTo(w Writer) (int64, error) }
type ByteReader interface { ReadByte() (byte, error) }
type ByteWriter interface { WriteByte(c byte) error }
type RuneReader interface { ReadRune() (rune, int, error) }
type StringWriter interface { WriteString(s string) (int, error) }
${joined('Reader', 'Writer')}
${joined('Reader', 'Closer')}
${joined('Writer', 'Closer')}
${joined('Reader', 'Seeker')}
${joined('Reader', 'Writer', 'Closer')}
${joined('Reader', 'Seeker', 'Closer')}
`,
  'fmt.go': `package fmt
type Stringer interface { String() string }
func Errorf(format string, args ...any) error
func Sprintf(format string, args ...any) string
`,
  'errors.go': `package errors
func New(text string) error
`,
  'sort.go': `package sort
type Interface interface { Len() int; Less(i, j int) bool; Swap(i, j int) }
`,
  'time.go': `package time
type Duration int64
type Month int
`,
  'iter.go': `package iter
type Seq[V any] func(yield func(V) bool)
type Seq2[K, V any] func(yield func(K, V) bool)
`,
  'slices.go': `package slices
import "iter"
${'Clip Clone Compact CompactFunc Concat Delete DeleteFunc Grow Insert Replace'
  .split(' ')
  .map((name) => `func ${name}[S any](items S, more ...any) S`)
  .join('\n')}
func MaxFunc[E any](items []E, compare any) E
func MinFunc[E any](items []E, compare any) E
func All[E any](items []E) iter.Seq2[int, E]
func Backward[E any](items []E) iter.Seq2[int, E]
func Values[E any](items []E) iter.Seq[E]
func Collect[E any](items iter.Seq[E]) []E
func Sorted[E any](items iter.Seq[E]) []E
func SortedFunc[E any](items iter.Seq[E], compare any) []E
`,
  'maps.go': `package maps
import "iter"
func Clone[M any](m M) M
func All[K, V any](m map[K]V) iter.Seq2[K, V]
func Keys[K, V any](m map[K]V) iter.Seq[K]
func Values[K, V any](m map[K]V) iter.Seq[V]
`,
};
