// The real bundle in workerd, with what it takes to watch it.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { type Edge, startEdge } from '../../scripts/edge/workerd.ts';
import { type Memory, peakDuring } from './memory.ts';

export const TOKEN = randomBytes(32).toString('hex');

export interface Conditions {
  /** Any change makes the Worker start afresh, with empty caches. */
  variables?: Record<string, unknown>;
  fault?: 'fail' | 'stall' | 'short' | 'flip';
  /** Of the reads that the fault strikes. Default: all. */
  share?: number;
  latencyMs?: number;
}

export interface Reply {
  status: number;
  retryAfter?: string;
  body: string;
  ms: number;
  /** Calls to R2, their bytes, and how many were spoiled. */
  costs: { calls: number; bytes: number; faults: number };
}

export interface Service extends Edge {
  logs: string[];
  /** Sends a stream as it is, and anything else as JSON. */
  post(path: string, body: unknown, conditions?: Conditions, signal?: AbortSignal): Promise<Reply>;
  get(path: string, conditions?: Conditions): Promise<Reply>;
  peakDuring<T>(everyMs: number, work: () => Promise<T>): Promise<[T, Memory]>;
}

/** On a connection of its own: a busy workerd closes an idle one just as it is used again. */
async function send(
  method: string,
  url: string,
  input: unknown,
  conditions: Conditions = {},
  signal?: AbortSignal,
): Promise<Reply> {
  const started = performance.now();
  const headers = {
    Authorization: `Bearer ${TOKEN}`,
    'Content-Type': 'application/json',
    Accept: 'application/json, text/event-stream',
    'Test-Conditions': JSON.stringify(conditions),
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const sending = request(url, { method, headers, signal, agent: false }, resolve).on('error', reject);
    if (input instanceof Readable) input.pipe(sending);
    else sending.end(JSON.stringify(input));
  });
  const body = await text(response);
  const { 'retry-after': retryAfter, 'test-costs': costs = '{}' } = response.headers;
  return {
    status: response.statusCode ?? 0,
    retryAfter,
    body,
    ms: performance.now() - started,
    costs: JSON.parse(String(costs)),
  };
}

export async function withService<T>(
  store: string,
  use: (service: Service) => Promise<T>,
  env: Record<string, string> = {},
): Promise<T> {
  const logs: string[] = [];
  const wrapper = readFileSync(new URL('wrapper.js', import.meta.url), 'utf8');
  const log = (line: string): void => void logs.push(line);
  const edge = await startEdge({ store, wrapper, inspect: true, env: { EDGEPLANE_TOKEN: TOKEN, ...env }, log });
  const post: Service['post'] = (path, ...rest) => send('POST', edge.url + path, ...rest);
  const get: Service['get'] = (path, conditions) => send('GET', edge.url + path, undefined, conditions);
  const peak: Service['peakDuring'] = (everyMs, work) => peakDuring(edge, everyMs, work);
  try {
    return await use({ ...edge, logs, post, get, peakDuring: peak });
  } catch (error) {
    console.error(`The end of workerd's log:\n${logs.slice(-10).join('\n')}`);
    throw error;
  } finally {
    await edge.close();
  }
}
