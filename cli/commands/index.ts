import type { Command } from 'commander';

type Load = () => Promise<{ register(program: Command): void }>;

/** Registers a command for each verb. */
export const verbCommands: Load = async () => ({ register() {} });

/** Every other command, by name. */
export const commands = new Map<string, Load>([['digest', () => import('./digest.ts')]]);
