// Deflates a hub's list of neighbours so that a patch stays small. One added line moves the declarations below it, which
// thousands of hubs list, and zlib would give each of those lists other bytes throughout. Here the codes are the fixed
// ones of RFC 1951, in which every digit takes eight bits, and a row's numbers are never part of a match:
//
//     [4427,"shop.Cart.add","add","Method","shop/cart.py",39,57,0]
//     ^^^^^                                               ^^^^^^^^   always literals
//
// So another line or id changes only its own bytes.

const [MIN_MATCH, MAX_MATCH, MAX_DISTANCE] = [4, 257, 32_768];
const [END_OF_BLOCK, FIRST_LENGTH] = [256, 257];
/** A last block with the fixed codes. */
const [HEADER, HEADER_BITS] = [0b011, 3];
const HASH_BITS = 13;
/** How many earlier places with the same four bytes are tried. */
const TRIES = 8;
const [OPEN, COMMA, CLOSE, NEWLINE] = [91, 44, 93, 10];
/** A row ends with two lines and its flags. */
const LAST_NUMBERS = 3;
/** A match is sought only at a row's first text and after one of these, where nearly all of them start. */
const ENDS_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number('"./_:#('.includes(String.fromCharCode(byte))));

/** Codes are stored from their highest bit, and all else from its lowest. */
function reversed(code: number, bits: number): number {
  let result = 0;
  for (let bit = 0; bit < bits; bit++) result |= ((code >> bit) & 1) << (bits - 1 - bit);
  return result;
}

const WIDTHS = Uint8Array.from({ length: 288 }, (_, at) => (at < 144 ? 8 : at < 256 ? 9 : at < 280 ? 7 : 8));
const CODES = Uint16Array.from(WIDTHS, (bits, at) =>
  reversed(at + (at < 144 ? 48 : at < 256 ? 256 : at < 280 ? -256 : -88), bits),
);
const DISTANCE_CODES = Uint8Array.from({ length: 30 }, (_, code) => reversed(code, 5));

export class NeighbourLists {
  private text = Buffer.alloc(0);
  /** For each hash, the last place in `text` that has it; and for each place, the one before it. 0 is none. */
  private readonly latest = new Int32Array(1 << HASH_BITS);
  private earlier = new Int32Array(0);
  private output = new Uint8Array(0);
  private size = 0;
  /** The bits that do not fill a byte yet. */
  private pending = 0;
  private pendingBits = 0;

  /** Takes the JSON of some `NodeRow`s, one a line, and gives their array as raw deflate. */
  deflate(lines: string): Uint8Array {
    const length = Buffer.byteLength(lines) + 2;
    this.start(length);
    const { text } = this;
    text.write(`[${lines}\n`);
    for (let at = 0; at < length - 1; ) {
      const [from, end] = [text.indexOf(COMMA, at + 1), text.indexOf(NEWLINE, at + 1)];
      let to = end;
      for (let commas = 0; commas < LAST_NUMBERS; ) if (text[--to] === COMMA) commas++;
      text[at] = at ? COMMA : OPEN;
      this.literals(at, from);
      this.matches(from, to + 1);
      this.literals(to + 1, end);
      at = end;
    }
    this.symbol(CLOSE);
    this.symbol(END_OF_BLOCK);
    this.put(0, 7);
    return this.output.slice(0, this.size);
  }

  private start(length: number): void {
    if (this.text.length < length) {
      this.text = Buffer.alloc(2 * length);
      this.earlier = new Int32Array(2 * length);
      this.output = new Uint8Array(3 * length + 8);
    }
    this.latest.fill(0);
    this.size = this.pending = this.pendingBits = 0;
    this.put(HEADER, HEADER_BITS);
  }

  private literals(from: number, to: number): void {
    for (let at = from; at < to; at++) this.symbol(this.text[at] as number);
  }

  /** Writes a range of the text, taking the longest match that is found at each place. */
  private matches(from: number, to: number): void {
    const { text, earlier } = this;
    for (let at = from; at < to; ) {
      const most = Math.min(MAX_MATCH, to - at);
      let best = 1;
      let distance = 0;
      let other = at === from || ENDS_WORD[text[at - 1] as number] ? this.note(at, to) : 0;
      for (let tries = 0; tries < TRIES && other && at - other <= MAX_DISTANCE && best < most; tries++) {
        let length = 0;
        while (length < most && text[other + length] === text[at + length]) length++;
        if (length >= MIN_MATCH && length > best) {
          best = length;
          distance = at - other;
        }
        other = earlier[other] as number;
      }
      if (distance) this.match(best, distance);
      else this.symbol(text[at] as number);
      for (const end = at++ + best; at < end; at++) if (ENDS_WORD[text[at - 1] as number]) this.note(at, to);
    }
  }

  /** Remembers a place, and gives the last one before it that may start alike. */
  private note(at: number, end: number): number {
    if (at + MIN_MATCH > end) return 0;
    const hash = Math.imul(this.text.readInt32LE(at), 0x9e3779b1) >>> (32 - HASH_BITS);
    this.earlier[at] = this.latest[hash] as number;
    this.latest[hash] = at;
    return this.earlier[at] as number;
  }

  /** Each code for a length or a distance covers a range, and extra bits say where in it the value lies. */
  private match(length: number, distance: number): void {
    const over = length - 3;
    const extra = Math.max(0, 29 - Math.clz32(over));
    this.symbol(FIRST_LENGTH + 4 * extra + (over >> extra));
    this.put(over & ((1 << extra) - 1), extra);
    const back = distance - 1;
    const more = Math.max(0, 30 - Math.clz32(back));
    this.put(DISTANCE_CODES[2 * more + (back >> more)] as number, 5);
    this.put(back & ((1 << more) - 1), more);
  }

  private symbol(symbol: number): void {
    this.put(CODES[symbol] as number, WIDTHS[symbol] as number);
  }

  private put(value: number, bits: number): void {
    this.pending |= value << this.pendingBits;
    for (this.pendingBits += bits; this.pendingBits >= 8; this.pendingBits -= 8) {
      this.output[this.size++] = this.pending;
      this.pending >>>= 8;
    }
  }
}
