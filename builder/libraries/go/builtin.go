// Only what carries a type of the tree through, what is commonly embedded, and types that are commonly converted to.
package builtin
type bool struct{}; type complex64 struct{}; type complex128 struct{}; type float32 struct{}; type float64 struct{}; type int struct{}; type int8 struct{}
type int16 struct{}; type int32 struct{}; type int64 struct{}; type string struct{}; type uint struct{}; type uint8 struct{}; type uint16 struct{}
type uint32 struct{}; type uint64 struct{}; type uintptr struct{}
type byte = uint8; type rune = int32
type any interface{}; type comparable interface{}
type error interface { Error() string }
type slice[T any] struct{}; type mapping[K, V any] struct{}; type channel[T any] struct{}
func append[S any](items S, more ...any) S
func min[T any](first T, more ...any) T; func max[T any](first T, more ...any) T
func len(of any) int
