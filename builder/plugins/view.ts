import { posix } from 'node:path';
import { sha256Of } from '../common/checksums.ts';
import type { SourceFile } from '../source/files.ts';
import type { HostAnswer, Question } from './sandbox/protocol.ts';

export type Readable = Pick<SourceFile, 'path' | 'oid' | 'size' | 'bytes' | 'redacted'>;

/** All that a plugin sees: the commit's files as they are stored, so with no withheld file and no redacted value. */
export class View {
  private readonly files: ReadonlyMap<string, Readable>;
  private readonly paths: readonly string[];

  /** `readBinary` gives a file whose bytes the digest does not keep. */
  constructor(
    files: readonly Readable[],
    private readonly label: string,
    private readonly readBinary: (file: Readable) => Promise<Uint8Array | undefined> = async () => undefined,
  ) {
    this.files = new Map(files.map((file) => [file.path, file]));
    this.paths = [...this.files.keys()].sort();
  }

  file(path: string): Readable | undefined {
    return this.files.get(path);
  }

  async answer([name, argument]: Question): Promise<HostAnswer> {
    if (name === 'label') return { tag: 'ok', val: this.label };
    if (name === 'list') return { tag: 'ok', val: this.list(argument) };
    const path = posix.normalize(argument);
    if (/^(?:\/|\.\.(?:\/|$))/.test(path)) return { tag: 'err', val: `${argument} lies outside the root` };
    const file = this.files.get(path);
    const bytes = file && (file.bytes ?? (await this.readBinary(file)));
    return bytes ? { tag: 'ok', val: bytes } : { tag: 'err', val: `${argument} is no readable file of this commit` };
  }

  /** A short text that changes whenever the answer to a question does, by which a cached call is checked. */
  stamp([name, argument]: Question): string {
    if (name === 'label') return this.label;
    if (name === 'list') return sha256Of(this.list(argument).join('\0'));
    const file = this.files.get(posix.normalize(argument));
    return file?.redacted && file.bytes ? sha256Of(file.bytes) : (file?.oid ?? '');
  }

  private list(suffix: string): string[] {
    return this.paths.filter((path) => path.endsWith(suffix));
  }
}
