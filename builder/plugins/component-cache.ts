import { homedir } from 'node:os';
import { join } from 'node:path';
import { devDependencies } from '../../package.json';
import { sha256Of } from '../common/checksums.ts';
import { Cache } from '../parse/cache.ts';

/**
 * Downloaded and transpiled components. It holds JavaScript that will be run, so it lies in the user's own folder and
 * never in a store, which a repository could commit.
 */
export function componentCache(): Cache {
  const dir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'edgeplane', 'plugins');
  const fingerprint = sha256Of(devDependencies['@bytecodealliance/jco-transpile']).slice(0, 16);
  return new Cache(dir, fingerprint, { maxBytes: 2 ** 29, rebuild: false });
}
