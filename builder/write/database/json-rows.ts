import { ROWS_PER_JSON } from './rows.ts';

const [OPEN, CLOSE, COMMA, ZERO] = [91, 93, 44, 48];
const NULL = Buffer.from('null');
/** Room for a comma and a number of 32 bits. */
const MOST_OF_A_NUMBER = 11;

/** Writes rows as the bytes of a JSON array of arrays. For a million rows, making strings would cost several times more. */
export class JsonRows {
  private bytes = Buffer.alloc(1 << 12);
  private size = 0;
  private rows = 0;
  private depth = 0;
  /** Whether the next value is the first of its array. */
  private isFirst = true;

  get isFull(): boolean {
    return this.rows >= ROWS_PER_JSON;
  }

  /** Opens a row, or an array within one. */
  open(): this {
    this.separate(1);
    this.bytes[this.size++] = OPEN;
    this.isFirst = true;
    this.depth++;
    return this;
  }

  close(): this {
    this.reserve(1);
    this.bytes[this.size++] = CLOSE;
    this.isFirst = false;
    if (--this.depth === 0) this.rows++;
    return this;
  }

  /** Adds a whole number of 31 bits, or null for one below 0. */
  number(value: number): this {
    if (value < 0) return this.json(NULL);
    this.separate(MOST_OF_A_NUMBER);
    let end = this.size + 1;
    for (let rest = value; rest > 9; rest = (rest / 10) | 0) end++;
    for (let at = end - 1, rest = value; at >= this.size; rest = (rest / 10) | 0) this.bytes[at--] = ZERO + (rest % 10);
    this.size = end;
    return this;
  }

  /** Adds a value that is JSON already. */
  json(value: Uint8Array): this {
    this.separate(value.length);
    for (let i = 0; i < value.length; i++) this.bytes[this.size++] = value[i] as number;
    return this;
  }

  /** Gives the rows so far, and starts anew. */
  take(): string {
    const json = `[${this.bytes.toString('utf8', 0, this.size)}]`;
    this.size = this.rows = 0;
    this.isFirst = true;
    return json;
  }

  private separate(room: number): void {
    this.reserve(room + 1);
    if (!this.isFirst) this.bytes[this.size++] = COMMA;
    this.isFirst = false;
  }

  private reserve(room: number): void {
    if (this.size + room > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * (this.size + room));
  }
}
