// The client of an embedding service, which turns texts into vectors for search.
import { EdgeplaneError, messageOf } from './errors.ts';

/** One vector for each text, in order. An `unavailable` error may pass; any other will not. */
export type Embed = (model: string, texts: readonly string[], timeoutMs: number) => Promise<number[][]>;

const MAX_VECTOR_LENGTH = 8_192;

const KEY_HINT = ' (check EDGEPLANE_EMBED_KEY)';
const HINTS: Record<number, string> = { 401: KEY_HINT, 403: KEY_HINT, 404: ' (check its URL and the model)' };

const isVector = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length > 0 && value.length <= MAX_VECTOR_LENGTH && value.every(Number.isFinite);

function vectorsOf(body: unknown, count: number): number[][] {
  const data = (body as { data?: unknown } | null)?.data;
  const vectors: unknown[] = Array.from({ length: count });
  for (const [i, item] of (Array.isArray(data) && data.length === count ? data : []).entries()) {
    if (Number.isInteger(item?.index ?? i) && (item?.index ?? i) < count) vectors[item?.index ?? i] = item?.embedding;
  }
  if (vectors.every(isVector)) return vectors;
  throw new EdgeplaneError('failure', 'the embedding endpoint did not answer with one vector for each text');
}

function addressOf(base: string): URL {
  const url = /^https?:\/\//i.test(base) && URL.canParse(base) ? new URL(base) : undefined;
  if (!url || url.username || url.password) {
    const wanted = 'an http or https URL with no password, such as http://localhost:11434/v1';
    throw new EdgeplaneError('usage', `EDGEPLANE_EMBED_URL must be ${wanted}.`);
  }
  url.pathname = url.pathname.replace(/(?:\/embeddings)?\/*$/, '/embeddings');
  return url;
}

/** The OpenAI-compatible endpoint that the environment names, if any. No error of it repeats the key or its replies. */
export function embedderOf(env: Readonly<Record<string, unknown>>): Embed | undefined {
  const [base, key] = [String(env.EDGEPLANE_EMBED_URL ?? '').trim(), String(env.EDGEPLANE_EMBED_KEY ?? '').trim()];
  if (!base) return undefined;
  const url = addressOf(base);
  if (/[^!-~]/.test(key))
    throw new EdgeplaneError('usage', 'EDGEPLANE_EMBED_KEY holds a character that a header cannot carry.');
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  return async (model, input, timeoutMs) => {
    const [body, signal] = [JSON.stringify({ model, input }), AbortSignal.timeout(timeoutMs)];
    const unreached = (cause: unknown): never => {
      const why = signal.aborted
        ? `did not answer in ${timeoutMs / 1_000} s`
        : `could not be reached (${messageOf(cause)})`;
      throw new EdgeplaneError('unavailable', `the embedding endpoint ${why}`, { cause });
    };
    // A redirect could take the key, and the source, to another host.
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' }).catch(unreached);
    const text = await response.text().catch(unreached);
    if (!response.ok) {
      const { status } = response;
      const kind = status === 429 || status >= 500 ? 'unavailable' : 'failure';
      throw new EdgeplaneError(kind, `the embedding endpoint answered ${status}${HINTS[status] ?? ''}`);
    }
    return vectorsOf(await new Response(text).json().catch(() => null), input.length);
  };
}

/** For a service, where a wrong setting should cost only the vectors: it is told by each answer that misses them. */
export const queryEmbedderOf =
  (env: Readonly<Record<string, unknown>>): Embed =>
  async (...call) => {
    const embed = embedderOf(env);
    if (embed) return embed(...call);
    throw new EdgeplaneError('usage', 'EDGEPLANE_EMBED_URL is not set where this was answered');
  };
