import type { Command } from 'commander';

// Loaded late, so that `--help` does not load the builder.
const manage = (): Promise<typeof import('../plugin/manage.ts')> => import('../plugin/manage.ts');

export function register(program: Command): void {
  const plugin = program.command('plugin').description('Install, list, remove and write parser plugins');
  plugin
    .command('install')
    .description('Check a plugin and pin its SHA-256 in edgeplane.toml; again, to upgrade it')
    .argument('[source]', 'a path, a URL, or a name in the index (default: choose from the index)')
    .action(async (source?: string) => (await manage()).installPlugin(source));
  plugin
    .command('list')
    .description('List the installed plugins and the built-in languages')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => (await manage()).listPlugins(json));
  plugin
    .command('remove')
    .description("Remove a plugin's pin from edgeplane.toml")
    .argument('<name>')
    .action(async (name: string) => (await manage()).removePlugin(name));
  plugin
    .command('new')
    .description('Start a plugin in TypeScript')
    .argument('<dir>', "a new folder, whose name is the plugin's")
    .option('--extension <extension>', 'the files that it reads (default: its name)')
    .action(async (dir: string, { extension }: { extension?: string }) => (await manage()).newPlugin(dir, extension));
  plugin
    .command('build')
    .description("Build a folder's plugin.ts into a component, with jco")
    .argument('[dir]', 'the folder', '.')
    .option('--out <file>', 'where to write it (default: plugin.wasm in the folder)')
    .action(async (dir: string, { out }: { out?: string }) => (await manage()).buildPlugin(dir, out));
}
