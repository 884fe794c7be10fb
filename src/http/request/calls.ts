// Spells the calls that an answer suggests, such as the one that continues a list, for a caller that has no command line.
import { type Call, cliCall, type Spelling } from '../../answer/call.ts';
import { inputSchemaOf } from '../../query/ask/input.ts';
import { verbNamed } from './answer.ts';

type Parameters = Record<string, string | number | boolean | readonly string[]>;

/** A call's parameters by name, without those that are unset or false. */
function parametersOf({ verb: name, positional, flags }: Call): Parameters {
  const verb = verbNamed(name, 'not-found');
  const { properties } = inputSchemaOf(verb);
  const placed = verb.positional
    .slice(0, positional.length)
    .map((each, i) => [each, properties[each]?.type === 'array' ? positional.slice(i) : positional[i]]);
  return Object.fromEntries(
    [...placed, ...Object.entries(flags)].filter(([, value]) => value !== undefined && value !== false),
  );
}

/** `context {"name":"a.b","plane":"shop"}`. The tools of an endpoint that is pinned to a plane take no `plane`. */
export const toolCalls =
  (isPinned: boolean): Spelling =>
  (call) => {
    const flags = isPinned ? { ...call.flags, plane: undefined } : call.flags;
    return `${call.verb} ${JSON.stringify(parametersOf({ ...call, flags }))}`;
  };

/** `GET /v1/planes/shop/context?name=a.b`, in the format of the answer that suggests it. */
const restCalls =
  (format: string): Spelling =>
  (call) => {
    const { plane, ...rest } = parametersOf({ ...call, flags: { ...call.flags, format: format !== 'json' && format } });
    const pairs = Object.entries(rest).flatMap(([name, value]) =>
      [value].flat().map((each): [string, string] => [name, String(each)]),
    );
    const query = pairs.length ? `?${new URLSearchParams(pairs)}` : '';
    return `GET /v1/planes/${encodeURIComponent(String(plane))}/${call.verb}${query}`;
  };

/** `uses (name a.b)`. The page shows which plane it is about, and its reader types no call. */
const inWords: Spelling = (call) => {
  const { plane: _, ...rest } = parametersOf(call);
  const words = Object.entries(rest).map(
    ([name, value]) => `${name.replaceAll('_', ' ')}${value === true ? '' : ` ${value}`}`,
  );
  return words.length ? `${call.verb} (${words.join(', ')})` : call.verb;
};

/** The CLI and the dashboard are clients of the REST API too, and each says so in a header. */
export function spellingFor(headers: Headers, format: string): Spelling {
  if (headers.get('User-Agent') === 'edgeplane') return cliCall;
  return headers.get('Edgeplane-Client') === 'dashboard' ? inWords : restCalls(format);
}
