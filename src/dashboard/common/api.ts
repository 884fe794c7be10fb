import type { Answer } from './types.ts';

const TOKEN_KEY = 'edgeplane.token';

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

/** The REST API. Paths are relative, so the page also works below a proxy's prefix. */
export class Api {
  constructor(
    private readonly token: string,
    private readonly onRevoked?: () => void,
  ) {}

  async send(path: string, query: Query = {}): Promise<Response> {
    const init: RequestInit = { headers: { Authorization: `Bearer ${this.token}` }, cache: 'no-store' };
    const response = await fetch(`${path}?${queryString(query)}`, init).catch(() => {
      throw new Refusal(0, 'The service could not be reached.');
    });
    // A verb that found nothing has still answered.
    if (response.ok || response.headers.has('Edgeplane-Status')) return response;
    if (response.status === 401) this.onRevoked?.();
    const body = await response.json().catch(() => undefined);
    throw new Refusal(response.status, body?.error?.message ?? `The service answered HTTP ${response.status}.`);
  }

  async get<T>(path: string, query: Query = {}): Promise<T> {
    return (await this.send(path, query)).json();
  }

  ask<T extends Answer>(plane: string, verb: string, query: Query = {}): Promise<T> {
    return this.get(`v1/planes/${encodeURIComponent(plane)}/${verb}`, query);
  }
}
