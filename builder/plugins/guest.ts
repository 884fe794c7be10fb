import { availableParallelism, homedir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import * as z from 'zod/mini';
import { devDependencies } from '../../package.json';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { sha256Of } from '../common/checksums.ts';
import { Cache } from '../parse/cache.ts';
import { PLUGIN_NAME, type Settings } from '../settings/settings.ts';
import {
  type Calls,
  type Failure,
  isOffered,
  type Manifest,
  type Outcome,
  PREPROCESSOR,
  type Transpiled,
} from './sandbox/protocol.ts';
import { type Host, Sandbox } from './sandbox/sandbox.ts';
import { plain } from './text.ts';

export type Limits = Settings['plugin_host'];

type CallOptions = { host?: Host; inputBytes?: number; unless?: () => Failure | undefined };

const COMPONENT_HEADER = Buffer.from([0, 0x61, 0x73, 0x6d, 0x0d, 0, 1, 0]);
/** Loading is the host's work, so the limits that are set for guests do not apply. */
const LOADING = { timeoutMs: 300_000, maxOutput: 2 ** 29 };
const TRANSPILER_MEMORY = 2 ** 31;
const MAX_PROCESSES = 8;
const MAX_TIMER_MS = 2 ** 30;

const manifestSchema = z.object({
  name: z.string().check(z.regex(PLUGIN_NAME, 'must be lower-case letters, digits, "-" and "_"')),
  version: z.string().check(z.regex(/^[\w.+-]{1,64}$/, 'must be letters, digits and ".+-_"')),
  extensions: z
    .array(z.string().check(z.regex(/^[a-z0-9_+-]{1,32}$/, 'must be in lower case, with no dot')))
    .check(z.minLength(1, 'must name at least one'), z.maxLength(64, 'must name at most 64')),
});

/**
 * Downloaded and transpiled components. It holds JavaScript that will be run, so it lies in the user's own folder and
 * never in a store, which a repository could commit.
 */
export function componentCache(): Cache {
  const dir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'edgeplane', 'plugins');
  const fingerprint = sha256Of(devDependencies['@bytecodealliance/jco-transpile']).slice(0, 16);
  return new Cache(dir, fingerprint, { maxBytes: 2 ** 29, rebuild: false });
}

async function transpile(bytes: Uint8Array): Promise<Outcome<Transpiled>> {
  if (!COMPONENT_HEADER.equals(bytes.subarray(0, COMPONENT_HEADER.length)))
    return { reason: 'it is not a WebAssembly component' };
  const [cache, key] = [componentCache(), `transpiled by V8 ${process.versions.v8} ${sha256Of(bytes)}`];
  const cached = cache.get(key);
  if (cached) return { value: deserialize(cached) };
  const sandbox = new Sandbox(TRANSPILER_MEMORY);
  const outcome = await sandbox.call('transpile', [bytes], LOADING);
  sandbox.close();
  if ('reason' in outcome) return { reason: `it is not a valid component: ${outcome.reason}` };
  cache.set(key, serialize(outcome.value));
  cache.trim();
  return outcome;
}

/** A component, and the sandboxes that run it. */
export class Guest {
  private readonly idle: Sandbox[] = [];
  private readonly waiting: (() => void)[] = [];
  private free = Math.min(availableParallelism(), MAX_PROCESSES);

  private constructor(
    private readonly transpiled: Transpiled,
    private readonly limits: Limits,
  ) {}

  /** Refuses a component that asks for more than plugins get, or that cannot say what it is. */
  static async load(bytes: Uint8Array, limits: Limits, what: string): Promise<{ guest: Guest; manifest: Manifest }> {
    const refuse = (reason: string): EdgeplaneError =>
      new EdgeplaneError('failure', `${what} was refused: ${plain(reason)}`);
    const transpiled = await transpile(bytes);
    if ('reason' in transpiled) throw refuse(transpiled.reason);
    const { imports, exports } = transpiled.value;
    const denied = imports.filter((name) => !isOffered(name));
    if (denied.length)
      throw refuse(`it imports ${denied.slice(0, 5).join(', ')}, and a plugin may only read the commit's files`);
    if (!exports.includes(PREPROCESSOR)) throw refuse(`it does not export ${PREPROCESSOR}`);
    const guest = new Guest(transpiled.value, limits);
    const described = await guest.call('describe', []);
    if ('reason' in described) throw refuse(`describe failed: ${described.reason}`);
    const { data, error } = manifestSchema.safeParse(described.value);
    if (data) return { guest, manifest: data };
    guest.close();
    throw refuse(`in its manifest, ${error.issues[0]?.path[0]?.toString()} ${error.issues[0]?.message}`);
  }

  /**
   * Each call has a fresh instance, and the timeout once more for each MB of `inputBytes`. `unless` is asked when its
   * turn comes, and may give the outcome in its place.
   */
  async call<Name extends 'describe' | 'parse' | 'assemble'>(
    name: Name,
    args: Calls[Name]['args'],
    { host, inputBytes = 0, unless }: CallOptions = {},
  ): Promise<Outcome<Calls[Name]['result']>> {
    if (this.free-- <= 0) await new Promise<void>((proceed) => this.waiting.push(proceed));
    try {
      const ready = unless?.() ?? (await this.sandbox());
      if ('reason' in ready) return ready;
      const timeoutMs = Math.min(Math.ceil(this.limits.timeout * 1000 * (1 + inputBytes / 2 ** 20)), MAX_TIMER_MS);
      const outcome = await ready.value.call(name, args, { timeoutMs, maxOutput: this.limits.max_output }, host);
      if (!ready.value.spent) this.idle.push(ready.value);
      return 'reason' in outcome ? { ...outcome, reason: plain(outcome.reason) } : outcome;
    } finally {
      this.free++;
      this.waiting.shift()?.();
    }
  }

  /** Ends its idle processes. A later call starts new ones. */
  close(): void {
    for (const sandbox of this.idle.splice(0)) sandbox.close();
  }

  private async sandbox(): Promise<Outcome<Sandbox>> {
    const idle = this.idle.pop();
    if (idle && !idle.spent) return { value: idle };
    const sandbox = new Sandbox(this.limits.max_memory);
    const loaded = await sandbox.call('load', [this.transpiled], LOADING);
    return 'reason' in loaded ? loaded : { value: sandbox };
  }
}
