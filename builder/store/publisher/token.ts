// A CI job's OIDC token, which stands in for a bucket's key.
import { decodeJwt } from 'jose';
import { EdgeplaneError } from '../../../src/common/errors.ts';

const TIMEOUT_MS = 30_000;
/** GitHub's tokens last five minutes, which is less than a digest or an upload may take. */
const RENEW_BEFORE_MS = 90_000;

/** Whether this process can get a token. GitHub gives none to a fork's pull request. */
export const hasIdToken = (env: NodeJS.ProcessEnv): boolean =>
  Boolean(env.EDGEPLANE_ID_TOKEN?.trim() || env.ACTIONS_ID_TOKEN_REQUEST_URL);

async function askGitHub(audience: string, env: NodeJS.ProcessEnv): Promise<string> {
  const url = new URL(env.ACTIONS_ID_TOKEN_REQUEST_URL ?? '');
  url.searchParams.set('audience', audience);
  const headers = { Authorization: `Bearer ${env.ACTIONS_ID_TOKEN_REQUEST_TOKEN}` };
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.ok) return ((await response.json()) as { value: string }).value;
  const kind = response.status >= 500 || response.status === 429 ? 'unavailable' : 'failure';
  throw new EdgeplaneError(kind, `GitHub answered HTTP ${response.status} when it was asked for the job's OIDC token.`);
}

/** Gives a function that gives a token for `audience` with time left on it. */
export function idTokens(audience: string, env: NodeJS.ProcessEnv): () => Promise<string> {
  if (!hasIdToken(env)) {
    throw new EdgeplaneError(
      'usage',
      `The store ${audience} is a URL, so it is taken for a publisher, which needs a CI job's OIDC token. On GitHub, give the job the permission id-token: write. On GitLab, list EDGEPLANE_ID_TOKEN under id_tokens. To ask a service, use --url.`,
    );
  }
  let held = { token: '', until: 0 };
  return async () => {
    const given = env.EDGEPLANE_ID_TOKEN?.trim();
    if (given) return given;
    if (Date.now() > held.until) {
      const token = await askGitHub(audience, env);
      const { exp = 0, iat = 0 } = decodeJwt(token);
      held = { token, until: Date.now() + (exp - iat) * 1000 - RENEW_BEFORE_MS };
    }
    return held.token;
  };
}
