import type { Repository } from '../git/repository.ts';
import type { Decoder } from '../source/decode.ts';
import type { Archive } from './archive.ts';
import type { Verdict, Version } from './versions.ts';

/** Texts that were read to be judged wait for packing in this much memory; the rest are read again. */
const KEPT_BYTES = 96 * 2 ** 20;

/** Reads past versions through the decoder, which alone decides what may be stored. */
export class VersionReader {
  private readonly kept = new Map<Version, Uint8Array>();
  private keptBytes = 0;

  constructor(
    private readonly repository: Repository,
    private readonly decoder: Decoder,
    private readonly archive: Archive,
  ) {}

  private known({ path, oid }: Version): Verdict | undefined {
    return this.archive.read(path).verdicts.get(oid);
  }

  /** What each version would take of the budget. It is an upper bound for one that has never been read. */
  async costs(versions: readonly Version[]): Promise<number[]> {
    const sizes = await this.repository.sizes(versions.filter((one) => !this.known(one)).map(({ oid }) => oid));
    return versions.map((version) => {
      const size = this.known(version)?.size ?? sizes.get(version.oid) ?? 0;
      if (this.decoder.tooLarge(size))
        version.verdict = { kind: 'huge', detail: this.decoder.refuse(version.path, size)?.reason };
      return version.verdict ? 0 : size;
    });
  }

  /** Gives each version its verdict. */
  async judge(versions: readonly Version[]): Promise<void> {
    for (const version of versions) version.verdict ??= this.known(version);
    for await (const [version, verdict, bytes] of this.decode(versions.filter(({ verdict }) => !verdict))) {
      version.verdict = verdict;
      if (verdict.kind !== 'missing') this.archive.edit(version.path).verdicts.set(version.oid, verdict);
      if (!bytes || this.keptBytes + bytes.length > KEPT_BYTES) continue;
      this.kept.set(version, bytes);
      this.keptBytes += bytes.length;
    }
  }

  /** What is stored of each version, as UTF-8. One that git has lost since it was judged is left out. */
  async contents(versions: readonly Version[]): Promise<Map<Version, Uint8Array>> {
    const contents = new Map<Version, Uint8Array>();
    for (const version of versions) {
      const bytes = this.kept.get(version);
      if (bytes) contents.set(version, bytes);
      this.kept.delete(version);
    }
    for await (const [version, verdict, bytes] of this.decode(versions.filter((one) => !contents.has(one)))) {
      if (bytes) contents.set(version, bytes);
      else version.verdict = verdict;
    }
    return contents;
  }

  private async *decode(versions: readonly Version[]): AsyncGenerator<[Version, Verdict, Uint8Array?]> {
    for await (const [version, blob] of this.repository.withBytes(versions)) {
      const { verdict } = version;
      // A version that was screened before, and is stored byte for byte, need not be screened again.
      if (blob && verdict?.kind === 'text' && !verdict.redacted && !verdict.encoding && verdict.size === blob.length) {
        yield [version, verdict, blob];
        continue;
      }
      const {
        kind = 'missing',
        bytes,
        encoding,
        redacted,
        reason,
      } = blob ? this.decoder.decode(version.path, blob) : {};
      yield [version, { kind, size: blob?.length, encoding, redacted, detail: reason }, bytes];
    }
  }
}
