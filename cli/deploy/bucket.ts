import { EdgeplaneError } from '../../src/common/errors.ts';
import { JURISDICTIONS, type Project } from './project.ts';
import type { Wrangler } from './wrangler.ts';

const flagsFor = (jurisdiction: string): string[] =>
  jurisdiction === 'default' ? [] : ['--jurisdiction', jurisdiction];

/**
 * Each jurisdiction has its own bucket names. Without this search, a deploy that was not told of an EU bucket would make an
 * empty one of the same name outside the EU, and bind that.
 */
export async function findJurisdiction(wrangler: Wrangler, bucket: string): Promise<string> {
  // `bucket list` gives only its first page, and `bucket info` needs a further permission.
  const probes = await Promise.all(
    JURISDICTIONS.map((each) => wrangler.attempt(['r2', 'bucket', 'lifecycle', 'list', bucket, ...flagsFor(each)])),
  );
  const found = JURISDICTIONS.filter((_, i) => probes[i]?.ok);
  if (found.length <= 1) return found[0] ?? 'default';
  const message = `There is a bucket ${bucket} in each of these jurisdictions: ${found.join(', ')}. Choose with --jurisdiction.`;
  throw new EdgeplaneError('usage', message);
}

/** Creates the bucket unless it exists, and tells whether it is new. */
export async function createBucket(
  wrangler: Wrangler,
  { bucket, jurisdiction = 'default' }: Project,
): Promise<boolean> {
  const args = ['r2', 'bucket', 'create', bucket, ...flagsFor(jurisdiction)];
  return (await wrangler.run(args, { expected: /code: 10004|already exists/ })).ok;
}
