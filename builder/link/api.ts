// All that other folders may import of the linker.
export { type Argument, type Call, type Callee, callAt } from './calls.ts';
export { declarative } from './declarative.ts';
export { ExactTargets } from './exact.ts';
export { accepts, extending, mayRun, receiverType } from './extensions.ts';
export type { Framework, FrameworkRules, Hop, StartFramework } from './framework.ts';
export { bindingsOf, Inference, substitute } from './generics.ts';
export type { ExactBinding, FrontEnd, Language, Position, ProjectState, Rules } from './language.ts';
export { type Linked, type LinkOptions, link } from './link.ts';
export type { Linker } from './linker.ts';
export { containerOf } from './nodes.ts';
export { type Fit, parameterFor, TRAILING, takes } from './overloads.ts';
export { combine, isGuess } from './scopes.ts';
export type { Relation, Semantics } from './semantics.ts';
export { loadStubs } from './stubs.ts';
export { callTarget, namedTarget, settledSite, siteTarget, symbolTarget, type Target } from './targets.ts';
export { operate, symbolValue } from './terms.ts';
export { identityOf, keepLast } from './types.ts';
export { type ParsedFile, Sym, type Unit } from './unit.ts';
export {
  AMBIGUOUS,
  type Bindings,
  type Bound,
  type Constness,
  CYCLE,
  EXPRESSION,
  EXTERNAL_BASE,
  EXTERNAL_RESULT,
  type External,
  external,
  type FunctionValue,
  type Instance,
  instanceOf,
  isTypeVariable,
  LOCAL_VALUE,
  MAX_NESTING,
  type ModuleValue,
  mapOptions,
  NO_BINDINGS,
  NO_MEMBER,
  NO_MODULE,
  NOTHING,
  OVERLOAD,
  optionsOf,
  same,
  type Typed,
  UNDECLARED,
  UNTYPED,
  type Unknown,
  unionOf,
  unknown,
  type Value,
} from './values.ts';
