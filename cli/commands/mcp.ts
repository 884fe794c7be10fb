import { type Command, Option } from 'commander';
import type { Respond } from '../../src/http/mcp/server.ts';
import type { Surface } from '../../src/http/mcp/surface.ts';
import {
  environmentToken,
  environmentUrl,
  repositoryPlane,
  type StoreOptions,
  storeLocation,
  withStoreOptions,
} from '../common/options.ts';

type Options = StoreOptions & { url?: string; tools?: string; allPlanes?: boolean };

interface Backend {
  planes(): Promise<string[]>;
  respond(surface: Surface): Respond;
}

async function storeBackend(location: string): Promise<Backend> {
  const [{ storeScope }, { respondFrom }] = await Promise.all([
    import('../common/source.ts'),
    import('../../src/http/mcp/server.ts'),
  ]);
  return {
    planes: async () => (await storeScope(location)).store.planes(),
    // A scope for each call, so that a later digest is seen.
    respond: (surface) => async (verb, input) => respondFrom(await storeScope(location), surface)(verb, input),
  };
}

async function serviceBackend(url: string): Promise<Backend> {
  const { Service } = await import('../common/service.ts');
  const service = new Service(url, environmentToken());
  return {
    planes: () => service.planes(),
    respond: (surface) => (verb, input) => service.callTool(surface.plane, verb.name, input),
  };
}

async function run(options: Options): Promise<void> {
  const [{ serveStdio }, { createMcpServer }, { surfaceOf }, { surfaceInUrl }] = await Promise.all([
    import('@modelcontextprotocol/server/stdio'),
    import('../../src/http/mcp/server.ts'),
    import('../../src/http/mcp/surface.ts'),
    import('../common/service.ts'),
  ]);
  const url = options.url ?? (options.store ? undefined : environmentUrl());
  const backend = await (url === undefined ? storeBackend(storeLocation(options)) : serviceBackend(url));
  const named = url === undefined ? {} : surfaceInUrl(url);
  const { verbs } = surfaceOf(options.tools ?? named.tools);
  const own = async (): Promise<string | undefined> => (await backend.planes()).find((p) => p === repositoryPlane());
  const surface = { verbs, plane: options.allPlanes ? undefined : (options.plane ?? named.plane ?? (await own())) };
  serveStdio(() => createMcpServer(surface, backend.respond(surface)));
}

export function register(program: Command): void {
  withStoreOptions(program.command('mcp'))
    .description("Serve the verbs over MCP on stdio, pinned to this repository's plane if there is one")
    .addOption(
      new Option('--url <url>', 'ask a hosted service, with $EDGEPLANE_TOKEN (default: $EDGEPLANE_URL)').conflicts(
        'store',
      ),
    )
    .option('--tools <verbs>', 'offer these verbs alone, with commas between them')
    .addOption(new Option('--all-planes', 'pin no plane').conflicts('plane'))
    .action(run);
}
