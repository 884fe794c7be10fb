// WASI with nothing behind it: no files, no environment, a clock that stands still, and the same entropy every time.
import { createHash } from 'node:crypto';

export type Imports = Record<string, object>;

const MAX_LOG = 2_000;
const MAX_RANDOM = 2 ** 20;

/** The end of what a guest wrote to stdout and stderr. */
export class Log {
  private tail = Buffer.alloc(0);

  add(bytes: Uint8Array): void {
    this.tail = Buffer.concat([this.tail, bytes.subarray(-MAX_LOG)]).subarray(-MAX_LOG);
  }

  toString(): string {
    return this.tail.toString().trim();
  }
}

class Pollable {
  ready = (): boolean => true;
  block(): void {}
}

class Stream {
  subscribe = (): Pollable => new Pollable();
}

function closed(): never {
  throw { tag: 'closed' };
}

class InputStream extends Stream {
  read = closed;
  blockingRead = closed;
  skip = closed;
  blockingSkip = closed;
}

class OutputStream extends Stream {
  constructor(private readonly log: Log) {
    super();
  }

  checkWrite = (): bigint => 65_536n;
  write = (bytes: Uint8Array): void => this.log.add(bytes);
  blockingWriteAndFlush = this.write;
  flush(): void {}
  blockingFlush(): void {}
}

/** Whatever else a guest imports exists, so that it links, and traps when it is called. */
const withTraps = (name: string, offered: object): object =>
  new Proxy(offered, {
    get(_, member) {
      if (Object.hasOwn(offered, member)) return Reflect.get(offered, member);
      if (/^[A-Z]/.test(String(member))) return class {};
      return () => {
        throw new WebAssembly.RuntimeError(`${name} ${String(member)} is not available to plugins`);
      };
    },
  });

/** The imports of one instance. `more` adds interfaces. */
export function inertImports(log: Log, more: Imports = {}): Imports {
  let draws = 0;
  const bytes = (length: bigint): Buffer => {
    if (length > MAX_RANDOM) throw new WebAssembly.RuntimeError('it asked for more than 1 MB of random bytes');
    return createHash('shake256', { outputLength: Number(length) })
      .update(`${draws++}`)
      .digest();
  };
  const number = (): bigint => bytes(8n).readBigUInt64LE();
  const exit = (): never => {
    throw new WebAssembly.RuntimeError('it exited');
  };
  const [nothing, none, due] = [(): undefined => undefined, (): never[] => [], (): Pollable => new Pollable()];
  const offered: Imports = {
    'wasi:cli/environment': { getEnvironment: none, getArguments: none, initialCwd: nothing },
    'wasi:cli/exit': { exit, exitWithCode: exit },
    'wasi:cli/stdin': { getStdin: () => new InputStream() },
    'wasi:cli/stdout': { getStdout: () => new OutputStream(log) },
    'wasi:cli/stderr': { getStderr: () => new OutputStream(log) },
    'wasi:cli/terminal-stdin': { getTerminalStdin: nothing },
    'wasi:cli/terminal-stdout': { getTerminalStdout: nothing },
    'wasi:cli/terminal-stderr': { getTerminalStderr: nothing },
    'wasi:clocks/monotonic-clock': {
      now: () => 0n,
      resolution: () => 1n,
      subscribeInstant: due,
      subscribeDuration: due,
    },
    'wasi:clocks/wall-clock': {
      now: () => ({ seconds: 0n, nanoseconds: 0 }),
      resolution: () => ({ seconds: 0n, nanoseconds: 1 }),
    },
    'wasi:filesystem/preopens': { getDirectories: none },
    'wasi:filesystem/types': { filesystemErrorCode: nothing },
    'wasi:io/poll': { Pollable, poll: (all: Pollable[]) => Uint32Array.from(all.keys()) },
    'wasi:io/streams': { InputStream, OutputStream },
    'wasi:random/random': { getRandomBytes: bytes, getRandomU64: number },
    'wasi:random/insecure': { getInsecureRandomBytes: bytes, getInsecureRandomU64: number },
    'wasi:random/insecure-seed': { insecureSeed: () => [number(), number()] },
    'jco:node/console': {
      write: (_: string, text: string) => log.add(Buffer.from(text.slice(-MAX_LOG))),
      isTerminal: () => false,
      colorDepth: () => 1,
    },
    ...more,
  };
  return new Proxy({}, { get: (_, name) => withTraps(String(name), offered[String(name)] ?? {}) });
}
