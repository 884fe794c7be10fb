import { readFileSync } from 'node:fs';
import { assetPath } from '../../../../common/assets.ts';
import { Child } from '../../../../common/child.ts';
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
  /** Why the checker did not answer every question. */
  stopped?: string;
}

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
    let complaint = '';
    const finish = (stopped?: string): void => {
      child.stop();
      resolve({ ...outcome, stopped });
    };
    const env = { ...offlineEnvironment(), GOMEMLIMIT: `${Math.ceil(megabytes * 0.75)}MiB` };
    const child = new Child([assetPath('check.js')], { env, stdio: ['ignore', 'ignore', 'pipe', 'ipc'] }, (failure) => {
      const cause = /^(?:\w*Error|panic|fatal error).*/m.exec(complaint)?.[0].slice(0, 200);
      if (failure.timedOut) finish(`it timed out after ${seconds} s`);
      else finish(cause ? `it failed (${cause})` : `it ${failure.what}`);
    });
    child.setDeadline(seconds * 1000, () => {
      if (compilerMegabytes(child.process.pid) > megabytes) finish(`it used over ${megabytes} MB`);
    });
    child.process.stderr?.on('data', (chunk: Buffer) => {
      if (complaint.length < 4096) complaint += chunk.toString();
    });
    child.process.on('message', (message: Message) => {
      if ('end' in message) finish(message.end === 'capped' ? 'it reached its cap on work' : undefined);
      else {
        outcome.asked += message.asked;
        outcome.answers.push(...message.answers);
      }
    });
    child.send(job);
  });
}
