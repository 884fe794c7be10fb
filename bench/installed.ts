import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { benchDir } from './corpora.ts';

/** A program from npm that is too large to be a dependency. It is installed on demand, in a folder beside the corpora. */
export function installedBin(folder: string, spec: string, name: string): string {
  const prefix = join(benchDir(), folder);
  const bin = join(prefix, 'node_modules/.bin', name);
  if (!existsSync(bin)) {
    mkdirSync(prefix, { recursive: true });
    const args = ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', '--silent', spec];
    execFileSync('npm', args, { cwd: prefix, stdio: ['ignore', 'ignore', 'inherit'] });
  }
  return bin;
}
