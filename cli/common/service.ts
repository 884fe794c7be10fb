// The command line's client of an Edgeplane service. It uses node:http, since loading `fetch` would cost a hook more than
// all its work. It follows no redirect, which could carry the token elsewhere.
import { once } from 'node:events';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Rendering } from '../../src/answer/answer.ts';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import type { AnswerSource, Reply } from './source.ts';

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

interface Received {
  status: number | undefined;
  headers: IncomingHttpHeaders;
  body: string;
}

function refusal(base: string, { status, body }: Received): EdgeplaneError {
  const error = parsed<{ error?: { kind?: string; message?: unknown } }>(body)?.error;
  if (status === 401) {
    // The service says why a named token has ended. Its other refusals add nothing to this one.
    const why = /^The token (expired|was) .*/.exec(String(error?.message))?.[0];
    const message = [`${base} refused the token.`, why, 'Set EDGEPLANE_TOKEN to one of its tokens.'];
    return new EdgeplaneError('failure', message.filter(Boolean).join(' '));
  }
  if (typeof error?.message === 'string')
    return new EdgeplaneError(error.kind === 'usage' ? 'usage' : 'failure', error.message);
  return new EdgeplaneError(
    'failure',
    `${base} answered HTTP ${status}, and not as an Edgeplane service does. Check --url.`,
  );
}

interface ToolResult {
  content?: { text?: string }[];
  isError?: boolean;
}

export class Service implements AnswerSource {
  readonly base: string;
  /** By this user agent the service knows to spell an answer's calls as commands. */
  private readonly headers: Record<string, string> = { 'User-Agent': 'edgeplane', 'Content-Type': 'application/json' };

  /** `signal` ends all requests together. Without it, each has a time limit of its own. */
  constructor(
    url: string,
    token?: string,
    private readonly signal?: AbortSignal,
  ) {
    this.base = baseOf(url);
    if (token && /[^!-~]/.test(token.trim())) {
      throw new EdgeplaneError('usage', 'EDGEPLANE_TOKEN holds a space or a character that a header cannot carry');
    }
    if (token) this.headers.Authorization = `Bearer ${token.trim()}`;
  }

  /** Sends a GET, or a POST if there is `json` to send. Any HTTP status is a result. */
  async send(path: string, { json, headers }: { json?: object; headers?: object } = {}): Promise<Received> {
    const url = new URL(this.base + path);
    const { request } = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
    const signal = this.signal ?? AbortSignal.timeout(TIMEOUT_MS);
    // Node's shared agent may use a proxy, which must not see what is sent to a local server.
    const agent = url.hostname === '127.0.0.1' ? false : undefined;
    try {
      const sent = request(url, {
        method: json ? 'POST' : 'GET',
        headers: { ...this.headers, ...headers },
        signal,
        agent,
      });
      sent.on('error', () => {}).end(json && JSON.stringify(json));
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      return { status: response.statusCode, headers: response.headers, body: await text(response) };
    } catch (error) {
      // A name with several addresses fails with one error for each, and has no message of its own.
      const cause = signal.reason ?? (error instanceof AggregateError ? error.errors[0] : error);
      throw new EdgeplaneError('unavailable', `Could not reach ${this.base}: ${messageOf(cause)}`);
    }
  }

  /** Each plane with its default commit. */
  async described(): Promise<{ name: string; commit: string | null }[]> {
    const received = await this.send('/v1/planes');
    const planes = parsed<{ planes?: { name: string; commit: string | null }[] }>(received.body)?.planes;
    if (received.status !== 200 || !Array.isArray(planes)) throw refusal(this.base, received);
    return planes;
  }

  async planes(): Promise<string[]> {
    return (await this.described()).map(({ name }) => name);
  }

  async ask(verb: { name: string }, plane: string, input: object, format: Rendering): Promise<Reply> {
    const path = `/v1/planes/${encodeURIComponent(plane)}/${verb.name}?format=${format}`;
    const received = await this.send(path, { json: input });
    const status = received.headers['edgeplane-status'];
    if (status !== 'ok' && status !== 'candidates' && status !== 'not-found') throw refusal(this.base, received);
    return { status, body: received.body.replace(/\n$/, '') };
  }

  /** Calls an MCP tool and gives its text. The service keeps no session, so one request is enough. */
  async callTool(plane: string | undefined, name: string, input: object): Promise<string> {
    const received = await this.send(plane === undefined ? '/mcp' : `/mcp/${encodeURIComponent(plane)}`, {
      json: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } },
      headers: { Accept: 'application/json, text/event-stream' },
    });
    const result = parsed<{ result?: ToolResult }>(received.body)?.result;
    if (!Array.isArray(result?.content)) throw refusal(this.base, received);
    const answer = result.content.map((part) => part.text ?? '').join('\n');
    if (result.isError) throw new EdgeplaneError('failure', answer);
    return answer;
  }
}
