import {
  createMcpHandler,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { createMcpServer, type Respond, respondFrom } from '../mcp/server.ts';
import { allowedOf, surfaceOf } from '../mcp/surface.ts';
import type { AppContext, Route } from '../request/context.ts';
import { jsonOperation, PLANE_PARAMETER } from '../request/schemas.ts';

const TOOLS_PARAMETER = {
  name: 'tools',
  in: 'query',
  description: 'Verbs, with commas between them',
  schema: { type: 'string' },
};

/** Only clients of 2025-03-26 may send a batch. */
const MAX_BATCH_LENGTH = 20;

/** A batch counts as one request against the limit on concurrency, so its calls take turns. */
function oneAtATime(respond: Respond): Respond {
  let last: Promise<unknown> = Promise.resolve();
  return (verb, input) => {
    const next = last.then(() => respond(verb, input));
    last = next.catch(() => undefined);
    return next;
  };
}

const rpcError = (code: number, message: string, id: unknown = null): object => ({
  jsonrpc: '2.0',
  error: { code, message },
  id,
});

/** The SDK's own fallback streams, so its request would leave the log and the concurrency limit before the verb ran. */
async function serveLegacy(server: Server, request: Request, parsedBody: unknown): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
}

async function serve(c: AppContext): Promise<Response> {
  if (c.req.method !== 'POST') {
    return c.json(rpcError(-32000, 'This server keeps no session and no stream: use POST.'), 405, { Allow: 'POST' });
  }
  const surface = allowedOf(surfaceOf(c.req.queries('tools')?.join(), c.req.param('plane')), c.var.scope);
  const parsedBody: unknown = await c.req.json().catch(() => undefined);
  if (parsedBody === undefined) return c.json(rpcError(-32700, "Parse error: the request's body is not JSON."), 400);
  if (Array.isArray(parsedBody) && parsedBody.length > MAX_BATCH_LENGTH) {
    return c.json(rpcError(-32600, `A batch may hold ${MAX_BATCH_LENGTH} messages at most.`), 400);
  }
  const { method, id } = (parsedBody ?? {}) as { method?: unknown; id?: unknown };
  // Nothing here ever changes under a client. The SDK would hold a stream open, or call its refusal an internal error.
  if (method === 'subscriptions/listen') return c.json(rpcError(-32601, 'Method not found', id), 404);
  const server = (): Server => createMcpServer(surface, oneAtATime(respondFrom(c.var.scope, surface, c.var.logged)));
  const response = (await isLegacyRequest(c.req.raw, parsedBody))
    ? await serveLegacy(server(), c.req.raw, parsedBody)
    : await createMcpHandler(server, { legacy: 'reject' }).fetch(c.req.raw, { parsedBody });
  return c.newResponse(response.body, response);
}

export const mcp: Route = {
  // Each verb says for itself whether it gives source.
  sourceFree: true,
  mount: (app) => app.all('/mcp', serve).all('/mcp/:plane', serve),
  paths: () => ({
    '/mcp': { parameters: [TOOLS_PARAMETER], post: jsonOperation('mcp', 'MCP over Streamable HTTP') },
    '/mcp/{plane}': {
      parameters: [PLANE_PARAMETER, TOOLS_PARAMETER],
      post: jsonOperation('mcpPinned', 'MCP, pinned to one plane'),
    },
  }),
};
