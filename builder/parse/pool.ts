import { availableParallelism } from 'node:os';
import { sum } from '../../src/common/collections.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { assetPath } from '../common/assets.ts';
import { Child, debugOutput } from '../common/child.ts';
import { addressLimit, offlineEnvironment, wasmFlags } from '../common/runtime.ts';
import { formatSize } from '../common/size.ts';
import type { ParseReply, ParseRequest } from './process.ts';

export interface Failure {
  reason: string;
  timedOut?: boolean;
}

export type ParseOutcome = { json: Uint8Array } | Failure;

interface Job {
  request: ParseRequest;
  timeoutMs: number;
  /** The file brought down a process that had done other work, so it gets a fresh process before it is blamed. */
  suspect?: boolean;
  settle(outcome: ParseOutcome | Error): void;
}

interface Worker {
  child: Child;
  /** The jobs that were sent and are not yet answered. The first is being parsed. */
  jobs: Job[];
  /** The extensions that it has a parser for. */
  loaded: Set<string>;
  answered: number;
}

/**
 * Starting a process and warming it up costs about as much as parsing this much. Until it is warm, its optimiser keeps
 * a second core busy, so processes beyond half the cores need more to be worth it.
 */
const BYTES_PER_PROCESS = { spareCores: 400_000, sharedCores: 600_000 };
/** A process is kept this far ahead, so that it never waits for a busy parent. */
const AHEAD = { bytes: 200_000, files: 32 };
const LOAD_TIMEOUT_MS = 120_000;
/** The stack (in KB) stays under the 8 MB that Unix gives a process. The 1 MB of Windows allows only Node's default. */
const STACK = process.platform === 'win32' ? [] : ['--stack-size=6000'];

/** The young generation is large (in MB), so that a file's syntax tree is garbage by the first collection. */
const YOUNG_GENERATION = '--max-semi-space-size=32';

const bytesOf = (jobs: readonly Job[]): number => sum(jobs.map((job) => job.request.bytes.length));

/** What to do about a parser that cannot be loaded. A shortage on the machine is likelier than a damaged installation. */
function cureFor({ reason }: Failure): string {
  const limit = addressLimit();
  if (limit) return `\`ulimit -v\` limits a process's memory to ${formatSize(limit)}; raise that limit`;
  if (/EAGAIN|EMFILE|ENFILE/.test(reason))
    return 'raise the limit on processes or open files (`ulimit -u`, `ulimit -n`)';
  if (/memory|alloc|ENOMEM|SIGKILL|SIGABRT/i.test(reason)) return 'the machine or container may be short of memory';
  return 'reinstall edgeplane';
}

/** Parses in child processes, where a crash or a hang costs one file. Files are begun in the order given. */
export class Pool {
  private readonly workers = new Set<Worker>();
  private queue: Job[] = [];
  private unparsedBytes = 0;

  constructor(
    readonly entry: string = assetPath('parse.js'),
    private readonly size: number = availableParallelism(),
  ) {}

  /** Starts a process ahead of the first file, so that it is ready by the time that one has been read. */
  prepare(): void {
    if (this.workers.size === 0) this.start();
  }

  /** Rejects only when a parser cannot be loaded at all, which is no fault of one file. */
  run(request: ParseRequest, timeoutMs: number): Promise<ParseOutcome> {
    return new Promise((resolve, reject) => {
      this.unparsedBytes += request.bytes.length;
      const settle = (outcome: ParseOutcome | Error): void => {
        this.unparsedBytes -= request.bytes.length;
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      this.queue.push({ request, timeoutMs, settle });
      this.dispatch();
    });
  }

  /** Ends the processes that have nothing to do, to free their memory. More are started when needed. */
  rest(): void {
    for (const worker of this.workers) if (!worker.jobs.length) this.retire(worker);
  }

  /** Abandons whatever is not yet parsed. */
  close(): void {
    for (const worker of this.workers) this.retire(worker);
    for (const job of this.queue.splice(0)) job.settle({ reason: 'the digest was stopped' });
  }

  private dispatch(): void {
    for (let job = this.queue[0]; job; job = this.queue[0]) {
      const worker = this.workerFor(job);
      if (!worker) break;
      this.queue.shift();
      worker.jobs.push(job);
      worker.child.send(job.request);
      if (worker.jobs.length === 1) this.timeFirstJob(worker);
    }
  }

  private workerFor({ suspect }: Job): Worker | undefined {
    const [idlest] = [...this.workers].sort((a, b) => bytesOf(a.jobs) - bytesOf(b.jobs));
    if (suspect || !idlest) return this.start();
    if (!idlest.jobs.length) return idlest;
    const next = this.workers.size + 1;
    const each = BYTES_PER_PROCESS[2 * next <= this.size ? 'spareCores' : 'sharedCores'];
    if (next <= this.size && next * each <= this.unparsedBytes) return this.start();
    const room = idlest.jobs.length < AHEAD.files && bytesOf(idlest.jobs.slice(1)) < AHEAD.bytes;
    return room ? idlest : undefined;
  }

  private start(): Worker {
    const child = new Child(
      [...STACK, YOUNG_GENERATION, ...wasmFlags(), this.entry],
      { env: offlineEnvironment(), stdio: ['ignore', 'ignore', debugOutput(), 'ipc'] },
      ({ what, timedOut }) => this.fail(worker, { reason: `the parser ${what}`, ...(timedOut && { timedOut }) }),
    );
    const worker: Worker = { child, jobs: [], loaded: new Set(), answered: 0 };
    this.workers.add(worker);
    child.process.on('message', (reply: ParseReply) => this.receive(worker, reply));
    return worker;
  }

  private receive(worker: Worker, reply: ParseReply): void {
    if ('loaded' in reply) worker.loaded.add(reply.loaded);
    // A parser that threw may have left its wasm memory in any state.
    else if ('error' in reply) this.fail(worker, { reason: `the parser failed: ${reply.error}` });
    else {
      worker.answered++;
      worker.jobs.shift()?.settle(reply);
      this.dispatch();
    }
    this.timeFirstJob(worker);
  }

  private timeFirstJob({ child, jobs: [job], loaded }: Worker): void {
    if (job) child.setDeadline(loaded.has(job.request.extension) ? job.timeoutMs : LOAD_TIMEOUT_MS);
    else child.clearDeadline();
  }

  private fail(worker: Worker, failure: Failure): void {
    const [job] = worker.jobs;
    this.retire(worker);
    if (job && worker.answered && !failure.timedOut) job.suspect = true;
    else if (job && worker.loaded.has(job.request.extension)) this.queue.shift()?.settle(failure);
    else if (job) {
      const message = `could not load the parser of .${job.request.extension} files (${failure.reason}): ${cureFor(failure)}`;
      for (const each of this.queue.splice(0)) each.settle(new EdgeplaneError('failure', message));
    }
    this.dispatch();
  }

  /** Ends a worker, and puts its unanswered jobs back at the front of the queue. */
  private retire(worker: Worker): void {
    this.workers.delete(worker);
    this.queue = worker.jobs.splice(0).concat(this.queue);
    worker.child.stop();
  }
}
