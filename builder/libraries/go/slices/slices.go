package slices
import "iter"
func Clip[S any](items S, more ...any) S; func Clone[S any](items S, more ...any) S; func Compact[S any](items S, more ...any) S
func CompactFunc[S any](items S, more ...any) S; func Concat[S any](items S, more ...any) S; func Delete[S any](items S, more ...any) S
func DeleteFunc[S any](items S, more ...any) S; func Grow[S any](items S, more ...any) S; func Insert[S any](items S, more ...any) S
func Replace[S any](items S, more ...any) S
func MaxFunc[E any](items []E, compare any) E; func MinFunc[E any](items []E, compare any) E
func All[E any](items []E) iter.Seq2[int, E]; func Backward[E any](items []E) iter.Seq2[int, E]
func Values[E any](items []E) iter.Seq[E]
func Collect[E any](items iter.Seq[E]) []E; func Sorted[E any](items iter.Seq[E]) []E
func SortedFunc[E any](items iter.Seq[E], compare any) []E
