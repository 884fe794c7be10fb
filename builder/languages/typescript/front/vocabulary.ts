// Names that the TypeScript front end writes into facts, and that its rules read.
import { Space } from '../../../facts/facts.ts';

/** The name space of namespaces, such as `a` in the type `a.B`. TypeScript has no macros, so it reuses their space. */
export const NAMESPACE = Space.macro;
export const SPACES = [Space.value, Space.type, NAMESPACE] as const;

/** The export that `module.exports =` or `export =` sets. As a member, it is what `require` gives. */
export const WHOLE_EXPORT = 'export=';

/** The names under which call, construct and index signatures are bound, since they have none in the source. */
export const CALL_SIGNATURE = '()';
export const CONSTRUCT_SIGNATURE = 'new()';
export const INDEX_SIGNATURE = '[]';

/** Matches the path of a single-file component, which holds scripts within markup. */
export const COMPONENT_FILE = /\.(?:vue|svelte|astro)$/i;
/** An HTML page, whose inline scripts may be linked as a file of this language. */
export const PAGE_FILE = /\.html?$/i;

type OwnOperation =
  | 'async'
  | `${'' | '!'}${'guarded' | 'instanceof'}`
  | 'imported'
  | 'key'
  | 'options'
  | 'tagged'
  | 'receiver'
  | 'returns'
  | 'this';

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<OwnOperation, true> {}

  interface Extra {
    /** On the module of a file with no import or export: the scope whose names are global. */
    script?: ScopeId;
    /** On a `declare global` block. */
    global?: boolean;
    /** On a `declare module` block: the module that it adds to. */
    augments?: TermId;
    /** On a class: the expression after `extends`. */
    parent?: TermId;
    /** On a function or variable: the scope of the properties that are assigned to it. */
    statics?: ScopeId;
    /** On an intersection: for each part that is a `Pick` or an `Omit` of names, those names and whether it keeps them. */
    narrows?: ([keeps: boolean, names: string[]] | null)[];
    /** On a type guard: the type that it proves. */
    guarded?: TermId;
    /** On a UMD wrapper: the name of the parameter that stands for the module's exports. */
    exportsParam?: string;
    /** On an object's entry or a destructured local: it holds what a name means, so calling it calls that. */
    forwards?: boolean;
    /** On a variable: its type follows what is assigned to it, and not its initialiser. */
    evolves?: boolean;
  }
}
