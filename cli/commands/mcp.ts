import { type Command, Option } from 'commander';
import type { Respond } from '../../src/http/mcp/server.ts';
import type { Surface } from '../../src/http/mcp/surface.ts';
import {
  environmentToken,
  repositoryPlane,
  type StoreOptions,
  serviceOf,
  storeLocation,
  urlOption,
  withStoreOptions,
} from '../common/options.ts';
import { Service, surfaceInUrl } from '../common/service.ts';
import { storeScope } from '../common/source.ts';

type Options = StoreOptions & { url?: string; tools?: string; allPlanes?: boolean };

interface Backend {
  planes(): Promise<string[]>;
  respond(surface: Surface): Respond;
}

async function storeBackend(location: string): Promise<Backend> {
  const { respondFrom } = await import('../../src/http/mcp/server.ts');
  return {
    planes: async () => (await storeScope(location)).store.planes(),
    // A scope for each call, so that a later digest is seen.
    respond: (surface) => async (verb, input) => respondFrom(await storeScope(location), surface)(verb, input),
  };
}

function serviceBackend(url: string): Backend {
  const service = new Service(url, environmentToken());
  return {
    planes: () => service.planes(),
    respond: (surface) => (verb, input) => service.callTool(surface.plane, verb.name, input),
  };
}

async function run(options: Options): Promise<void> {
  const [{ serveStdio }, { createMcpServer }, { surfaceOf }] = await Promise.all([
    import('@modelcontextprotocol/server/stdio'),
    import('../../src/http/mcp/server.ts'),
    import('../../src/http/mcp/surface.ts'),
  ]);
  const url = serviceOf(options);
  const backend = url === undefined ? await storeBackend(storeLocation(options)) : serviceBackend(url);
  const named = url === undefined ? {} : surfaceInUrl(url);
  const { verbs } = surfaceOf(options.tools ?? named.tools);
  const own = async (): Promise<string | undefined> => (await backend.planes()).find((p) => p === repositoryPlane());
  const surface = { verbs, plane: options.allPlanes ? undefined : (options.plane ?? named.plane ?? (await own())) };
  serveStdio(() => createMcpServer(surface, backend.respond(surface)));
}

export function register(program: Command): void {
  withStoreOptions(program.command('mcp'))
    .description("Serve the verbs over MCP on stdio, pinned to this repository's plane if there is one")
    .addOption(urlOption())
    .option('--tools <verbs>', 'offer these verbs alone, with commas between them')
    .addOption(new Option('--all-planes', 'pin no plane').conflicts('plane'))
    .action(run);
}
