import { createHash } from 'node:crypto';
import { slices } from '../../src/common/collections.ts';
import { pathOf } from '../common/encoding.ts';
import { GitError } from '../git/process.ts';
import type { Repository } from '../git/repository.ts';
import type { Cache } from '../parse/cache.ts';
import type { CommitRecord } from './commits.ts';

/** `blob` is an object id after `f` (a file), `l` (a link) or `s` (a submodule); it is empty for a deletion. */
export type Edit = [path: string, blob: string, renamedFrom?: string];

export interface Diffs {
  /** For each commit, how it differs from its first parent. */
  edits: Edit[][];
  /** False where only renames without a change could be found. */
  renames: boolean;
}

const TYPES: Record<string, string> = { '120000': 'l', '160000': 's' };
const SHA1_LENGTH = 40;
const COLON = 0x3a;
const PAIRS_PER_RUN = 5_000;

/** Reads `diff-tree --stdin -z`: a line that repeats each pair of trees, then its records. */
function parseDiffs(output: Buffer): Map<string, Edit[]> {
  const diffs = new Map<string, Edit[]>();
  let edits: Edit[] = [];
  let at = 0;
  const until = (byte: number): Buffer => {
    const start = at;
    at = output.indexOf(byte, at) + 1 || output.length;
    return output.subarray(start, at - 1);
  };
  while (at < output.length) {
    if (output[at] !== COLON) {
      edits = [];
      diffs.set(String(until(0x0a)), edits);
      continue;
    }
    const [, mode = '', , oid, status = ''] = String(until(0)).split(' ');
    const path = pathOf(until(0));
    const blob = status === 'D' ? '' : (TYPES[mode] ?? 'f') + oid;
    edits.push(status.startsWith('R') ? [pathOf(until(0)), blob, path] : [path, blob]);
  }
  return diffs;
}

async function diffTrees(
  repository: Repository,
  pairs: readonly string[],
  renames: string,
): Promise<Map<string, Edit[]>> {
  const format = ['-r', '-z', '--raw', '--no-abbrev'];
  const args = ['diff-tree', '--stdin', ...format, '--ignore-submodules=none', '-l1000', renames];
  const diffs = new Map<string, Edit[]>();
  for (const some of slices(pairs, PAIRS_PER_RUN)) {
    const output = await repository.run(args, `${some.join('\n')}\n`);
    for (const [pair, edits] of parseDiffs(output)) diffs.set(pair, edits);
  }
  return diffs;
}

/** Diffs are cached in sixteen entries, so that a new commit rewrites only one of them. */
const shardOf = (pair: string): string => `history diffs 1 ${pair.at(-1)}`;

function cachedDiffs(cache: Cache, pairs: readonly string[]): Map<string, Edit[]> {
  const shards = [...new Set(pairs.map(shardOf))];
  return new Map(shards.flatMap((shard) => JSON.parse(String(cache.get(shard) ?? '[]')) as [string, Edit[]][]));
}

export async function readDiffs(
  repository: Repository,
  commits: readonly CommitRecord[],
  cache: Cache,
): Promise<Diffs> {
  const empty = createHash(commits[0]?.tree.length === SHA1_LENGTH ? 'sha1' : 'sha256')
    .update('tree 0\0')
    .digest('hex');
  const pairs = commits.map(({ tree, parents: [first = -1] }) => `${commits[first]?.tree ?? empty} ${tree}`);
  const diffs = cachedDiffs(cache, pairs);
  const wanted = [...new Set(pairs)].filter((pair) => !diffs.has(pair));
  let renames = true;
  const fresh = await diffTrees(repository, wanted, '-M').catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    // A partial clone lacks the blobs to compare.
    renames = false;
    return diffTrees(repository, [...new Set(pairs)], '-M100%');
  });
  for (const [pair, edits] of fresh) diffs.set(pair, edits);
  const edits = pairs.map((pair) => {
    const found = diffs.get(pair);
    if (!found) throw new GitError('diff-tree', `the trees ${pair} could not be read`);
    return found;
  });
  for (const shard of new Set(renames ? wanted.map(shardOf) : [])) {
    cache.set(shard, JSON.stringify([...diffs].filter(([pair]) => shardOf(pair) === shard)));
  }
  return { edits, renames };
}
