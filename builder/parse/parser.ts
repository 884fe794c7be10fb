import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dependencies, devDependencies } from '../../package.json';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { assetPath } from '../common/assets.ts';
import { sha256Of } from '../common/checksums.ts';
import { formatSize } from '../common/size.ts';
import type { FileFacts } from '../facts/facts.ts';
import { PackedFacts } from '../facts/packed.ts';
import { extensionOf, languageOf } from '../languages/index.ts';
import type { Language } from '../link/api.ts';
import type { Settings } from '../settings/settings.ts';
import type { SourceFile } from '../source/files.ts';
import { isMinified } from '../source/minified.ts';
import type { Cache } from './cache.ts';
import type { Failure, Pool } from './pool.ts';
import type { Outline, ParseRequest } from './process.ts';

/** Facts, or why there are none. */
export interface Outcome<T> extends Partial<Failure> {
  facts?: T;
  /** What `recall` gives the facts for. */
  id?: string;
  cached?: boolean;
}

export type ParseResult<T> = Outcome<T> & { language: Language };

/** The files that plugins read in place of any built-in language. */
export interface Claims {
  claims(path: string): boolean;
  outline(file: Parsable): Promise<Outcome<Outline>>;
}

/** Changes with anything that could change a file's facts. The entry names its chunks by a hash of their content. */
export function parserFingerprint(entry: string): string {
  const grammars = readdirSync(assetPath('grammars'))
    .sort()
    .map((name) => [name, statSync(assetPath(`grammars/${name}`)).size]);
  const parts = JSON.stringify([dependencies, devDependencies, grammars]);
  return createHash('sha256').update(readFileSync(entry)).update(parts).digest('hex').slice(0, 16);
}

type Parsable = Pick<SourceFile, 'path' | 'oid' | 'bytes' | 'redacted'>;

const STUB_TIMEOUT_MS = 120_000;

/** The facts of files, from the cache or the pool. It takes what the decoder gave, so no secret reaches the cache. */
export class Parser {
  constructor(
    private readonly pool: Pool,
    readonly cache: Cache,
    private readonly limits: Settings['digest'],
    readonly plugins?: Claims,
  ) {}

  /** Parses a file into facts. The result is undefined for a file that no built-in language reads. */
  parse(file: Parsable): Promise<ParseResult<FileFacts> | undefined> {
    return this.withinLimits(file, false);
  }

  /** The declarations alone, as a past version needs them. */
  outline(file: Parsable): Promise<Outcome<Outline> | undefined> {
    return this.plugins?.claims(file.path) ? this.plugins.outline(file) : this.withinLimits(file, true);
  }

  /** The facts that an earlier digest parsed, if the cache still has them. */
  recall(id: string): FileFacts | undefined {
    const cached = this.cache.get(id);
    return cached && new PackedFacts(cached);
  }

  /** Removes the facts that were cached of a file before it was withheld, since they hold its strings. */
  forget({ path, oid }: Parsable): void {
    if (languageOf(path)) this.cache.delete(`facts ${oid}.${extensionOf(path)}`);
  }

  /** Removes all cached outlines. They lie under a hash of their text, so those of one file cannot be picked out. */
  forgetOutlines(): void {
    this.cache.deleteAll('outline');
  }

  /** Parses the code that a template was translated to, within the limits of any file. */
  parseTranslation(extension: string, code: string): Promise<ParseResult<FileFacts> | undefined> {
    const bytes = Buffer.from(code);
    return this.withinLimits({ path: `template.${extension}`, oid: sha256Of(bytes), bytes }, false);
  }

  /** A library stub is no file of the user's, so their limits do not apply to it. */
  async parseStub(path: string, text: string): Promise<FileFacts> {
    const request = { extension: extensionOf(path), bytes: Buffer.from(text) };
    const { facts, reason } = await this.ask<FileFacts>(sha256Of(request.bytes), request, STUB_TIMEOUT_MS);
    if (!facts) throw new EdgeplaneError('failure', `could not read the built-in ${path}: ${reason}`);
    return facts;
  }

  private async withinLimits<T>(file: Parsable, outlineOnly: boolean): Promise<ParseResult<T> | undefined> {
    const { path, bytes } = file;
    const language = languageOf(path);
    if (!language || !bytes || this.plugins?.claims(path)) return undefined;
    const { max_parse_size, parse_timeout } = this.limits;
    if (bytes.length > max_parse_size) {
      return { language, reason: `larger than max_parse_size (${formatSize(max_parse_size)})` };
    }
    if (isMinified(path, bytes)) return { language, reason: 'minified' };
    // What is redacted depends on the path and the settings as well as the blob.
    const id = file.redacted ? sha256Of(bytes) : file.oid;
    const request = { extension: extensionOf(path), bytes, outlineOnly };
    return { language, ...(await this.ask<T>(id, request, parse_timeout * 1000)) };
  }

  private async ask<T>(id: string, request: ParseRequest, timeoutMs: number): Promise<Outcome<T>> {
    const key = `${request.outlineOnly ? 'outline' : 'facts'} ${id}.${request.extension}`;
    const read = (bytes: Buffer): T => (request.outlineOnly ? JSON.parse(String(bytes)) : new PackedFacts(bytes)) as T;
    const cached = this.cache.get(key);
    if (cached) return { facts: read(cached), id: key, cached: true };
    const outcome = await this.pool.run(request, timeoutMs);
    if ('reason' in outcome) return outcome;
    const bytes = Buffer.from(outcome.json.buffer, outcome.json.byteOffset, outcome.json.length);
    this.cache.set(key, bytes);
    return { facts: read(bytes), id: key };
  }
}
