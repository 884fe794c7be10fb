import { EdgeplaneError } from '../../common/errors.ts';
import type { Objects } from '../../format/objects.ts';
import type { ReadLimits } from './limits.ts';

/** A cache that outlives the isolate. It may lose or garble anything, so what it gives is checked like any read. */
export interface EdgeCache {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, bytes: Uint8Array): void;
}

export interface Usage {
  reads: number;
  bytes: number;
}

/** The storage that one request reads, with a count of what it has read. */
export interface Reader {
  objects: Objects;
  edgeCache?: EdgeCache;
  usage: Usage;
}

/**
 * Counts a read against a request's limits. Call it before the read is shared, so that one request's limit never fails
 * another.
 */
export function charge({ usage }: Reader, limits: ReadLimits, reads: number, bytes: number): void {
  const over = (limit: string): EdgeplaneError =>
    new EdgeplaneError('unavailable', `This request reached its limit of ${limit} from storage. Narrow the question.`);
  if (usage.reads + reads > limits.requestReads) throw over(`${limits.requestReads} reads`);
  if (usage.bytes + bytes > limits.requestBytes) throw over(`${limits.requestBytes / 2 ** 20} MB read`);
  usage.reads += reads;
  usage.bytes += bytes;
}
