// An agent's own rules for paths do not bind an MCP tool. Where they keep a file from it that the tools would serve,
// `init` must not approve the tools on its user's behalf.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Repository } from '../../builder/git/repository.ts';
import { claudeSettings } from '../hooks/access.ts';
import { connect } from '../setup/ask.ts';
import type { Setup } from '../setup/state.ts';

const TIMEOUT_MS = 20_000;
/** Past this many files, one is taken to be served without asking. */
const MAX_ASKED = 200;

/** Claude Code's `Read(…)` rules as patterns of `.gitignore`. `//` begins an absolute path there, and `/` one from the root. */
function claudePatterns(root: string): string[] {
  const rules = claudeSettings(root, process.env).flatMap((each) => [
    ...(each?.permissions?.deny ?? []),
    ...(each?.permissions?.ask ?? []),
  ]);
  return rules.flatMap((rule) => {
    const written = /^Read\((.+)\)$/.exec(rule)?.[1];
    if (!written) return rule === 'Read' ? ['*'] : [];
    const path = written.replace(/^~(?=\/)/, () => `/${homedir()}`);
    if (!path.startsWith('//')) return [path.replace(/^\.\//, '')];
    if (path.startsWith(`/${root}/`)) return [path.slice(root.length + 1)];
    const [, above, rest] = /^\/(.*?\/)(\*\*(?:\/.*)?)$/.exec(path) ?? [];
    return above && rest && root.startsWith(above) ? [rest] : [];
  });
}

/** The first tracked file that `excludes` match and the snapshot does not withhold. */
async function firstServed(setup: Setup, repository: Repository, excludes: string[]): Promise<string | undefined> {
  if (excludes.length === 0) return undefined;
  const listed = await repository.text(['ls-files', '-z', '--cached', '--ignored', ...excludes]);
  const paths = listed.split('\0').filter(Boolean);
  if (paths.length === 0) return undefined;
  try {
    const ask = await connect(setup, TIMEOUT_MS);
    for (const name of paths.slice(0, MAX_ASKED)) if (await ask('snippet', { name, lines: 1 })) return name;
    return paths[MAX_ASKED];
  } catch {
    // A service that cannot be asked may serve any of them.
    return paths[0];
  }
}

/** By the id of each client that `init` would approve the tools for, a file that it may not read and that they would give it. */
export async function deniedFiles(
  setup: Setup,
  repository: Repository | undefined,
): Promise<Record<string, string | undefined>> {
  if (!repository) return {};
  const ignore = join(setup.root, '.geminiignore');
  const patterns = claudePatterns(setup.root).map((pattern) => `--exclude=${pattern}`);
  return {
    claude: await firstServed(setup, repository, patterns),
    gemini: await firstServed(setup, repository, existsSync(ignore) ? [`--exclude-from=${ignore}`] : []),
  };
}
