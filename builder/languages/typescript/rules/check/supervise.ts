import { fork } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { assetPath } from '../../../../common/assets.ts';
import { offlineEnvironment } from '../../../../common/runtime.ts';
import type { Answer, Job, Message } from './protocol.ts';

export interface Limits {
  /** Bytes of source, imports included. */
  text: number;
  work: number;
  /** These two are safety nets: when one fires, the result depends on the machine. */
  seconds: number;
  megabytes: number;
}

export interface Outcome {
  answers: Answer[];
  asked: number;
  /** Why it did not answer every question. */
  stopped?: string;
}

const WATCH_MS = 200;

/** The memory of the compiler, which is this process's child. Zero where the system has no /proc. */
function compilerMegabytes(pid: number | undefined): number {
  try {
    const child = Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'), 10);
    const kilobytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child}/status`, 'utf8'))?.[1];
    return Number(kilobytes) / 1024;
  } catch {
    return 0;
  }
}

/** Runs a job in a process of its own. Whatever happens to that, the answers so far are kept. */
export function supervise(job: Job, { seconds, megabytes }: Limits): Promise<Outcome> {
  return new Promise((resolve) => {
    const outcome: Outcome = { answers: [], asked: 0 };
    const child = fork(assetPath('check.js'), {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      env: { ...offlineEnvironment(), GOMEMLIMIT: `${Math.ceil(megabytes * 0.75)}MiB` },
    });
    let complaint = '';
    const finish = (stopped?: string): void => {
      clearTimeout(timer);
      clearInterval(watch);
      child.removeAllListeners('message').stderr?.destroy();
      child.kill('SIGKILL');
      resolve({ ...outcome, stopped });
    };
    const timer = setTimeout(() => finish(`it timed out after ${seconds} s`), seconds * 1000);
    const watch = setInterval(() => {
      if (compilerMegabytes(child.pid) > megabytes) finish(`it used over ${megabytes} MB`);
    }, WATCH_MS);
    const crashed = (cause: string): void =>
      finish(`it failed (${/^(?:\w*Error|panic|fatal error).*/m.exec(complaint)?.[0].slice(0, 200) ?? cause})`);
    child.stderr?.on('data', (chunk: Buffer) => {
      if (complaint.length < 4096) complaint += chunk.toString();
    });
    child.on('error', (error) => crashed(error.message));
    child.on('close', (code, signal) => crashed(signal ?? `exit status ${code}`));
    child.on('message', (message: Message) => {
      if ('end' in message) finish(message.end === 'capped' ? 'it reached its cap on work' : undefined);
      else {
        outcome.asked += message.asked;
        outcome.answers.push(...message.answers);
      }
    });
    child.send(job);
  });
}
