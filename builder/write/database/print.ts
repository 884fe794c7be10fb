import { createHash } from 'node:crypto';

const TWO_32 = 2 ** 32;

/**
 * Makes a fingerprint: a number of 53 bits, never 0, that stands for all that was added. It is quick enough for every
 * edge of a graph. Give it only what is the same from run to run, which the numbers of an `EdgeTable` are not.
 */
export class Print {
  private low = 1;
  private high = 2;

  /** Adds a whole number of 32 bits. */
  int(value: number): this {
    const low = Math.imul(this.low ^ value, 0x9e3779b1);
    const high = Math.imul(this.high + value, 0x85ebca6b);
    this.low = low ^ (low >>> 15);
    this.high = high ^ (high >>> 13);
    return this;
  }

  /** Adds a whole number of any size, such as another fingerprint. */
  wide(value: number): this {
    return this.int(value | 0).int((value / TWO_32) | 0);
  }

  ints(values: Int32Array): this {
    for (let at = 0; at < values.length; at++) this.int(values[at] as number);
    return this.int(values.length);
  }

  text(text: string): this {
    const { length } = text;
    this.int(length);
    for (let at = 1; at < length; at += 2) this.int(text.charCodeAt(at - 1) | (text.charCodeAt(at) << 16));
    return length & 1 ? this.int(text.charCodeAt(length - 1)) : this;
  }

  /** Adds a value as `JSON.stringify` sees it. Each kind of value starts with a number that no text's length is. */
  json(value: unknown): this {
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number')
      return value === (value | 0) ? this.int(-1).int(value) : this.int(-2).text(`${value}`);
    if (typeof value !== 'object' || !value) return this.int(value === true ? -3 : value === false ? -4 : -5);
    if (Array.isArray(value)) {
      this.int(-6);
      for (let i = 0; i < value.length; i++) this.json(value[i]);
    } else {
      this.int(-7);
      for (const key in value) {
        const item = (value as Record<string, unknown>)[key];
        if (item !== undefined) this.text(key).json(item);
      }
    }
    return this.int(-8);
  }

  /** Gives the fingerprint, and starts the next one. */
  end(): number {
    const print = (this.low >>> 0) + (this.high >>> 11) * TWO_32;
    this.low = 1;
    this.high = 2;
    return print || 1;
  }
}

/** The fingerprint of a file's bytes. */
export function printOfBytes(bytes: Uint8Array): number {
  const digest = createHash('sha1').update(bytes).digest();
  return digest.readUInt32LE(0) + (digest.readUInt32LE(4) >>> 11) * TWO_32 || 1;
}
