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
