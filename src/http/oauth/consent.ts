// The authorization endpoint: a person is shown who asks, and answers with a token.
import { AuthorizationError, CimdFetchError, type OAuthHelpers } from '@cloudflare/workers-oauth-provider';
import { accessOf } from '../access.ts';
import type { AppContext } from '../request/context.ts';
import type { Settings } from '../settings.ts';
import { showConsent, showFailure } from './page.ts';
import { type GrantProps, withOneResource } from './server.ts';

/** The form is posted to the page's own URL, so both methods have the client's request in their query. */
function requestOf(c: AppContext, oauth: OAuthHelpers): ReturnType<OAuthHelpers['parseAuthRequest']> {
  const url = new URL(c.req.url);
  url.search = String(withOneResource(c, url.searchParams));
  return oauth.parseAuthRequest(new Request(url));
}

function keepHeaders(c: AppContext, headers: Headers): void {
  for (const [name, value] of headers) c.header(name, value);
}

async function ask(c: AppContext, oauth: OAuthHelpers): Promise<Response> {
  const request = await requestOf(c, oauth);
  const description = await oauth.describeConsent(request);
  const { handle, headers } = await oauth.beginConsent(request);
  keepHeaders(c, headers);
  return showConsent(c, description, handle);
}

async function decide(c: AppContext, oauth: OAuthHelpers, { grants }: Settings): Promise<Response> {
  const form = new URLSearchParams(await c.req.text());
  const handle = form.get('handle') ?? '';
  if (form.get('decision') !== 'allow') {
    keepHeaders(c, (await oauth.denyConsent(c.req.raw, handle)).headers);
    return c.body(null, 303);
  }
  const token = (form.get('token') ?? '').trim().replace(/^Bearer +/i, '');
  const access = await accessOf(c, grants, token);
  if ('refused' in access) {
    c.var.logged.error = 'unauthorized';
    return showConsent(c, await oauth.describeConsent(await requestOf(c, oauth)), handle, access.refused);
  }
  const { request, headers } = await oauth.approveConsent(c.req.raw, handle);
  const { redirectTo } = await oauth.completeAuthorization({
    request,
    userId: access.id ?? 'static',
    metadata: { token: access.name },
    scope: request.scope,
    props: { token } satisfies GrantProps,
    // Several people may share a token and a client, and one's consent must not end another's.
    revokeExistingGrants: false,
  });
  keepHeaders(c, headers);
  return c.redirect(redirectTo, 303);
}

/** A faulty request is shown and never redirected: anyone can register a client, and so choose where a redirect would go. */
export async function consent(c: AppContext, oauth: OAuthHelpers, settings: Settings): Promise<Response> {
  try {
    return await (c.req.method === 'POST' ? decide(c, oauth, settings) : ask(c, oauth));
  } catch (error) {
    if (!(error instanceof AuthorizationError || error instanceof CimdFetchError)) throw error;
    const isUnread = error instanceof CimdFetchError;
    c.var.logged.error = isUnread ? 'invalid_client' : error.code;
    return showFailure(c, isUnread ? 'The document that describes this app could not be read.' : error.description);
  }
}
