import type { Progress } from '../../builder/common/progress.ts';

export interface Output {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
/** CI systems stop a job that stays silent, and a log of every redraw is unreadable. */
const LOG_MS = 10_000;
const CLEAR_LINE = '\r\x1b[K';

function bar(done: number, total: number): string {
  const filled = Math.round((BAR_WIDTH * done) / (total || 1));
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} `;
}

/** One line that is redrawn on a terminal; plain lines anywhere else. */
export function showProgress(output: Output, env: NodeJS.ProcessEnv): { progress: Progress; clear(): void } {
  const live = output.isTTY && !env.CI && env.TERM !== 'dumb';
  let shown = { step: '', at: 0 };
  return {
    progress(step, count) {
      const at = performance.now();
      if (step === shown.step && at - shown.at < (live ? REDRAW_MS : LOG_MS)) return;
      shown = { step, at };
      const line = count ? `${step} ${live ? bar(count.done, count.total) : ''}${count.done}/${count.total}` : step;
      output.write(live ? CLEAR_LINE + line.slice(0, (output.columns || 80) - 1) : `${line}\n`);
    },
    clear() {
      if (live) output.write(CLEAR_LINE);
    },
  };
}
