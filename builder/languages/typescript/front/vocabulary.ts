// What the front end and the rules agree on.
import { Space } from '../../../facts/facts.ts';

/** The left side of a qualified type name. TypeScript has no macros, so their space is free for it. */
export const NAMESPACE = Space.macro;
export const SPACES = [Space.value, Space.type, NAMESPACE] as const;

/** The export that `module.exports =` or `export =` sets. As a member, it is what `require` gives. */
export const WHOLE_EXPORT = 'export=';

/** Members that have no name in the source. */
export const CALL_SIGNATURE = '()';
export const CONSTRUCT_SIGNATURE = 'new()';
export const INDEX_SIGNATURE = '[]';

/** Ends the name of a file that is one component: scripts within markup. */
export const COMPONENT_FILE = /\.(?:vue|svelte|astro)$/i;
