import type { Command } from 'commander';

type Load = () => Promise<{ register(program: Command): void }>;

/** Registers a command for each verb. */
export const verbCommands: Load = () => import('./verbs.ts');

/** Every other command, by name. */
export const commands = new Map<string, Load>([
  ['digest', () => import('./digest.ts')],
  ['export', () => import('./export.ts')],
  ['serve', () => import('./serve.ts')],
]);
