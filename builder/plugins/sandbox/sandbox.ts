import type { Socket } from 'node:net';
import { deserialize } from 'node:v8';
import { messageOf } from '../../../src/common/errors.ts';
import { assetPath } from '../../common/assets.ts';
import { Child, debugOutput } from '../../common/child.ts';
import { wasmFlags } from '../../common/runtime.ts';
import {
  type Bounds,
  type Calls,
  frame,
  HEADER_BYTES,
  type HostAnswer,
  type Outcome,
  type Question,
  stoppedAfter,
} from './protocol.ts';

export type Host = (question: Question) => Promise<HostAnswer>;

const PAGE_BYTES = 65_536;
/** The process times a call itself. This is for what it cannot interrupt, such as compiling. */
const GRACE_MS = 60_000;

/** A second wall, for the JavaScript that jco writes from a stranger's component: it reads this package alone. */
const confinement = (): string[] => [
  process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
  `--allow-fs-read=${assetPath('*')}`,
  `--allow-fs-read=${assetPath('../package.json')}`,
  '--disallow-code-generation-from-strings',
];

const flagsFor = (maxMemory: number): string[] => [
  `--wasm-max-mem-pages=${Math.min(Math.max(Math.floor(maxMemory / PAGE_BYTES), 1), PAGE_BYTES)}`,
  ...wasmFlags(),
  '--wasm-max-table-size=1000000',
  `--max-old-space-size=${Math.max(Math.ceil(maxMemory / 2 ** 19), 128)}`,
  // QuickJS components need it, and later versions have it on.
  ...(process.versions.node.startsWith('20.') ? ['--experimental-wasm-extended-const'] : []),
];

/** One process that runs guests, a call at a time. It has no environment, and never keeps its parent alive. */
export class Sandbox {
  private readonly child: Child;
  private received: Buffer[] = [];
  private length = 0;
  private pending: { host: Host | undefined; timeoutMs: number; resolve(outcome: Outcome<unknown>): void } | undefined;

  constructor(maxMemory: number) {
    this.child = new Child(
      [...confinement(), ...flagsFor(maxMemory), assetPath('sandbox.js'), `${maxMemory}`],
      { env: {}, stdio: ['pipe', 'pipe', debugOutput()] },
      ({ what, timedOut, signal }) => {
        const reason = `its sandbox ${signal === 'SIGABRT' ? 'ran out of memory' : what}`;
        this.settle(timedOut && this.pending ? stoppedAfter(this.pending.timeoutMs) : { reason });
      },
    );
    const { process: child } = this.child;
    for (const handle of [child, child.stdin as Socket, child.stdout as Socket]) handle.unref();
    child.stdout?.on('data', (bytes: Buffer) => this.take(bytes));
  }

  /** A failed call ends the process, since the guest may have left a question half asked or its memory full. */
  get spent(): boolean {
    return this.child.stopped;
  }

  call<Name extends keyof Calls>(
    name: Name,
    args: Calls[Name]['args'],
    bounds: Bounds,
    host?: Host,
  ): Promise<Outcome<Calls[Name]['result']>> {
    return new Promise<Outcome<unknown>>((resolve) => {
      if (this.spent) return resolve({ reason: 'its sandbox had ended' });
      this.pending = { host, timeoutMs: bounds.timeoutMs, resolve };
      this.child.setDeadline(bounds.timeoutMs + GRACE_MS);
      this.child.process.stdin?.write(frame([{ name, args }, bounds]));
    }) as Promise<Outcome<Calls[Name]['result']>>;
  }

  close(): void {
    this.settle({ reason: 'its sandbox was closed' });
  }

  private settle(outcome: Outcome<unknown>): void {
    if ('reason' in outcome) this.child.stop();
    else this.child.clearDeadline();
    this.pending?.resolve(outcome);
    this.pending = undefined;
  }

  /** The process sends one message and then waits, unless a timeout cuts in between a question and its answer. */
  private take(bytes: Buffer): void {
    this.received.push(bytes);
    this.length += bytes.length;
    while (this.length >= HEADER_BYTES) {
      const end = HEADER_BYTES + Buffer.concat(this.received, HEADER_BYTES).readUInt32LE();
      if (this.length < end) return;
      const all = Buffer.concat(this.received);
      this.received = [all.subarray(end)];
      this.length -= end;
      this.handle(all.subarray(HEADER_BYTES, end)).catch((error) => this.settle({ reason: messageOf(error) }));
    }
  }

  private async handle(bytes: Buffer): Promise<void> {
    const message: Question | Outcome<unknown> = deserialize(bytes);
    if (!Array.isArray(message)) return this.settle(message);
    const answer = (await this.pending?.host?.(message)) ?? { tag: 'err', val: 'there is no tree to read' };
    this.child.process.stdin?.write(frame(answer));
  }
}
