// Runs one task after another in a child process, which is kept between them since starting costs more than a small digest.
import type { SpawnOptions } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { assetPath } from '../common/assets.ts';
import { Child, type ChildFailure, debugOutput } from '../common/child.ts';
import type { Reply } from './process.ts';
import type { Done, Task } from './task.ts';

export class Runner {
  private child: Child | undefined;
  private settle: (outcome: Reply | ChildFailure) => void = () => {};

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  async run(task: Omit<Task, 'scratch'>): Promise<Done> {
    const isFresh = !this.child || this.child.stopped;
    const scratch = mkdtempSync(join(tmpdir(), 'edgeplane-sync-'));
    const outcome = await this.attempt({ ...task, scratch }).finally(() =>
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }),
    );
    if ('done' in outcome) return outcome.done;
    if ('error' in outcome) throw new EdgeplaneError('failure', outcome.error);
    // What earlier repositories left in memory may be to blame.
    if (!isFresh && !outcome.timedOut) return this.run(task);
    throw new EdgeplaneError('failure', `its digest ${outcome.what}`);
  }

  close(): void {
    this.child?.stop();
  }

  private async attempt(task: Task): Promise<Reply | ChildFailure> {
    if (!this.child || this.child.stopped) {
      const options: SpawnOptions = {
        env: { ...process.env, ...this.env },
        stdio: ['ignore', 'ignore', debugOutput(), 'ipc'],
      };
      this.child = new Child([assetPath('sync.js')], options, (failure) => this.settle(failure));
      this.child.process.on('message', (reply: Reply) => this.settle(reply));
    }
    const { child } = this;
    child.setDeadline(task.timeoutMs);
    child.send(task);
    return new Promise<Reply | ChildFailure>((resolve) => {
      this.settle = resolve;
    }).finally(() => child.clearDeadline());
  }
}
