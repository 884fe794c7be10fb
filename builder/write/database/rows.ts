/** How many rows one statement inserts: from a JSON array, and from bound arguments. */
export const ROWS_PER_JSON = 5_000;
export const ROWS_PER_BOUND = 200;

/** Replaces what SQLite cannot store as text: a NUL would cut it short, and a lone surrogate has no UTF-8 form. */
export const clean = (text: string): string => text.replace(/\0|\p{Surrogate}/gu, '\uFFFD');

export function* chunks<T>(items: Iterable<T>, size: number): Generator<T[]> {
  let chunk: T[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length) yield chunk;
}
