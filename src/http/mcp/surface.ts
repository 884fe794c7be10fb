import type { Tool } from '@modelcontextprotocol/server';
import { present } from '../../common/collections.ts';
import { inputSchemaOf } from '../../query/ask/input.ts';
import { mayAsk, needsSource, type Scope, type Verb } from '../../query/scope/verb.ts';
import { verbs } from '../../verbs/index.ts';
import { verbNamed } from '../request/answer.ts';

/** What one MCP endpoint offers. */
export interface Surface {
  verbs: readonly Verb[];
  /** The plane that the endpoint is pinned to. */
  plane?: string;
}

/** `tools` is a list of verbs with commas between them; without it, every verb. */
export function surfaceOf(tools: string | undefined, plane?: string): Surface {
  const names = tools?.match(/[^\s,]+/g) ?? [];
  const chosen = new Set(names.length ? names.map((name) => verbNamed(name, 'usage')) : verbs);
  return { verbs: verbs.filter((verb) => chosen.has(verb)), plane };
}

/** The part of a surface that a token may use. */
export function allowedOf(surface: Surface, scope: Scope): Surface {
  const allowed = surface.verbs.filter((verb) => mayAsk(scope, verb));
  if (allowed.length === 0) throw needsSource('Each of the tools that this URL names');
  return { ...surface, verbs: allowed };
}

/** Every agent pays for the list of tools on every turn. The bounds that it leaves out are named when one is crossed. */
const SCHEMA_KEYS = new Set(['type', 'description', 'enum', 'items', 'default', 'maximum']);
/** The instructions explain these once, where each tool would repeat it. */
const COMMON = new Set(['ref', 'budget']);

function brief(name: string, schema: object): object {
  return Object.fromEntries(
    Object.entries(schema).filter(([key]) => (COMMON.has(name) ? key === 'type' : SCHEMA_KEYS.has(key))),
  );
}

export function toolOf(verb: Verb, { plane }: Surface): Tool {
  const { properties, required } = inputSchemaOf(verb);
  const offered = Object.entries(properties).filter(([name]) => name !== 'plane' || plane === undefined);
  const briefs = Object.fromEntries(offered.map(([name, schema]) => [name, brief(name, schema)]));
  return {
    name: verb.name,
    description: verb.description,
    inputSchema: { type: 'object', properties: briefs, required } as Tool['inputSchema'],
    annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
  };
}

export function instructionsOf(surface: Surface): string {
  const offers = (name: string): boolean => surface.verbs.some((verb) => verb.name === name);
  const hasSource = surface.verbs.some((verb) => !verb.sourceFree);
  return present(
    hasSource
      ? 'Edgeplane answers from a code graph of committed source, with every text file of the commit.'
      : 'Edgeplane tells what is deployed and which services call which. This connection reads no source.',
    hasSource && 'Ask it before searching or reading files by hand.',
    offers('overview') && 'In a repository or folder that is new to you, start with overview.',
    offers('explore') && 'For a question in words, start with explore.',
    offers('context') && 'For a symbol that you can name, start with context.',
    offers('uses') && 'For every line that uses it, ask uses, not grep.',
    offers('history') && 'For why a line is so, ask history with file:line.',
    offers('unused') && 'For what can be deleted, ask unused.',
    hasSource && 'A name may be a bare name, Type.member, file:line, or an exact key from an earlier answer.',
    'Each answer opens with the commit that it read: uncommitted edits are not in it.',
    'Its notes name what it could not see, and a cut list gives the call that continues it.',
    'Every tool takes ref (a branch, tag or commit; by default the main line) and budget (the most characters to return).',
    surface.plane === undefined
      ? `Each repository is a plane${offers('status') ? ' (status lists them)' : ''}. A tool that takes across asks them all unless you pass plane; the others need it.`
      : 'This connection is pinned to one repository.',
  ).join(' ');
}
