import { realpathSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { checkPlaneName } from '../../src/format/layout.ts';
import { onlyPlanes } from '../../src/store/narrow.ts';
import { repositoryPlane, rootOf, type StoreOptions, storeLocation, withStoreOptions } from '../common/options.ts';
import { DEFAULT_PORT, parsePort, pinnedPort } from '../serve/listen.ts';

type Options = StoreOptions & { port?: number; watch?: string | true; watchPlane?: string };

const log = (line: string): void => void process.stderr.write(`${line}\n`);

async function run(options: Options): Promise<void> {
  const [{ objectsAt, openStore }, { serve }, { repositoryAt, watch }] = await Promise.all([
    import('../../builder/store/location.ts'),
    import('../serve/server.ts'),
    import('../serve/watch.ts'),
  ]);
  const repository = options.watch ? await repositoryAt(options.watch === true ? '.' : options.watch) : undefined;
  const root = repository?.root ?? rootOf(process.cwd());
  const location = storeLocation(options, root);
  const plane = options.plane ?? options.watchPlane ?? repositoryPlane(root);
  if (repository) checkPlaneName(plane);
  const store = onlyPlanes(openStore(location), options.plane ? [options.plane] : undefined);
  const planes = await store.planes();
  const port = options.port ?? (await pinnedPort(root)) ?? DEFAULT_PORT;
  const { url, fault } = await serve(store, port, process.env, log, {
    root: realpathSync(root),
    objects: objectsAt(location),
  });
  if (fault) log(`edgeplane: ${fault}`);
  if (planes.length === 0)
    log(`edgeplane: ${location} has no ${options.plane ? `plane ${options.plane}` : 'planes'} yet.`);
  process.stdout.write(`Serving ${location} at ${url}\nMCP: ${url}/mcp\nDashboard: ${url}/\n`);
  // `init` waits for this.
  process.send?.(url);
  if (!repository) return;
  // Only an orderly exit stops a digest that is under way.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(0));
  await watch({ repository, store: location, plane }, log);
  log(`edgeplane: the repository at ${root} is gone.`);
  process.exit(1);
}

export function register(program: Command): void {
  withStoreOptions(program.command('serve'))
    .description(
      'Serve a store over MCP and HTTP on 127.0.0.1, behind $EDGEPLANE_TOKEN; with --plane, that plane alone',
    )
    .option(
      '--port <n>',
      `the port; 0 takes any free one (default: [server] in edgeplane.toml, else ${DEFAULT_PORT})`,
      parsePort,
    )
    .option('--watch [dir]', "digest a repository's HEAD whenever it moves (default: this repository)")
    .addOption(new Option('--watch-plane <name>', 'the plane to digest into, with every plane served').hideHelp())
    .action(run);
}
