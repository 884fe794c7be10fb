import type { Command } from 'commander';
import { DEFAULT_PORT, parsePort } from '../listen.ts';
import { type StoreOptions, storeLocation, withStoreOptions } from '../options.ts';

async function run(options: StoreOptions & { port: number }): Promise<void> {
  const [{ openStore }, { onlyPlanes }, { serve }] = await Promise.all([
    import('../../builder/publish/store.ts'),
    import('../../src/store/narrow.ts'),
    import('../server.ts'),
  ]);
  const location = storeLocation(options);
  const store = onlyPlanes(openStore(location), options.plane ? [options.plane] : undefined);
  const planes = await store.planes();
  const log = (line: string): void => void process.stderr.write(`${line}\n`);
  const { url, fault } = await serve(store, options.port, process.env, log);
  if (fault) log(`edgeplane: ${fault}`);
  if (planes.length === 0)
    log(`edgeplane: ${location} has no ${options.plane ? `plane ${options.plane}` : 'planes'} yet.`);
  process.stdout.write(`Serving ${location} at ${url}\nMCP: ${url}/mcp\n`);
}

export function register(program: Command): void {
  withStoreOptions(program.command('serve'))
    .description(
      'Serve a store over MCP and HTTP on 127.0.0.1, behind $EDGEPLANE_TOKEN; with --plane, that plane alone',
    )
    .option('--port <n>', 'the port; 0 takes any free one', parsePort, DEFAULT_PORT)
    .action(run);
}
