import { type Command, InvalidArgumentError, Option } from 'commander';
import { CLIENTS } from '../../src/common/agent-clients.ts';
import { withStoreOptions } from '../common/options.ts';
import type { InitOptions } from '../init/init.ts';
import { parsePort } from '../serve/listen.ts';
import { HOOKS } from '../setup/state.ts';

function listOf(allowed: readonly string[], orElse?: string): (text: string) => string[] {
  return (text) => {
    const names = text.match(/[^\s,]+/g) ?? [];
    if (text === orElse) return [];
    if (names.length && names.every((name) => allowed.includes(name))) return names;
    throw new InvalidArgumentError(`It must list some of ${allowed.join(', ')}${orElse ? `, or be ${orElse}` : ''}.`);
  };
}

async function run(dir: string | undefined, flags: InitOptions & { stop?: boolean; remove?: boolean }): Promise<void> {
  const [{ init }, { remove, stop }, { inRepository }] = await Promise.all([
    import('../init/init.ts'),
    import('../init/undo.ts'),
    import('../init/lock.ts'),
  ]);
  const say = (label: string, text: string): void => void process.stdout.write(`${label.padEnd(13)}${text}\n`);
  await inRepository(dir, (root) => {
    if (flags.remove) return remove(root, say);
    return flags.stop ? stop(root, say) : init(root, flags, say);
  });
}

export function register(program: Command): void {
  const settingUp = ['url', 'port', 'tools', 'hooks', 'clients', 'rebuild'];
  const hosted = new Option('--url <url>', 'connect them to a hosted service instead (default: $EDGEPLANE_URL)');
  const clients = CLIENTS.map(({ id }) => id);
  withStoreOptions(program.command('init'))
    .description('Digest this repository, keep a server following it, and connect its coding agents')
    .argument('[dir]', 'the repository (default: the one around the working directory)')
    .addOption(hosted.conflicts(['store', 'port', 'rebuild']))
    .option('--port <n>', "the server's port (default: [server] in edgeplane.toml, else the last one used)", parsePort)
    .option('--tools <verbs>', 'offer these verbs alone, with commas between them; or all')
    .option('--hooks <names>', `Claude Code's hooks: some of ${HOOKS.join(',')}; or none`, listOf(HOOKS, 'none'))
    .option('--clients <names>', `also configure these, marker or not: ${clients.join(',')}`, listOf(clients))
    .option('--rebuild', 'digest afresh and restart the server')
    .addOption(new Option('--stop', 'stop the server').conflicts([...settingUp, 'remove']))
    .addOption(new Option('--remove', 'stop the server and undo all that init did').conflicts(settingUp))
    .action(run);
}
