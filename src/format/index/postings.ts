// The table of the index that lists, for each key, the slots of the planes that hold it.

/** A row holds a run of keys, of which `last` is the highest. */
export const POSTINGS_SCHEMA = 'CREATE TABLE postings (last INTEGER PRIMARY KEY, data BLOB NOT NULL)';

/** A key, and its slots in order. */
export type Posting = [key: number, slots: number[]];

export type PostingsRow = { last: number; data: Uint8Array };

/** Four such rows fill a page, and none spills onto another. */
const ROW_BYTES = 3_900;

/** For each key: its gap from the one before, its count of slots and their gaps, all as varints of up to 53 bits. */
export function* encodePostings(postings: Iterable<Posting>): Generator<PostingsRow> {
  let bytes: number[] = [];
  let last = 0;
  const put = (value: number): void => {
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) bytes.push((rest % 128) + 128);
    bytes.push(rest);
  };
  for (const [key, slots] of postings) {
    if (bytes.length && bytes.length + slots.length > ROW_BYTES) {
      yield { last, data: Uint8Array.from(bytes) };
      [bytes, last] = [[], 0];
    }
    put(key - last);
    put(slots.length);
    for (let at = 0; at < slots.length; at++) put((slots[at] as number) - (slots[at - 1] ?? 0));
    last = key;
  }
  if (bytes.length) yield { last, data: Uint8Array.from(bytes) };
}

export function* decodePostings(rows: Iterable<{ data: Uint8Array }>): Generator<Posting> {
  for (const { data } of rows) {
    let at = 0;
    const next = (): number => {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        const byte = data[at++] ?? 0;
        value += (byte & 127) * scale;
        if (byte < 128) return value;
      }
    };
    for (let key = 0; at < data.length; ) {
      key += next();
      const slots: number[] = [];
      for (let count = next(), slot = 0; count > 0; count--) {
        slot += next();
        slots.push(slot);
      }
      yield [key, slots];
    }
  }
}
