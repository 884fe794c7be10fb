// Retries reads from storage, and lets the requests that need the same bytes share one read.
import { EdgeplaneError, messageOf } from '../../common/errors.ts';

const ATTEMPTS = 4;
const BACK_OFF_MS = 25;

/** A read whose bytes fail their checks. That may have happened on the way, so `fault` is thrown only if it lasts. */
export class Garbled extends Error {
  constructor(readonly fault: unknown) {
    super(messageOf(fault));
  }
}

/** Runs a read again when it fails, unless it fails with words for the user. */
export async function retrying<T>(what: string, read: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (error instanceof EdgeplaneError) throw error;
      if (attempt === ATTEMPTS) {
        if (error instanceof Garbled) throw error.fault;
        const message = `Storage failed ${ATTEMPTS} times to read ${what} (${messageOf(error)}). Try again.`;
        throw new EdgeplaneError('unavailable', message, { cause: error });
      }
    }
    await new Promise((resolve) => setTimeout(resolve, BACK_OFF_MS * attempt * (1 + Math.random())));
  }
}

export interface PendingRead<T> {
  keys: readonly string[];
  result: Promise<T>;
}

/** Reads under way, shared among requests. What they give must be plain bytes: an R2 body belongs to one request. */
export class PendingReads<T> {
  private readonly byKey = new Map<string, PendingRead<T>>();

  constructor(private readonly timeoutMs: number) {}

  find(key: string): PendingRead<T> | undefined {
    return this.byKey.get(key);
  }

  start(keys: readonly string[], result: Promise<T>): PendingRead<T> {
    const read = { keys, result };
    for (const key of keys) this.byKey.set(key, read);
    return read;
  }

  /** Each waiter has a timer of its own, since a read never settles once the request that began it has ended. */
  async wait(read: PendingRead<T>): Promise<T> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stalled = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${this.timeoutMs} ms`)), this.timeoutMs);
    });
    try {
      return await Promise.race([read.result, stalled]);
    } finally {
      clearTimeout(timer);
      for (const key of read.keys) if (this.byKey.get(key) === read) this.byKey.delete(key);
    }
  }
}
