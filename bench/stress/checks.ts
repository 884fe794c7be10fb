import { printRow } from '../report.ts';
import type { Memory } from './memory.ts';

/** Of an isolate's 128. */
export const MAX_MB = 100;

export interface Stress {
  scratch: string;
  clients: number;
  requests: number;
}

/** Prints a row. With `passed` false, the run fails. */
export function check(what: string, found: string | number, passed?: boolean): void {
  printRow([what, String(found), passed === undefined ? '' : passed ? 'ok' : 'FAILED']);
  if (passed === false) process.exitCode = 1;
}

/** A row for faults of which there must be none. The first few go to stderr. */
export function checkNone(what: string, faults: readonly string[]): void {
  check(what, faults.length, faults.length === 0);
  for (const fault of [...new Set(faults)].slice(0, 5)) console.error(`  ${fault.slice(0, 500)}`);
}

export function checkMemory(what: string, { heap, buffers, wasm, total }: Memory): void {
  const parts = `heap ${heap.toFixed(0)}, buffers ${buffers.toFixed(0)}, wasm ${wasm.toFixed(0)}`;
  check(`${what}: peak memory`, `${total.toFixed(0)} MB (${parts})`, total < MAX_MB);
}
