// What `token create`, `token list` and `token revoke` do and print.
import { existsSync } from 'node:fs';
import { objectsAt } from '../../builder/store/location.ts';
import { isBucket } from '../../builder/store/s3/address.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { fitsPattern } from '../../src/common/wildcard.ts';
import { listPlanes } from '../../src/format/catalog.ts';
import type { WritableObjects } from '../../src/format/objects.ts';
import type { TokenRecord } from '../../src/format/token.ts';
import { environmentStore, environmentUrl, storeLocation } from '../common/options.ts';
import { createToken, listTokens, revokeToken, type State, stateOf } from './records.ts';
import { expiryOf, levelOf, nameOf, patternsOf } from './values.ts';

export interface TokenFlags {
  store?: string;
  json?: boolean;
}

export interface CreateFlags extends TokenFlags {
  planes?: string[];
  /** The flag of `token` itself, which commander also takes after a subcommand. */
  plane?: string[];
  level: string;
  expires: string;
}

const print = (line: string): void => void process.stdout.write(`${line}\n`);
const say = (line: string): void => void process.stderr.write(`${line}\n`);

/** A token that went into the wrong store would work nowhere, so the store is neither guessed nor made. */
function storeOf(flags: TokenFlags): { location: string; objects: WritableObjects } {
  const cure = 'Name the store that the service reads, with --store s3://BUCKET or --store DIR.';
  if (!flags.store && !environmentStore() && environmentUrl())
    throw new EdgeplaneError('usage', `Tokens are kept in a store, and EDGEPLANE_URL names only a service. ${cure}`);
  const location = storeLocation(flags);
  const objects = objectsAt(location);
  if (isBucket(location) || existsSync(location)) return { location, objects };
  throw new EdgeplaneError('not-found', `There is no store at ${location}. ${cure}`);
}

type Summary = Omit<TokenRecord, 'publicKey'> & { state: State };

function summaryOf(record: TokenRecord): Summary {
  const { publicKey: _, ...shown } = record;
  return { ...shown, state: stateOf(record) };
}

const minuteOf = (time: string | null): string => (time ? `${time.slice(0, 16)}Z` : 'never');

export async function create(name: string, flags: CreateFlags): Promise<void> {
  const lists = [...(flags.planes ?? []), ...(flags.plane ?? [])];
  const planes = lists.length ? patternsOf(lists) : ['*'];
  const wanted = { name: nameOf(name), level: levelOf(flags.level), planes, expires: expiryOf(flags.expires) };
  const { location, objects } = storeOf(flags);
  const present = await listPlanes(objects);
  const { token, record } = await createToken(objects, wanted);
  const fitting = (patterns: string[]): number =>
    present.filter((plane) => patterns.some((pattern) => fitsPattern(pattern, plane))).length;
  print(flags.json ? JSON.stringify({ token, ...summaryOf(record) }) : token);
  if (!flags.json) {
    say(`Created ${record.name} (${record.id}) in ${location}. The token is shown only this once.`);
    say(
      `level    ${record.level}${record.level === 'everything' ? ', source included' : ' and services, with no source'}`,
    );
    say(`planes   ${planes.join(', ')} (${fitting(planes)} of the ${present.length} that the store has now)`);
    say(`expires  ${minuteOf(record.expiresAt)}`);
  }
  for (const pattern of planes) if (!fitting([pattern])) say(`edgeplane: no plane matches ${pattern} yet.`);
}

function tableOf(tokens: readonly Summary[]): string {
  const rows = [
    ['ID', 'NAME', 'STATE', 'LEVEL', 'CREATED', 'EXPIRES', 'PLANES'],
    ...tokens.map(({ id, name, state, level, createdAt, expiresAt, planes }) => {
      return [id, name, state, level, minuteOf(createdAt), minuteOf(expiresAt), planes.join(',')];
    }),
  ];
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  const lines = rows.map((row) => row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join('  '));
  return lines.map((line) => line.trimEnd()).join('\n');
}

export async function list(flags: TokenFlags): Promise<void> {
  const { location, objects } = storeOf(flags);
  const { records, faults } = await listTokens(objects);
  const tokens = records.map(summaryOf);
  if (flags.json) print(JSON.stringify({ tokens }));
  else
    print(
      tokens.length ? tableOf(tokens) : `${location} has no named tokens. \`edgeplane token create NAME\` makes one.`,
    );
  if (faults.length) throw new EdgeplaneError('damaged', faults.join('\n'));
}

export async function revoke(which: string, flags: TokenFlags): Promise<void> {
  const { location, objects } = storeOf(flags);
  const outcome = await revokeToken(objects, which.trim());
  if (outcome) return print(outcome);
  // The argument is not repeated, since it may be a secret.
  const cure = '`edgeplane token list` shows those that it has. A static token ends when it leaves its variable.';
  throw new EdgeplaneError('not-found', `${location} has no such token. ${cure}`);
}
