import type { Verb } from './verb.ts';

/** Feeds MCP, REST, OpenAPI and the CLI, in the order that they list the verbs. */
export const verbs: readonly Verb[] = [];
