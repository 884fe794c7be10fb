// Measures whole trees of processes, through Linux's /proc.
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { sum } from '../../src/common/collections.ts';

export interface Invocation {
  command: string;
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
}

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  /** The highest sum of the resident sets of the process and all that it started. */
  megabytes: number;
}

const SAMPLE_MS = 100;
const TICKS_PER_SECOND = 100;

/** A process may end between two reads. */
function orElse<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

const proc = (path: string): string => orElse(() => readFileSync(`/proc/${path}`, 'utf8'), '');

export function descendants(pid: number): number[] {
  const children = orElse(() => readdirSync(`/proc/${pid}/task`), [])
    .flatMap((task) => proc(`${pid}/task/${task}/children`).split(' '))
    .filter(Boolean)
    .map(Number);
  return children.flatMap((child) => [child, ...descendants(child)]);
}

export const nameOf = (pid: number): string => proc(`${pid}/comm`).trim();

/** The CPU time of a process, or of the children that it has waited for. */
export function cpuSeconds(pid: number, whose: 'own' | 'children'): number {
  const fields = proc(`${pid}/stat`)
    .replace(/^.*\) /s, '')
    .split(' ');
  const first = whose === 'own' ? 11 : 13;
  return sum(fields.slice(first, first + 2).map(Number)) / TICKS_PER_SECOND;
}

const megabytesOf = (pid: number): number => Number(/VmRSS:\s*(\d+)/.exec(proc(`${pid}/status`))?.[1] ?? 0) / 1024;

/** Runs a command to its end. It must succeed. */
export function measure({ command, args, cwd, env }: Invocation): Promise<Cost> {
  return new Promise((resolve, reject) => {
    const [started, cpuBefore] = [performance.now(), cpuSeconds(process.pid, 'children')];
    const child = spawn(command, args, { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
    let [megabytes, complaint] = [0, ''];
    const sampler = setInterval(() => {
      if (child.pid) megabytes = Math.max(megabytes, sum([child.pid, ...descendants(child.pid)].map(megabytesOf)));
    }, SAMPLE_MS);
    child.stderr.on('data', (chunk: Buffer) => {
      complaint = (complaint + chunk).slice(-2_000);
    });
    child.on('error', reject);
    child.on('close', (status, signal) => {
      clearInterval(sampler);
      const seconds = (performance.now() - started) / 1000;
      if (status !== 0) reject(new Error(`${command} ${args.join(' ')} ended with ${signal ?? status}: ${complaint}`));
      else resolve({ seconds, cpuSeconds: cpuSeconds(process.pid, 'children') - cpuBefore, megabytes });
    });
  });
}
