// Calls to the publishing Worker, which lets a CI job reach its own repository's plane with no stored key.
import { setTimeout as sleep } from 'node:timers/promises';
import { remembered } from '../../../src/common/collections.ts';
import { EdgeplaneError, messageOf } from '../../../src/common/errors.ts';
import { serviceUrl, serviceUrlFault } from '../../../src/query/across/remotes.ts';
import { idTokens } from './token.ts';

const ATTEMPTS = 7;
/** R2 takes one write a second to a key, so the jobs of one repository are a queue, and each waits its turn. */
const THROTTLED_ATTEMPTS = 30;
const FIRST_WAIT_MS = 200;
const MAX_WAIT_MS = 8_000;
/** Finishing an upload copies it, which for gigabytes takes minutes. */
const TIMEOUT_MS = 300_000;

export const isPublisher = (location: string): boolean => /^https?:\/\//i.test(location);

export interface Call {
  method: 'GET' | 'PUT' | 'POST';
  path: string;
  query?: Record<string, string | number>;
  /** Bytes, or a value to send as JSON. */
  body?: unknown;
}

export interface Reply {
  status: number;
  headers: Headers;
  bytes: Uint8Array;
}

export class Publisher {
  private readonly token: () => Promise<string>;
  private own: Promise<string> | undefined;

  constructor(readonly url: string) {
    this.token = idTokens(url, process.env);
  }

  /** The job's plane. The publisher names it, so `wanted` must be that name or another that the repository owns. */
  async plane(wanted?: string): Promise<string> {
    const call = { method: 'POST', path: '/v1/job', body: { known: wanted } } as const;
    this.own ??= this.json<{ plane: string }>(call).then(({ plane }) => plane);
    const plane = await this.own;
    if (wanted === undefined || wanted === plane) return plane;
    throw new EdgeplaneError(
      'failure',
      `This repository's plane is ${plane}, and its jobs cannot write ${wanted}. Name no plane, or that one.`,
    );
  }

  /** A call about the job's plane, with a path below that plane's. */
  async about(call: Call): Promise<Call> {
    return { ...call, path: `/v1/planes/${encodeURIComponent(await this.plane())}${call.path}` };
  }

  async ask<T>(call: Call): Promise<T> {
    return this.json(await this.about(call));
  }

  async json<T>(call: Call): Promise<T> {
    return this.valueOf(await this.send(call));
  }

  /** A reply's JSON. A refusal is thrown, in the publisher's own words. */
  valueOf<T>({ status, bytes }: Reply): T {
    let value: (T & { error?: { message?: string } }) | undefined;
    try {
      value = JSON.parse(new TextDecoder().decode(bytes));
    } catch {
      // What is no JSON comes from another program, and is reported below.
    }
    if (status === 200 && value) return value;
    // The Worker that answers questions gives each of its errors a kind.
    const said = value?.error && !('kind' in value.error) && value.error.message;
    const message = said
      ? `The publisher refused (HTTP ${status}). ${said}`
      : `${this.url} does not answer as a publisher does (HTTP ${status}). Use the address that \`edgeplane deploy\` prints as "publish".`;
    throw new EdgeplaneError(status === 429 || status >= 502 ? 'unavailable' : 'failure', message);
  }

  /** Sends a call, and again with back-off while it may yet pass. Every call bears being made twice. */
  async send(call: Call): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const reply = await this.sendOnce(call).catch((error: Error) => {
        if (error instanceof EdgeplaneError && error.kind !== 'unavailable') throw error;
        if (attempt < ATTEMPTS) return undefined;
        const failed = `${this.url} could not be reached in ${attempt} tries: ${messageOf(error.cause ?? error)}`;
        throw new EdgeplaneError('unavailable', failed);
      });
      const allowed = reply?.status === 429 ? THROTTLED_ATTEMPTS : !reply || reply.status >= 502 ? ATTEMPTS : 1;
      if (reply && attempt >= allowed) return reply;
      await sleep(Math.min(MAX_WAIT_MS, FIRST_WAIT_MS * 2 ** attempt) * (0.25 + Math.random() * 0.75));
    }
  }

  private async sendOnce({ method, path, query = {}, body }: Call): Promise<Reply> {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
    const response = await fetch(url, {
      method,
      headers: { Authorization: `Bearer ${await this.token()}` },
      body: body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { status: response.status, headers: response.headers, bytes: new Uint8Array(await response.arrayBuffer()) };
  }
}

/** A process is one job, so it has one token and one plane at each publisher. */
const publishers = new Map<string, Publisher>();

export function publisherAt(location: string): Publisher {
  const fault = serviceUrlFault(location);
  if (fault) throw new EdgeplaneError('usage', `The store cannot be a publisher's address: ${fault}.`);
  const url = serviceUrl(location);
  return remembered(publishers, url, () => new Publisher(url));
}
