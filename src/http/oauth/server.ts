// The authorization server. It runs in the Worker alone, and keeps its clients and grants in KV, never in the store.
//
// A grant holds the token that a person gave on the consent page, which the library encrypts. Every request and every
// refresh checks that token again, so the grant has the token's scope and ends with it.
import { OAuthAuthorizationServer, OAuthError } from '@cloudflare/workers-oauth-provider';
import type { KVNamespace } from '@cloudflare/workers-types/index.ts';
import { messageOf } from '../../common/errors.ts';
import { accessOf } from '../access.ts';
import type { AppContext } from '../request/context.ts';
import type { Settings } from '../settings.ts';

export type OAuthBindings = { OAUTH_KV: KVNamespace };

export type GrantProps = { token: string };

export const PATHS = { authorize: '/oauth/authorize', token: '/oauth/token', register: '/oauth/register' } as const;

/** A grant that is not refreshed for this long ends. */
const IDLE_SECONDS = 30 * 86_400;

export const originOf = (c: AppContext): string => new URL(c.req.url).origin;

/** Every grant is for this one resource. */
export const resourceOf = (c: AppContext): string => `${originOf(c)}/mcp`;

export const isMcpPath = (path: string): boolean => /^\/mcp(\/[^/]+)?\/?$/.test(path);

/**
 * A client names the URL that it was given, which may be pinned to a plane. Pinning keeps nobody out, so all such URLs
 * are one resource. Any other stays as it is, for the library to refuse.
 */
export function withOneResource(c: AppContext, parameters: URLSearchParams): URLSearchParams {
  const isOurs = (url: URL): boolean => url.origin === originOf(c) && isMcpPath(url.pathname);
  return new URLSearchParams(
    Array.from(parameters, ([name, value]): [string, string] => [
      name,
      name === 'resource' && URL.canParse(value) && isOurs(new URL(value)) ? resourceOf(c) : value,
    ]),
  );
}

/** The server for one request. Its issuer is the origin that was asked, since a Worker is not told its own. */
export function serverFor(c: AppContext, { grants }: Settings): OAuthAuthorizationServer<OAuthBindings> {
  return new OAuthAuthorizationServer<OAuthBindings>({
    issuer: originOf(c),
    resources: [resourceOf(c)],
    authorizeEndpoint: PATHS.authorize,
    tokenEndpoint: PATHS.token,
    clientRegistrationEndpoint: PATHS.register,
    clientIdMetadataDocumentEnabled: true,
    refreshTokenTTL: IDLE_SECONDS,
    refreshTokenIdleTTL: IDLE_SECONDS,
    async tokenExchangeCallback({ props }) {
      const access = await accessOf(c, grants, (props as GrantProps).token).catch((error: unknown) => {
        throw new OAuthError('temporarily_unavailable', { description: messageOf(error), statusCode: 503 });
      });
      // On this error the library also deletes the grant.
      if ('refused' in access) throw new OAuthError('invalid_grant', { description: access.refused });
    },
    onError({ code, internal }) {
      Object.assign(c.var.logged, { error: code, detail: internal?.reason });
    },
  });
}
