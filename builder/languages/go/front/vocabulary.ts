// Go's predeclared names, which both the front end and the rules need.
import { words } from '../../../syntax/words.ts';

export const PREDECLARED_TYPES = words(`any bool byte comparable complex64 complex128 error float32 float64 int int8
  int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr`);

export const PREDECLARED_FUNCTIONS = words(
  'append cap clear close complex copy delete imag len make max min new panic print println real recover',
);

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

export type BinaryOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '&^' | '<<' | '>>';
type OwnOperation = BinaryOperator | 'key' | 'keyed' | 'keyed by local' | 'qualifier' | 'slice' | 'typeParameter';

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<OwnOperation, true> {}

  interface Extra {
    /** On a module: the name in its package clause. */
    package?: string;
    /** On a module: its imports. */
    imports?: TermId[];
    /** On a module: its `//go:build` expression. */
    constraint?: string;
    /** On a function: how many pointers deep each parameter and result is, joined by commas. */
    pointers?: string;
  }
}
