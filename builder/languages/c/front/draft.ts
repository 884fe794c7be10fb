/** A file's text while it is rewritten for the grammar. No change moves an offset or a line. */
export class Draft {
  private readonly units: Buffer;

  constructor(readonly original: string) {
    this.units = Buffer.from(original, 'utf16le');
  }

  blank(start: number, end: number): void {
    for (let i = start; i < end; i++) if (this.original[i] !== '\n') this.units.writeUInt16LE(0x20, 2 * i);
  }

  overwrite(start: number, text: string): void {
    this.units.write(text, 2 * start, 'utf16le');
  }

  slice(start: number, end: number): string {
    return this.units.toString('utf16le', 2 * start, 2 * end);
  }

  toString(): string {
    return this.units.toString('utf16le');
  }
}
