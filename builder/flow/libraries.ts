import type { Sym } from '../link/api.ts';
import type { Flow } from './flow.ts';
import type { Invocation } from './invocation.ts';
import type { Expr, Val } from './values.ts';

/**
 * What the evaluator is told about code outside the tree. An origin is a dotted name, such as `path.join`. Where an
 * answer is undefined, the evaluator goes on as it does for any name that it does not know.
 */
export interface LibraryMeanings {
  /** Whether values from this origin matter to the caller, so that one known only by its type is worth keeping. */
  isWanted(origin: string): boolean;
  /** Whether a parameter whose class extends a wanted one may stand for any instance, with no caller asked. */
  areAlike?: boolean;
  constant(origin: string): Val | undefined;
  /** The result of calling a function. */
  call(origin: string, call: Invocation): Val | undefined;
  /** The result of a function of the tree whose purpose is known, and whose body is a loop that cannot be followed. */
  helper?(fn: Sym, call: Invocation): Val | undefined;
  /** The result of calling a method of a string, a list or a wrapper. The receiver is evaluated only if asked for. */
  method(name: string, receiver: () => Val, call: Invocation): Val | undefined;
  /** What configuration gives a field or a parameter. `own` is what the source itself gives it. */
  configured?(symbol: Sym, flow: Flow, own: () => Val): Val | undefined;
  /** The value of a call, an index or a member that reads configuration. It is asked about each, so it must be quick. */
  lookUp?(expr: Expr, flow: Flow): Val | undefined;
  /** Whether reading this member of a value that is held as a string gives that string again. */
  isSameText(member: string): boolean;
  /** The one spelling of a constant that has several, so that they compare as equal. */
  canonical(name: string): string | undefined;
}
