import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import type { Source } from './source.ts';

const TIMEOUT_MS = 60_000;

export function baseOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password) {
    throw new EdgeplaneError('usage', '--url must be an http:// or https:// address, with no user or password in it');
  }
  // The address that people have at hand is often the MCP one.
  return parsed.origin + parsed.pathname.replace(/\/mcp(\/[^/]*)?\/?$|\/+$/, '');
}

/** The plane and the tools that an MCP address names. */
export function surfaceInUrl(url: string): { plane?: string; tools?: string } {
  const { pathname, searchParams } = new URL(URL.canParse(url) ? url : baseOf(url));
  const plane = /\/mcp\/([^/]+)\/?$/.exec(pathname)?.[1];
  return { plane: plane && decodeURIComponent(plane), tools: searchParams.get('tools') ?? undefined };
}

function parsed<T>(body: string): T | undefined {
  try {
    return JSON.parse(body) as T;
  } catch {
    return undefined;
  }
}

function refusal(base: string, { status }: Response, body: string): EdgeplaneError {
  const error = parsed<{ error?: { kind?: string; message?: unknown } }>(body)?.error;
  if (status === 401)
    return new EdgeplaneError('failure', `${base} refused the token. Set EDGEPLANE_TOKEN to one of its tokens.`);
  if (typeof error?.message === 'string')
    return new EdgeplaneError(error.kind === 'usage' ? 'usage' : 'failure', error.message);
  return new EdgeplaneError(
    'failure',
    `${base} answered HTTP ${status}, and not as an Edgeplane service does. Check --url.`,
  );
}

export interface Service extends Source {
  base: string;
  send(path: string): Promise<[Response, string]>;
  /** Each plane with its default commit. */
  described(): Promise<{ name: string; commit: string | null }[]>;
}

/** Asks a hosted service over REST. It follows no redirect, which could carry the token elsewhere. */
export function serviceSource(url: string, token: string | undefined): Service {
  const base = baseOf(url);
  if (token && /[^!-~]/.test(token.trim())) {
    throw new EdgeplaneError('usage', 'EDGEPLANE_TOKEN holds a space or a character that a header cannot carry');
  }
  const headers = { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token.trim()}` }) };
  const send = async (path: string, init?: RequestInit): Promise<[Response, string]> => {
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(base + path, { ...init, headers, signal, redirect: 'manual' });
      return [response, await response.text()];
    } catch (error) {
      throw new EdgeplaneError('unavailable', `Could not reach ${base}: ${messageOf((error as Error).cause ?? error)}`);
    }
  };
  const described: Service['described'] = async () => {
    const [response, body] = await send('/v1/planes');
    const planes = parsed<{ planes?: { name: string; commit: string | null }[] }>(body)?.planes;
    if (!response.ok || !Array.isArray(planes)) throw refusal(base, response, body);
    return planes;
  };
  return {
    base,
    send,
    described,
    planes: async () => (await described()).map(({ name }) => name),
    async ask(verb, plane, input, format) {
      const path = `/v1/planes/${encodeURIComponent(plane)}/${verb.name}?format=${format}`;
      const [response, body] = await send(path, { method: 'POST', body: JSON.stringify(input) });
      const status = response.headers.get('Edgeplane-Status');
      if (status !== 'ok' && status !== 'candidates' && status !== 'not-found') throw refusal(base, response, body);
      return { status, body: body.replace(/\n$/, '') };
    },
  };
}
