import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { deserialize } from 'node:v8';
import { messageOf } from '../../../src/common/errors.ts';
import { assetPath } from '../../common/assets.ts';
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
  /** A call failed. The guest may have left a question half asked or a full memory, so the process was ended. */
  spent = false;
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private received: Buffer[] = [];
  private length = 0;
  private pending: { host: Host | undefined; settle(outcome: Outcome<unknown>): void } | undefined;

  constructor(maxMemory: number) {
    this.child = spawn(
      process.execPath,
      [...confinement(), ...flagsFor(maxMemory), assetPath('sandbox.js'), `${maxMemory}`],
      {
        env: {},
        stdio: ['pipe', 'pipe', process.env.EDGEPLANE_DEBUG ? 'inherit' : 'ignore'],
      },
    );
    const { child } = this;
    for (const handle of [child, child.stdin as Socket, child.stdout as Socket]) handle.unref();
    // A failed write means that the process has died, which `close` reports.
    child.stdin.on('error', () => {});
    child.stdout.on('data', (bytes: Buffer) => this.take(bytes));
    child.on('error', (error) => this.end(`its sandbox could not start: ${error.message}`));
    child.on('close', (status, signal) =>
      this.end(
        signal === 'SIGABRT' ? 'its sandbox ran out of memory' : `its sandbox crashed (${signal ?? `exit ${status}`})`,
      ),
    );
  }

  call<Name extends keyof Calls>(
    name: Name,
    args: Calls[Name]['args'],
    bounds: Bounds,
    host?: Host,
  ): Promise<Outcome<Calls[Name]['result']>> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => settle(stoppedAfter(bounds.timeoutMs)), bounds.timeoutMs + GRACE_MS);
      const settle = (outcome: Outcome<unknown>): void => {
        clearTimeout(timer);
        this.pending = undefined;
        if ('reason' in outcome) this.close();
        resolve(outcome as Outcome<Calls[Name]['result']>);
      };
      this.pending = { host, settle };
      if (this.spent) this.end('its sandbox had ended');
      else this.child.stdin.write(frame([{ name, args }, bounds]));
    });
  }

  close(): void {
    this.spent = true;
    this.child.kill('SIGKILL');
  }

  private end(reason: string): void {
    this.spent = true;
    this.pending?.settle({ reason });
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
      this.handle(all.subarray(HEADER_BYTES, end)).catch((error) => this.end(messageOf(error)));
    }
  }

  private async handle(bytes: Buffer): Promise<void> {
    const message: Question | Outcome<unknown> = deserialize(bytes);
    if (!Array.isArray(message)) return this.pending?.settle(message);
    const answer = (await this.pending?.host?.(message)) ?? { tag: 'err', val: 'there is no tree to read' };
    this.child.stdin.write(frame(answer));
  }
}
