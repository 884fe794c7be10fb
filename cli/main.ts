import { Command, CommanderError } from 'commander';
import { version } from '../package.json';
import { EdgeplaneError, messageOf } from '../src/common/errors.ts';
import { commands, verbCommands } from './commands/index.ts';

/** Loads only the command that was named, since start-up is most of what a verb costs. */
async function programFor(name: string | undefined): Promise<Command> {
  const program = new Command('edgeplane')
    .description('A hosted code graph for coding agents and dashboards')
    .version(version)
    .exitOverride();
  const named = commands.get(name ?? '') ?? verbCommands;
  (await named()).register(program);
  if (!program.commands.some((command) => command.name() === name)) {
    for (const load of new Set(commands.values())) (await load()).register(program);
  }
  return program;
}

function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  process.stderr.write(`edgeplane: ${messageOf(error)}\n`);
  if (process.env.EDGEPLANE_DEBUG) console.error(error);
  return error instanceof EdgeplaneError && error.kind === 'usage' ? 2 : 1;
}

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? 0 : exitStatusOf(error)),
);

try {
  await (await programFor(process.argv[2])).parseAsync();
} catch (error) {
  process.exitCode = exitStatusOf(error);
}
