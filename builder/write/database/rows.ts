export const ROWS_PER_JSON = 5_000;
export const ROWS_PER_BOUND = 200;

/** A NUL would cut TEXT short, and a lone surrogate is no UTF-8. */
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
