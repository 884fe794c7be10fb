package time
type Duration int64; type Month int
