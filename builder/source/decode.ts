import { extname } from 'node:path';
import { groupBy, sum } from '../../src/common/collections.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { decodeFile, NOT_TEXT } from '../common/encoding.ts';
import { formatSize } from '../common/size.ts';
import { type Inherited, Secrets } from '../secrets/index.ts';
import { matcher } from '../settings/patterns.ts';
import type { Settings } from '../settings/settings.ts';
import { isSourceExtension } from './extensions.ts';
import type { SourceFile } from './files.ts';
import type { Entry } from './source.ts';

export type Decoded = Pick<SourceFile, 'kind' | 'bytes' | 'encoding' | 'redacted' | 'reason'>;

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;
const MAX_POINTER_LENGTH = 1_024;

/** Someone who finds such a file skipped as binary needs to be told that its encoding may be the cause. */
const isNamedAsText = (path: string): boolean =>
  /\.(ya?ml|json|toml|xml|tf|md|txt|csv)$/i.test(path) || isSourceExtension(extname(path).slice(1).toLowerCase());

/** The one way from a file's bytes to what may be stored of it, for the commit and for past versions alike. */
export class Decoder {
  readonly secrets: Secrets;
  /** Paths that edgeplane.toml leaves out altogether. */
  readonly excluded: (path: string) => boolean;

  constructor(
    private readonly settings: Settings,
    inherited?: Inherited,
  ) {
    this.secrets = new Secrets(settings.secrets, inherited);
    this.excluded = matcher(settings.digest.exclude);
  }

  tooLarge(size: number): boolean {
    return size > this.settings.digest.max_file_size;
  }

  /** Refuses a commit that is too large, from its listing alone. */
  checkTotal(entries: readonly Entry[]): void {
    const most = this.settings.digest.max_total_size;
    const sizeOf = (some: readonly Entry[]): number => sum(some.map(({ size }) => size));
    if (sizeOf(entries) <= most) return;
    const largest = [...groupBy(entries, ({ path }) => path.replace(/\/.*/s, '/'))]
      .map(([top, below]) => ({ top, size: sizeOf(below) }))
      .sort((a, b) => b.size - a.size)
      .slice(0, 3)
      .map(({ top, size }) => `${top} (${formatSize(size)})`);
    const found = `the files come to ${formatSize(sizeOf(entries))}, more than digest.max_total_size (${formatSize(most)})`;
    throw new EdgeplaneError(
      'failure',
      `${found}. Raise that or use digest.exclude, in edgeplane.toml. The largest: ${largest.join(', ')}`,
    );
  }

  /** The verdict on a file that need not be read to get one. */
  refuse(path: string, size: number): Decoded | undefined {
    const secret = this.excluded(path) ? 'excluded in edgeplane.toml' : this.secrets.withheld(path);
    if (secret) return { kind: 'withheld', reason: secret };
    if (!this.tooLarge(size)) return undefined;
    return { kind: 'huge', reason: `larger than max_file_size (${formatSize(this.settings.digest.max_file_size)})` };
  }

  decode(path: string, bytes: Uint8Array): Decoded {
    const refused = this.refuse(path, bytes.length);
    if (refused) return refused;
    const decoded = decodeFile(bytes);
    if (!decoded) return { kind: 'binary', reason: isNamedAsText(path) ? NOT_TEXT : 'binary' };
    const { text, encoding } = decoded;
    if (bytes.length < MAX_POINTER_LENGTH && LFS_POINTER.test(text))
      return { kind: 'lfs', reason: 'a Git LFS pointer' };
    const screened = this.secrets.screen(path, text);
    if ('reason' in screened) return { kind: 'withheld', reason: screened.reason };
    const redacted = screened.text !== text;
    const stored = redacted || encoding ? Buffer.from(screened.text) : bytes;
    return { kind: 'text', bytes: stored, ...(encoding && { encoding }), ...(redacted && { redacted }) };
  }
}
