// Past versions of a file are stored as a run: a chain of deltas, each of which builds a version from the one before.

/** Builds a text from another: a string is inserted, and a pair copies that range of the base. */
export type Delta = (string | [start: number, length: number])[];

/** A shorter match costs more to write down than to repeat. */
const MIN_COPY = 12;

export function applyDelta(base: string, delta: Delta): string {
  return delta.map((part) => (typeof part === 'string' ? part : base.slice(part[0], part[0] + part[1]))).join('');
}

/** The texts of a run up to slot `last`: each is a delta from the one before it, and the first from `base`. */
export function* applyRun(base: string, run: readonly Delta[], last: number): Generator<[slot: number, text: string]> {
  let text = base;
  for (const [slot, delta] of run.slice(0, last + 1).entries()) {
    text = applyDelta(text, delta);
    yield [slot, text];
  }
}

const lineEnd = (text: string, from: number): number => text.indexOf('\n', from) + 1 || text.length;

function matchLength(base: string, from: number, text: string, at: number): number {
  const most = Math.min(base.length - from, text.length - at);
  let length = 0;
  while (length < most && base.charCodeAt(from + length) === text.charCodeAt(at + length)) length++;
  return length;
}

function lineStarts(text: string, from: number): Map<string, number> {
  const starts = new Map<string, number>();
  for (let start = from, end = 0; start < text.length; start = end) {
    end = lineEnd(text, start);
    const line = text.slice(start, end);
    if (line.length >= MIN_COPY && !starts.has(line)) starts.set(line, start);
  }
  return starts;
}

/** Linear in the two texts: it finds each changed line in the base, and copies from there for as long as they agree. */
export function makeDelta(base: string, text: string): Delta {
  const shared = matchLength(base, 0, text, 0);
  const delta: Delta = shared ? [[0, shared]] : [];
  const starts = lineStarts(base, shared);
  let pending = shared;
  for (let at = shared; at < text.length; ) {
    const end = lineEnd(text, at);
    const from = starts.get(text.slice(at, end));
    if (from === undefined) {
      at = end;
      continue;
    }
    const length = matchLength(base, from, text, at);
    if (pending < at) delta.push(text.slice(pending, at));
    delta.push([from, length]);
    at += length;
    pending = at;
  }
  if (pending < text.length) delta.push(text.slice(pending));
  return delta;
}
