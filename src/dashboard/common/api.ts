import type { Answer } from './types.ts';

const TOKEN_KEY = 'edgeplane.token';
const PATIENCE_SECONDS = 20;

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A browser may refuse storage. The token then lasts until the page is reloaded. */
export function stored(storage: () => Storage, key: string, value?: string | null): string | undefined {
  try {
    if (value === null) storage().removeItem(key);
    else if (value !== undefined) storage().setItem(key, value);
    return storage().getItem(key) ?? undefined;
  } catch {
    return value ?? undefined;
  }
}

/** Session storage belongs to one tab, and ends with it. */
export const tabToken = (token?: string | null): string | undefined => stored(() => sessionStorage, TOKEN_KEY, token);

export type Query = Record<string, string | number | undefined>;

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

type Body = { error?: { message?: string } };

function parsed(text: string): Body | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function causeOf({ status, ok }: Response, body: Body | undefined): string {
  const message = body?.error?.message;
  // A refusal of bad input starts with the verb or the path that was asked, which a reader never saw.
  if (message && status === 400) return `This link or search cannot be used: ${message.replace(/^[\w/]+: /, '')}`;
  const foreign = 'What answered is not Edgeplane. A proxy or a sign-in page may be in the way.';
  return message ?? (ok ? foreign : `The service answered HTTP ${status}.`);
}

/** The REST API. Paths are relative, so the page also works below a proxy's prefix. */
export class Api {
  constructor(
    private readonly token: string,
    private readonly onRevoked?: () => void,
  ) {}

  async get<T>(path: string, query: Query = {}): Promise<T> {
    const { response, text } = await this.fetchWhole(`${path}?${queryString(query)}`);
    const body = parsed(text);
    // A verb that found nothing has still answered.
    const answered = response.ok || response.headers.has('Edgeplane-Status');
    if (answered && body) return body as T;
    if (response.status === 401) this.onRevoked?.();
    throw new Refusal(response.status, causeOf(response, body));
  }

  private async fetchWhole(url: string): Promise<{ response: Response; text: string }> {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_SECONDS * 1000);
    try {
      const headers = { Authorization: `Bearer ${this.token}`, 'Edgeplane-Client': 'dashboard' };
      const response = await fetch(url, { headers, cache: 'no-store', signal: patience.signal });
      return { response, text: await response.text() };
    } catch {
      const late = `The service did not answer within ${PATIENCE_SECONDS} seconds.`;
      throw new Refusal(0, patience.signal.aborted ? late : 'The service could not be reached.');
    } finally {
      clearTimeout(timer);
    }
  }

  ask<T extends Answer>(plane: string, verb: string, query: Query = {}): Promise<T> {
    return this.get(`v1/planes/${encodeURIComponent(plane)}/${verb}`, query);
  }

  /** The page at a cursor, of the same commit as `first`. */
  askOn<T extends Answer>(first: T, query: Query, cursor: string): Promise<T> {
    return this.ask(first.plane, first.verb, { ...query, cursor, ref: first.commit ?? undefined });
  }

  /** Every page of an answer. */
  async askWhole<T extends Answer>(plane: string, verb: string, query: Query = {}): Promise<T[]> {
    const pages = [await this.ask<T>(plane, verb, query)];
    for (let cursor = pages[0]?.cursor; cursor; cursor = pages.at(-1)?.cursor)
      pages.push(await this.askOn(pages[0] as T, query, cursor));
    return pages;
  }
}
