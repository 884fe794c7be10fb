import { afterAll } from 'vitest';
import { digest } from '../../builder/digest.ts';
import { Pool } from '../../builder/parse/pool.ts';
import { repository, scratch } from './repository.ts';

// One pool for a whole test file: starting a parse process costs more than a small digest.
const pool = new Pool();
afterAll(() => pool.close());

/** Digests a repository or folder in this process, into a scratch store unless `options.store` names one. Returns the report. */
export const digestDir = (dir, options = {}) => digest({ dir, pool, ...options, store: options.store ?? scratch() });

/** Commits files to a new repository, named as `options.plane` or `app`, and digests it. The report gains `repo`. */
export async function digestFiles(files, options = {}) {
  const repo = repository(files, options.plane ?? 'app');
  return { ...(await digestDir(repo.dir, options)), repo };
}
