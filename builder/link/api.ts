// The linker's one door: no other file of this folder may be imported from outside it. linker.ts explains how linking
// works. The linker's memos are out of reach from here; rules keep their own caches through `Linker.remembered`.

// Linking a tree. `link` takes parsed files and gives the graph, with the linkers for analyses that go on from it.

export type { KeptLinks } from './kept.ts';
export { type Linked, type LinkOptions, link } from './link.ts';
export { All, EVERYTHING } from './reads.ts';
export type { Earlier, Relinked } from './reuse.ts';
export { loadStubs } from './stubs.ts';
export type { ParsedFile } from './unit.ts';

// What a language provides: a front end that reads one file, and rules whose `Semantics` answer the linker's questions.

export { declarative } from './declarative.ts';
export { type CheckMeans, type FrontEnd, familyOf, type Language, type ProjectState, type Rules } from './language.ts';
export type { Find, Relation, Semantics } from './semantics.ts';

// What a framework provides.

export type { Framework, Hop, StartFramework } from './framework.ts';
export { fileNode, type TemplateUse, type Translation, translatedFiles } from './templates.ts';

// What rules are given: the linker to ask, a file (`Unit`), a declaration (`Sym`) and a call.

export { type Argument, type Call, type Callee, callAt } from './calls.ts';
export type { Linker } from './linker.ts';
export { containerOf } from './nodes.ts';
export { Sym, type Unit } from './unit.ts';

// Values, which are what terms evaluate to, with the ways to make, compare and combine them.

export { combine, isGuess } from './scopes.ts';
export { operate, symbolValue } from './terms.ts';
export { identityOf } from './types.ts';
export {
  type Bindings,
  type Bound,
  type Constness,
  type External,
  external,
  type FunctionValue,
  type Instance,
  instanceOf,
  isTypeVariable,
  MAX_NESTING,
  type ModuleValue,
  mapOptions,
  NO_BINDINGS,
  NOTHING,
  optionsOf,
  same,
  type Typed,
  type Unknown,
  unionOf,
  type Value,
} from './values.ts';

// The unknown values. Each carries the reason that the ledger gives for a site that it left unresolved.

export {
  AMBIGUOUS,
  CYCLE,
  EXPRESSION,
  EXTERNAL_BASE,
  EXTERNAL_RESULT,
  LOCAL_VALUE,
  NO_MEMBER,
  NO_MODULE,
  NO_USE,
  OVERLOAD,
  UNDECLARED,
  UNTYPED,
  unknown,
} from './values.ts';

// Parts of the shared rules for generics, inheritance and overloads, for a language that has to build its own.

export { bindingsOf, Inference, substitute } from './generics.ts';
export { accepts, type Fit, parameterFor, receiverType, TRAILING, takes } from './overloads.ts';
export { keepLast } from './types.ts';

// Where a site's edge ends, by the linker's own reasoning or by a compiler's word.

export { ExactTargets } from './exact.ts';
export type { ExactBinding, Position } from './language.ts';
export { actualSite, callTarget, namedTarget, siteTarget, symbolTarget, type Target } from './targets.ts';
