package errors
func New(text string) error
func AsType[E error](err error) (E, bool)
