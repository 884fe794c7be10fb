import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/server/validators/cf-worker';
import { version } from '../../../package.json';
import { renderText } from '../../answer/text.ts';
import { EdgeplaneError, messageOf } from '../../common/errors.ts';
import type { Scope, Verb } from '../../query/scope/verb.ts';
import { onlyPlanes } from '../../store/narrow.ts';
import { askLogged, onPlane } from '../request/answer.ts';
import { toolCalls } from '../request/calls.ts';
import type { Logged } from '../request/context.ts';
import { logError } from '../request/errors.ts';
import { instructionsOf, type Surface, toolOf } from './surface.ts';

/** Gives a verb's answer as text, or throws. */
export type Respond = (verb: Verb, input: Record<string, unknown>) => Promise<string>;

const CACHE_HINT = { ttlMs: 300_000, cacheScope: 'private' } as const;

/** A pinned agent sees its own plane and those attached to it, whatever else its token may read. */
async function pinned(scope: Scope, plane: string): Promise<Scope> {
  const catalog = await scope.store.catalog(plane.replace(/_(git|ops)$/, ''));
  if (!catalog) throw new EdgeplaneError('not-found', `There is no plane ${JSON.stringify(plane)}.`);
  const attached = catalog.attachments.map(({ name }) => name);
  return { ...scope, store: onlyPlanes(scope.store, [catalog.plane, ...attached]) };
}

/** Answers from a store. A scope reads each catalog once, so a long-lived server makes a new one for each call. */
export const respondFrom =
  (scope: Scope, { plane }: Surface, logged: Logged = {}): Respond =>
  async (verb, input) => {
    try {
      const asked = plane === undefined ? input : onPlane(input, plane);
      const allowed = plane === undefined ? scope : await pinned(scope, plane);
      const spelling = toolCalls(plane !== undefined);
      return renderText(await askLogged(logged, verb, asked, { ...allowed, spelling }, 'text'));
    } catch (error) {
      logError(logged, error);
      throw error;
    }
  };

/** An MCP server for any transport and either era. Results are text alone: some clients hide it behind structured content. */
export function createMcpServer(surface: Surface, respond: Respond): Server {
  const server = new Server(
    { name: 'edgeplane', version },
    {
      capabilities: { tools: {} },
      instructions: instructionsOf(surface),
      cacheHints: { 'tools/list': CACHE_HINT, 'server/discover': CACHE_HINT },
      // Nothing is validated with it, and Node's default costs milliseconds to build.
      jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
    },
  );
  server.setRequestHandler('tools/list', () => ({ tools: surface.verbs.map((verb) => toolOf(verb, surface)) }));
  server.setRequestHandler('tools/call', async ({ params }) => {
    const verb = surface.verbs.find(({ name }) => name === params.name);
    if (!verb) {
      const known = surface.verbs.map(({ name }) => name).join(', ');
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}. The tools: ${known}.`);
    }
    try {
      return { content: [{ type: 'text', text: await respond(verb, params.arguments ?? {}) }] };
    } catch (error) {
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });
  return server;
}
