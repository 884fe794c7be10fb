export const BASIC_TYPES =
  `bool complex64 complex128 float32 float64 int int8 int16 int32 int64 string uint uint8 uint16
  uint32 uint64 uintptr`.split(/\s+/);

export const PREDECLARED_TYPES = new Set([...BASIC_TYPES, 'any', 'byte', 'comparable', 'error', 'rune']);

export const PREDECLARED_FUNCTIONS = new Set(
  'append cap clear close complex copy delete imag len make max min new panic print println real recover'.split(' '),
);

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);
