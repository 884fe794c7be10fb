import type { Command } from 'commander';

type Load = () => Promise<{ register(program: Command): void }>;

/** Registers a command for each verb. */
export const verbCommands: Load = () => import('./verbs.ts');

const attach: Load = () => import('./attach.ts');

/** Every other command, by name. */
export const commands = new Map<string, Load>([
  ['digest', () => import('./digest.ts')],
  ['export', () => import('./export.ts')],
  ['attach', attach],
  ['attachments', attach],
  ['detach', attach],
  ['publish', () => import('./publish.ts')],
  ['sync', () => import('./sync.ts')],
  ['deploy', () => import('./deploy.ts')],
  ['doctor', () => import('./doctor.ts')],
  ['index', () => import('./store-index.ts')],
  ['prune', () => import('./prune.ts')],
  ['verify', () => import('./verify.ts')],
  ['init', () => import('./init.ts')],
  ['token', () => import('./token.ts')],
  ['plugin', () => import('./plugin.ts')],
  ['mcp', () => import('./mcp.ts')],
  ['serve', () => import('./serve.ts')],
]);
