import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { devDependencies } from '../../package.json';

type Tool = { command: string; first: string[]; shell: boolean };

/** How to run a tool that is too large to ship: its pinned version where that is installed beside this package, else npx. */
export function pinnedTool(name: keyof typeof devDependencies, program: string): Tool {
  for (const modules of createRequire(import.meta.url).resolve.paths(name) ?? []) {
    const manifest = join(modules, name, 'package.json');
    const { version, bin } = JSON.parse(existsSync(manifest) ? readFileSync(manifest, 'utf8') : '{}');
    if (version === devDependencies[name])
      return { command: process.execPath, first: [join(modules, name, bin[program])], shell: false };
  }
  return { command: 'npx', first: ['--yes', `${name}@${devDependencies[name]}`], shell: process.platform === 'win32' };
}
