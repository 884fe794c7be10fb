// Supervises the Node processes that run what may crash or hang: parsers, plugins and TypeScript's checker.
import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';

export interface ChildFailure {
  /** What happened, to follow the name of the process: `crashed (SIGKILL)`. */
  what: string;
  timedOut?: boolean;
  signal?: NodeJS.Signals | null;
}

const TICK_MS = 100;

/** Where a child's stderr goes when nothing reads it. */
export const debugOutput = (): 'inherit' | 'ignore' => (process.env.EDGEPLANE_DEBUG ? 'inherit' : 'ignore');

export class Child {
  readonly process: ChildProcess;
  stopped = false;
  private clock: NodeJS.Timeout | undefined;

  /** Runs Node with `args`. `onFailure` is called at most once, and never after `stop`. */
  constructor(
    args: readonly string[],
    options: SpawnOptions,
    private readonly onFailure: (failure: ChildFailure) => void,
  ) {
    this.process = spawn(process.execPath, args, { serialization: 'advanced', ...options })
      .on('error', (error) => this.fail({ what: `could not start: ${error.message}` }))
      .on('close', (status, signal) => this.fail({ what: `crashed (${signal ?? `exit ${status}`})`, signal }));
    // A failed write means that the process has died, which `close` reports.
    this.process.stdin?.on('error', () => {});
  }

  /** Sends a message over the `ipc` channel. A process that could not start has none. */
  send(message: object): void {
    this.process.send?.(message, () => {});
  }

  /**
   * Fails the process in `ms`, unless the deadline is set again or cleared first. Ticks are counted instead of time, so
   * that a child is not blamed for a parent that was busy or suspended.
   */
  setDeadline(ms: number, onTick?: () => void): void {
    this.clearDeadline();
    if (this.stopped) return;
    const tick = Math.min(TICK_MS, ms);
    let waited = 0;
    this.clock = setInterval(() => {
      waited += tick;
      if (waited < ms) onTick?.();
      else this.fail({ what: `was stopped after ${ms / 1000} s`, timedOut: true });
    }, tick);
  }

  clearDeadline(): void {
    clearInterval(this.clock);
  }

  stop(): void {
    this.stopped = true;
    this.clearDeadline();
    this.process.removeAllListeners('message').stderr?.destroy();
    this.process.kill('SIGKILL');
  }

  private fail(failure: ChildFailure): void {
    if (this.stopped) return;
    this.stop();
    this.onFailure(failure);
  }
}
