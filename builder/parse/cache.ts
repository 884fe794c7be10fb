import { createHash } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { sum } from '../../src/common/collections.ts';
import { messageOf } from '../../src/common/errors.ts';

const FOLDER = /^facts-[0-9a-f]{16}$/;
const CHECKSUM_BYTES = 20;
/** A file among the entries. It has their size when they were last measured, then a line for what each digest has added. */
const SIZES = 'sizes';
/** A digest that is killed adds no line, so the entries are measured again after this many. */
const MAX_SIZES = 50;

/**
 * Results that depend on nothing but their key and the build that made them, one file each. An entry carries a
 * checksum of all three, so one that is torn, damaged or misplaced is a miss. No failure here fails a digest.
 */
export class Cache {
  /** Why entries could not be written, if a write has failed. */
  failure: string | undefined;
  private readonly folder: string;
  private written = 0;

  constructor(
    private readonly dir: string,
    private readonly fingerprint: string,
    private readonly options: { maxBytes: number; rebuild: boolean; readOnly?: boolean },
  ) {
    this.folder = join(dir, `facts-${fingerprint}`);
  }

  /** Makes every entry a miss from now on, as `rebuild` does. */
  distrust(): void {
    this.options.rebuild = true;
  }

  get(key: string): Buffer | undefined {
    if (this.options.rebuild) return undefined;
    const file = this.fileOf(key);
    let entry: Buffer;
    try {
      entry = readFileSync(file);
    } catch {
      return undefined;
    }
    const value = entry.subarray(CHECKSUM_BYTES);
    const sound = this.checksum(key, value).equals(entry.subarray(0, CHECKSUM_BYTES));
    this.attempt(() => (sound ? utimesSync(file, new Date(), new Date()) : rmSync(file, { force: true })));
    return sound ? value : undefined;
  }

  set(key: string, value: string | Uint8Array): void {
    if (this.options.readOnly) return;
    const bytes = typeof value === 'string' ? Buffer.from(value) : value;
    this.attempt(() => {
      if (!this.written) mkdirSync(this.folder, { recursive: true });
      this.written += CHECKSUM_BYTES + bytes.length;
      const fd = openSync(this.fileOf(key), 'w');
      try {
        for (const part of [this.checksum(key, bytes), bytes]) writeFileSync(fd, part);
      } finally {
        closeSync(fd);
      }
    });
  }

  /** An entry that `setValue` wrote. One that a newer Node wrote is a miss. */
  getValue<T>(key: string): T | undefined {
    const entry = this.get(key);
    try {
      return entry && (deserialize(entry) as T);
    } catch {
      return undefined;
    }
  }

  /** Keeps plain data, which may hold maps, sets and bytes. Data that nests too deeply to be written leaves no entry. */
  setValue(key: string, value: unknown): void {
    if (this.options.readOnly) return;
    try {
      this.set(key, serialize(value));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.delete(key);
    }
  }

  delete(key: string): void {
    if (this.options.readOnly) return;
    this.attempt(() => rmSync(this.fileOf(key), { force: true }));
  }

  /** Deletes the entries whose keys start with this word. */
  deleteAll(kind: string): void {
    this.attempt(() => {
      for (const name of readdirSync(this.folder))
        if (name.startsWith(`${kind}-`)) rmSync(join(this.folder, name), { force: true });
    });
  }

  /** Drops what other builds wrote, then the entries used longest ago until the rest fit. */
  trim(): void {
    if (!this.written) return;
    this.attempt(() => {
      for (const name of readdirSync(this.dir)) {
        const folder = join(this.dir, name);
        if (FOLDER.test(name) && folder !== this.folder) rmSync(folder, { recursive: true, force: true });
      }
      if (this.options.maxBytes < Infinity && !this.isKnownToFit()) this.dropOldest();
    });
  }

  /** Notes what was written. Measuring every entry of a large cache would cost more than a small commit's digest. */
  private isKnownToFit(): boolean {
    const file = join(this.folder, SIZES);
    if (!existsSync(file)) return false;
    appendFileSync(file, `\n${this.written}`);
    const sizes = readFileSync(file, 'latin1').split('\n').map(Number);
    return sizes.length <= MAX_SIZES && sum(sizes) <= this.options.maxBytes;
  }

  private dropOldest(): void {
    const entries = readdirSync(this.folder)
      .filter((name) => name !== SIZES)
      .map((name) => {
        const { size = 0, mtimeMs = 0 } = statSync(join(this.folder, name), { throwIfNoEntry: false }) ?? {};
        return { name, size, mtimeMs };
      });
    let [seen, kept] = [0, 0];
    for (const { name, size } of entries.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      seen += size;
      if (seen > this.options.maxBytes) rmSync(join(this.folder, name), { force: true });
      else kept = seen;
    }
    writeFileSync(join(this.folder, SIZES), String(kept));
  }

  private fileOf(key: string): string {
    const kind = /^[a-z]+(?= )/.exec(key)?.[0] ?? 'entry';
    return join(this.folder, `${kind}-${createHash('sha1').update(key).digest('hex')}`);
  }

  private checksum(key: string, value: Uint8Array): Buffer {
    return createHash('sha1').update(`${this.fingerprint} ${key}\0`).update(value).digest();
  }

  private attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      this.failure ??= messageOf(error);
    }
  }
}
