import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../src/common/errors.ts';

const FOLDER = /^facts-[0-9a-f]{16}$/;
const CHECKSUM_BYTES = 20;

/**
 * Results that depend on nothing but their key and the build that made them, one file each. An entry carries a
 * checksum of all three, so one that is torn, damaged or misplaced is a miss. No failure here fails a digest.
 */
export class Cache {
  /** Why entries could not be written, if a write has failed. */
  failure: string | undefined;
  private readonly folder: string;
  private written = false;

  constructor(
    private readonly dir: string,
    private readonly fingerprint: string,
    private readonly options: { maxBytes: number; rebuild: boolean; readOnly?: boolean },
  ) {
    this.folder = join(dir, `facts-${fingerprint}`);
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
      this.written = true;
      writeFileSync(this.fileOf(key), Buffer.concat([this.checksum(key, bytes), bytes]));
    });
  }

  delete(key: string): void {
    this.attempt(() => rmSync(this.fileOf(key), { force: true }));
  }

  /** Drops what other builds wrote, then the entries used longest ago until the rest fit. */
  trim(): void {
    if (!this.written) return;
    this.attempt(() => {
      for (const name of readdirSync(this.dir)) {
        const folder = join(this.dir, name);
        if (FOLDER.test(name) && folder !== this.folder) rmSync(folder, { recursive: true, force: true });
      }
      const entries = readdirSync(this.folder).map((name) => {
        const { size = 0, mtimeMs = 0 } = statSync(join(this.folder, name), { throwIfNoEntry: false }) ?? {};
        return { name, size, mtimeMs };
      });
      let kept = 0;
      for (const { name, size } of entries.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
        kept += size;
        if (kept > this.options.maxBytes) rmSync(join(this.folder, name), { force: true });
      }
    });
  }

  private fileOf(key: string): string {
    return join(this.folder, createHash('sha1').update(key).digest('hex'));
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
