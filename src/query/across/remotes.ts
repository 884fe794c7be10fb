// The other services that this one may call, and the only code that calls them.
import { EdgeplaneError, messageOf } from '../../common/errors.ts';
import { planeNameFault } from '../../format/layout.ts';
import type { Scope } from '../scope/verb.ts';

const REMOTE_TIMEOUT_MS = 5_000;
const MAX_REPLY_BYTES = 4 * 2 ** 20;
/** Parsed, a reply takes about three times its size, of an isolate's 128 MB. */
const MAX_ANSWER_BYTES = 12 * 2 ** 20;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** Why an address cannot be a service's, if it cannot. */
export function serviceUrlFault(url: string): string | undefined {
  if (!URL.canParse(url)) return 'it is no URL';
  const { protocol, hostname, username, password, search, hash } = new URL(url);
  if (protocol !== 'https:' && !(protocol === 'http:' && LOOPBACK.includes(hostname))) {
    return 'it must be https://, or http:// on this machine, since a token is sent to it';
  }
  return username || password || search || hash ? 'it must hold no user, password, query or fragment' : undefined;
}

/** Normalises a service's address, which people often give as that of its MCP endpoint. */
export function serviceUrl(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\/mcp(\/[^/]*)?\/?$|\/+$/, '');
}

/** Tokens by address, from `URL=TOKEN` entries. An error never quotes an entry, which holds a token. */
export function parseRemotes(written: string): Map<string, string> {
  const tokens = new Map<string, string>();
  const entries = written.split(/[;\r\n]/).filter((entry) => entry.trim() !== '');
  for (const [i, entry] of entries.entries()) {
    const refuse = (fault: string): EdgeplaneError =>
      new EdgeplaneError('usage', `EDGEPLANE_REMOTES entry ${i + 1} ${fault}.`);
    const [, url, token] = /^\s*([^=\s]+)\s*=\s*([\w.~+/-]+=*)\s*$/.exec(entry) ?? [];
    if (!url || !token) throw refuse('is not URL=TOKEN. Separate entries with ; or a new line');
    const fault = serviceUrlFault(url);
    if (fault) throw refuse(`has an unfit address: ${fault}`);
    if (tokens.has(serviceUrl(url))) throw refuse('repeats an address');
    tokens.set(serviceUrl(url), token);
  }
  return tokens;
}

const failed = (reason: string): EdgeplaneError => new EdgeplaneError('failure', reason);

/** Words a refusal from its status alone, since the far service's message may name planes hidden from the caller. */
function refusalOf(status: number): string {
  if (status === 401 || status === 403) return 'refused the token that EDGEPLANE_REMOTES gives for it';
  if (status === 404) return 'has no such plane or commit for that token';
  if (status >= 300 && status < 400) return 'answered with a redirect, and none is followed';
  return status === 429 || status === 503 ? `is busy (HTTP ${status})` : `answered HTTP ${status}`;
}

/** What one answer has spent on other services. */
interface Spent {
  bytes: number;
  /** The services that let a call time out. Each of their other planes would cost as long again. */
  silent: Set<string>;
}

async function boundedText(body: ReadableStream<Uint8Array> | null, base: string, spent: Spent): Promise<string> {
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let [text, bytes] = ['', 0];
  try {
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      bytes += part.value.length;
      spent.bytes += part.value.length;
      if (bytes > MAX_REPLY_BYTES) throw failed(`${base} sent more than ${MAX_REPLY_BYTES / 2 ** 20} MB`);
      if (spent.bytes > MAX_ANSWER_BYTES) {
        throw failed(`other services have sent the ${MAX_ANSWER_BYTES / 2 ** 20} MB that one answer may hold`);
      }
      text += decoder.decode(part.value, { stream: true });
    }
    return text + decoder.decode();
  } catch (error) {
    spent.bytes -= bytes;
    throw error;
  }
}

interface Call {
  base: string;
  path: string;
  token: string;
  body: unknown;
  timeoutMs: number;
}

async function post({ base, path, token, body, timeoutMs }: Call, spent: Spent): Promise<string> {
  const late = (): EdgeplaneError => failed(`${base} did not answer within ${timeoutMs} ms`);
  if (spent.silent.has(base)) throw late();
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeoutMs);
  try {
    const response = await fetch(base + path, {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal: abort.signal,
    });
    if (response.status !== 200) throw failed(`${base} ${refusalOf(response.status)}`);
    return await boundedText(response.body, base, spent);
  } catch (error) {
    if (error instanceof EdgeplaneError) throw error;
    if (abort.signal.aborted) {
      spent.silent.add(base);
      throw late();
    }
    const overQuota = /too many subrequests/i.test(messageOf(error));
    throw failed(
      overQuota ? "this request has made all the calls that the Worker's plan allows" : `${base} is unreachable`,
    );
  } finally {
    clearTimeout(timer);
    // Frees the connection of a body that was left unread.
    abort.abort();
  }
}

/** Makes the function by which one answer calls other services, with a budget of its own. */
export type Remotes = () => Required<Scope>['remote'];

/** Calls only the listed addresses, each with its own token. A catalog chooses among them, and can add none. */
export const remotesOver =
  (tokens: ReadonlyMap<string, string>, timeoutMs = REMOTE_TIMEOUT_MS): Remotes =>
  () => {
    const spent: Spent = { bytes: 0, silent: new Set() };
    return async (url, plane, body) => {
      const fault = serviceUrlFault(url);
      if (fault || planeNameFault(plane)) throw failed(`its attachment is unfit: ${fault ?? 'it names no plane'}`);
      const base = serviceUrl(url);
      const token = tokens.get(base);
      if (token === undefined) throw failed(`EDGEPLANE_REMOTES does not list ${base}, so it was not called`);
      const path = `/v1/planes/${encodeURIComponent(plane)}/lookup`;
      const text = await post({ base, path, token, body, timeoutMs }, spent);
      try {
        return JSON.parse(text);
      } catch {
        throw failed(`${base} did not answer in JSON`);
      }
    };
  };
