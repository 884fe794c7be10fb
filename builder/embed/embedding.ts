import { setTimeout as sleep } from 'node:timers/promises';
import { slices } from '../../src/common/collections.ts';
import { type Embed, embedderOf } from '../../src/common/embed.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { sha256Of } from '../common/checksums.ts';
import type { Cache } from '../parse/cache.ts';

/** A batch of this size is within what hosted services and local servers take at once. */
const TEXTS_PER_REQUEST = 32;
const [REQUESTS_AT_ONCE, TIMEOUT_MS] = [4, 120_000];
const PAUSES_MS = [250, 2_000, 15_000];

export interface Embedding {
  model: string;
  embed: Embed;
  /** Before each further try of a request that failed for a passing reason. */
  pausesMs?: readonly number[];
}

/** Reads the model that `--embed` uses from the environment, so that a missing setting fails before any work is done. */
export function embeddingOf(env: NodeJS.ProcessEnv): Embedding {
  const [embed, model] = [embedderOf(env), env.EDGEPLANE_EMBED_MODEL?.trim()];
  if (embed && model) return { embed, model };
  const missing = [!embed && 'EDGEPLANE_EMBED_URL (an OpenAI-compatible endpoint)', !model && 'EDGEPLANE_EMBED_MODEL'];
  throw new EdgeplaneError('usage', `--embed needs ${missing.filter(Boolean).join(' and ')}.`);
}

/** Only a vector's direction counts, and a byte a dimension keeps it. */
function directionOf(vector: readonly number[]): Int8Array {
  const widest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Int8Array.from(vector, (value) => Math.round((127 * value) / widest));
}

async function patiently(
  { embed, model, pausesMs = PAUSES_MS }: Embedding,
  texts: readonly string[],
): Promise<number[][]> {
  for (let tries = 0; ; tries++) {
    try {
      return await embed(model, texts, TIMEOUT_MS);
    } catch (error) {
      if (!(error instanceof EdgeplaneError) || error.kind !== 'unavailable' || tries === pausesMs.length) throw error;
      await sleep(pausesMs[tries]);
    }
  }
}

/** The vector of each text. The endpoint is asked only for what the cache lacks, which keeps whatever it answered. */
export async function embedAll(
  embedding: Embedding,
  cache: Cache,
  texts: readonly string[],
  progress: (count: { done: number; total: number }) => void,
): Promise<Int8Array[]> {
  const keyOf = (text: string): string => sha256Of(`${embedding.model}\0${text}`);
  const vectors = new Map<string, Int8Array>();
  const missing = [...new Set(texts)].filter((text) => {
    const cached = cache.get(keyOf(text));
    if (cached) vectors.set(text, new Int8Array(cached));
    return !cached;
  });
  const batches = slices(missing, TEXTS_PER_REQUEST);
  let done = 0;
  const work = async (): Promise<void> => {
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      const answered = await patiently(embedding, batch).catch((error: unknown) => {
        batches.length = 0;
        throw error;
      });
      for (const [i, text] of batch.entries()) {
        const vector = directionOf(answered[i] as number[]);
        vectors.set(text, vector);
        cache.set(keyOf(text), new Uint8Array(vector.buffer));
      }
      done += batch.length;
      progress({ done, total: missing.length });
    }
  };
  for (const outcome of await Promise.allSettled(Array.from({ length: REQUESTS_AT_ONCE }, work))) {
    if (outcome.status === 'rejected') throw outcome.reason;
  }
  if (new Set([...vectors.values()].map(({ length }) => length)).size > 1) {
    throw new EdgeplaneError(
      'failure',
      'the vectors of one model differ in length; if the model has changed, pass --rebuild',
    );
  }
  return texts.map((text) => vectors.get(text) as Int8Array);
}
