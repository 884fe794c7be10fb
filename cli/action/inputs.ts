import { parseSize } from '../../builder/common/size.ts';
import type { GitHubEvent } from '../../builder/git/ci.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { planeNameFault } from '../../src/format/layout.ts';

/** The action's inputs, which action.yml describes. */
export interface Inputs {
  store?: string;
  plane?: string;
  path: string;
  cache?: string;
  ops: string[];
  /** Planes of the same store. */
  attach: string[];
  historyText?: number;
  fetchHistory: boolean;
  /** How many snapshots a prune keeps; `Infinity` for no prune. */
  keep?: number;
  comment: boolean;
  across: boolean;
  token?: string;
}

const AWS_VARIABLES = {
  endpoint: 'AWS_ENDPOINT_URL_S3',
  region: 'AWS_REGION',
  'access-key-id': 'AWS_ACCESS_KEY_ID',
  'secret-access-key': 'AWS_SECRET_ACCESS_KEY',
};

/** A secret that is not set, or not given to a fork, is empty. */
const text = (name: string): string | undefined =>
  process.env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() || undefined;

function parsed<T>(name: string, allowed: string, parse: (value: string) => T | undefined): T | undefined {
  const given = text(name);
  const value = given === undefined ? undefined : parse(given.toLowerCase());
  if (given === undefined || value !== undefined) return value;
  throw new EdgeplaneError('usage', `The input ${name} must be ${allowed}, not ${JSON.stringify(given)}.`);
}

const flag = (name: string): boolean | undefined =>
  parsed(name, 'true or false', (value) => (/^(true|false)$/.test(value) ? value === 'true' : undefined));

const amount = (name: string, allowed: string, parse: (value: string) => number | undefined): number | undefined =>
  parsed(name, `${allowed}, or all`, (value) => (value === 'all' ? Infinity : parse(value)));

/** Names on lines of their own, or between commas. */
function planes(name: string): string[] {
  const names =
    text(name)
      ?.split(/\s*[\n,]\s*/)
      .filter(Boolean) ?? [];
  for (const plane of names) {
    const fault = /^-\s/.test(plane) ? 'write one name a line, with no dash before it' : planeNameFault(plane);
    if (fault)
      throw new EdgeplaneError('usage', `In the input ${name}, ${JSON.stringify(plane)} names no plane: ${fault}.`);
  }
  return names;
}

/** Reads the action's inputs, and puts those of the bucket where the S3 client looks for them. */
export function readInputs(event: GitHubEvent): Inputs {
  // A token that an earlier step left belongs to another key.
  if (text('access-key-id') && text('access-key-id') !== process.env.AWS_ACCESS_KEY_ID)
    delete process.env.AWS_SESSION_TOKEN;
  for (const [name, variable] of Object.entries(AWS_VARIABLES)) if (text(name)) process.env[variable] = text(name);
  return {
    store: text('store'),
    plane: text('plane'),
    path: text('path') ?? '.',
    cache: text('cache'),
    ops: text('ops')?.split(/\s*\n\s*/) ?? [],
    attach: planes('attach'),
    historyText: amount('history-text', 'a size such as 64MB', parseSize),
    fetchHistory: flag('fetch-history') ?? true,
    keep: amount('keep', 'a whole number', (value) => (/^\d+$/.test(value) ? Number(value) : undefined)),
    comment: flag('comment') ?? true,
    // Anyone can read a public repository's comments, and an attached repository may be private.
    across: flag('across') ?? event.repository?.private !== false,
    token: text('github-token'),
  };
}
