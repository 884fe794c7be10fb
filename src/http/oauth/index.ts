import type { ExecutionContext } from '@cloudflare/workers-types/index.ts';
import type { MiddlewareHandler } from 'hono';
import { limitBody } from '../guards.ts';
import type { App, AppContext, AppEnv, OAuth } from '../request/context.ts';
import { refuse } from '../request/errors.ts';
import type { Settings } from '../settings.ts';
import { consent } from './consent.ts';
import {
  type GrantProps,
  isMcpPath,
  type OAuthBindings,
  originOf,
  PATHS,
  resourceOf,
  serverFor,
  withOneResource,
} from './server.ts';

const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';

/** The library's access tokens are `user:grant:secret`. Anything else is not worth a read of KV, whose keys are short. */
const ACCESS_TOKEN = /^\w{1,32}:[\w-]{1,64}:[\w-]{1,128}$/;

/** RFC 9728's document. A client checks that it names the very URL that it was given. */
function describeResource(c: AppContext): Response | Promise<Response> {
  const path = new URL(c.req.url).pathname.slice(RESOURCE_METADATA.length) || '/mcp';
  if (!isMcpPath(path)) return refuse(c, 404, 'not-found', 'OAuth is for /mcp and /mcp/{plane} alone.');
  return c.json({
    resource: originOf(c) + path,
    resource_name: 'Edgeplane',
    authorization_servers: [originOf(c)],
    bearer_methods_supported: ['header'],
  });
}

async function tokenRequestOf(c: AppContext): Promise<Request> {
  const body = String(withOneResource(c, new URLSearchParams(await c.req.text())));
  const headers = new Headers(c.req.raw.headers);
  headers.delete('Content-Length');
  return new Request(c.req.url, { method: 'POST', headers, body });
}

/** OAuth for the MCP routes, for clients that cannot send a fixed header. */
export function oauthOver(bindings: OAuthBindings, settings: Settings): OAuth {
  const checkSettings: MiddlewareHandler<AppEnv> = async (c, next) =>
    settings.fault ? refuse(c, 503, 'unavailable', settings.fault) : next();

  async function delegate(c: AppContext, request: Request): Promise<Response> {
    const response = await serverFor(c, settings).fetch(request, bindings, c.executionCtx as ExecutionContext);
    return c.newResponse(response.body, response);
  }

  return {
    mount(app: App) {
      const open = (methods: string[], path: string, handler: (c: AppContext) => Response | Promise<Response>): void =>
        void app.on(methods, path, checkSettings, limitBody, handler);
      open(['GET'], `${RESOURCE_METADATA}/*`, describeResource);
      open(['GET'], '/.well-known/oauth-authorization-server', (c) => delegate(c, c.req.raw));
      open(['POST'], PATHS.register, (c) => delegate(c, c.req.raw));
      open(['POST'], PATHS.token, async (c) => delegate(c, await tokenRequestOf(c)));
      open(['GET', 'POST'], PATHS.authorize, (c) => consent(c, serverFor(c, settings).getOAuthApi(bindings), settings));
    },
    metadataUrl(c) {
      const { origin, pathname } = new URL(c.req.url);
      return isMcpPath(pathname) ? origin + RESOURCE_METADATA + pathname : undefined;
    },
    async tokenBehind(c, presented) {
      if (!isMcpPath(new URL(c.req.url).pathname) || !ACCESS_TOKEN.test(presented)) return undefined;
      const valid = await serverFor(c, settings).validateToken<GrantProps>(resourceOf(c), presented, bindings);
      if (valid) c.var.logged.oauth = true;
      return valid?.props.token;
    },
  };
}
