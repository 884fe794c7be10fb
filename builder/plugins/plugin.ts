// Runs one plugin over its files. A call's result is cached for as long as all that the call read stays the same.
import { sum } from '../../src/common/collections.ts';
import { sha256Of } from '../common/checksums.ts';
import { formatSize } from '../common/size.ts';
import type { Cache } from '../parse/cache.ts';
import type { Guest, Limits } from './guest.ts';
import type { Calls, Failure, Manifest, Options, Outcome, Output, Question } from './sandbox/protocol.ts';
import type { Readable, View } from './view.ts';

export interface Loaded {
  guest: Guest;
  manifest: Manifest;
  sha256: string;
  options: Options;
  limits: Limits;
}

/** What one plugin made of some files. */
export interface Produced {
  output: Output | undefined;
  /** Why the plugin failed on a file, by the file's path. */
  failures: Map<string, Failure>;
  fromCache: number;
}

/** A call's result, with all that it asked of the host. */
interface Entry {
  asked: [Question, stamp: string][];
  /** The call's result. A result of bytes is kept in base 64. */
  value: Output | string;
}

/** A plugin that hangs on every file must not hold the digest for as many timeouts. */
const MAX_TIMEOUTS = 8;
/** A call whose questions come to more characters than this is not cached. */
const MAX_ASKED = 4_000_000;

const MAX_CHUNK_BYTES = 256 * 2 ** 10;

/** Cuts files in path order into chunks of about `typical`. A path decides where, so a new file disturbs few chunks. */
function chunksOf<File extends Readable>(files: readonly File[], typical: number): File[][] {
  const chunks: File[][] = [];
  let bytes = 0;
  for (const file of files) {
    const open = chunks.at(-1);
    const starts = Number.parseInt(sha256Of(file.path).slice(0, 8), 16) % typical === 0;
    if (open && !starts && bytes + file.size <= MAX_CHUNK_BYTES) {
      open.push(file);
      bytes += file.size;
    } else {
      chunks.push([file]);
      bytes = file.size;
    }
  }
  return chunks;
}

export class Plugin {
  readonly manifest: Manifest;
  private timeouts = 0;

  constructor(
    private readonly loaded: Loaded,
    private readonly cache: Cache,
  ) {
    this.manifest = loaded.manifest;
  }

  /** Parses files in chunks, side by side, and assembles those that did not fail. */
  async run(files: readonly Readable[], view: View, progress?: (count: number) => void): Promise<Produced> {
    const { options, limits } = this.loaded;
    const produced: Produced = { output: undefined, failures: new Map(), fromCache: 0 };
    let held = 0;
    const overflow = (): Failure | undefined =>
      held > limits.max_output
        ? { reason: `its output is larger than plugin_host.max_output (${formatSize(limits.max_output)})` }
        : undefined;

    const parse = async (chunk: readonly Readable[]): Promise<Uint8Array[]> => {
      const paths = chunk.map(({ path }) => path);
      const input = JSON.stringify(paths.map((path) => [path, view.stamp(['read', path])]));
      const size = sum(chunk.map((file) => file.size));
      const outcome = await this.call('parse', [{ tag: 'files', val: paths }, options], input, size, view, overflow);
      // Alone, each file answers for itself.
      if ('reason' in outcome && chunk.length > 1)
        return (await Promise.all(chunk.map((file) => parse([file])))).flat();
      progress?.(chunk.length);
      if ('reason' in outcome) {
        for (const path of paths) produced.failures.set(path, outcome);
        return [];
      }
      if (outcome.cached) produced.fromCache += chunk.length;
      held += outcome.value.length;
      return [outcome.value];
    };

    const partials = (await Promise.all(chunksOf(files, limits.chunk_files).map(parse))).flat();
    if (partials.length === 0) return produced;
    const assembled =
      overflow() ?? (await this.call('assemble', [partials, options], partials.map(sha256Of).join(), held, view));
    if ('value' in assembled) return { ...produced, output: assembled.value };
    const failure = { ...assembled, reason: `assemble failed: ${assembled.reason}` };
    for (const { path } of files) if (!produced.failures.has(path)) produced.failures.set(path, failure);
    return produced;
  }

  close(): void {
    this.loaded.guest.close();
  }

  private async call<Name extends 'parse' | 'assemble'>(
    name: Name,
    args: Calls[Name]['args'],
    input: string,
    inputBytes: number,
    view: View,
    overflow?: () => Failure | undefined,
  ): Promise<Outcome<Calls[Name]['result']> & { cached?: boolean }> {
    const { guest, sha256, options, limits } = this.loaded;
    const key = `plugin ${sha256} ${JSON.stringify([options, limits.max_memory, limits.max_output])} ${name} ${input}`;
    const stored = this.cache.get(key);
    const entry: Entry | undefined = stored && JSON.parse(String(stored));
    if (entry?.asked.every(([question, stamp]) => view.stamp(question) === stamp)) {
      const value = typeof entry.value === 'string' ? Buffer.from(entry.value, 'base64') : entry.value;
      return { value: value as Calls[Name]['result'], cached: true };
    }

    const asked = new Map<string, Question>();
    let length = 0;
    const outcome = await guest.call(name, args, {
      inputBytes,
      unless: () => overflow?.() ?? (name === 'parse' ? this.givenUp() : undefined),
      host(question) {
        const text = question.join();
        if (!asked.has(text)) length += text.length;
        if (length <= MAX_ASKED) asked.set(text, question);
        return view.answer(question);
      },
    });
    if ('reason' in outcome) this.timeouts += Number(outcome.timedOut === true);
    else if (length <= MAX_ASKED) {
      const result: Output | Uint8Array = outcome.value;
      const fresh: Entry = {
        asked: [...asked.values()].map((question) => [question, view.stamp(question)]),
        value: result instanceof Uint8Array ? Buffer.from(result).toString('base64') : result,
      };
      this.cache.set(key, JSON.stringify(fresh));
    }
    return outcome;
  }

  private givenUp(): Failure | undefined {
    return this.timeouts < MAX_TIMEOUTS
      ? undefined
      : { reason: `it was given up after ${MAX_TIMEOUTS} timeouts`, timedOut: true };
  }
}
