// The process that a sync digests in, so that a repository which exhausts memory or hangs costs only itself.
import { messageOf } from '../../src/common/errors.ts';
import { Pool } from '../parse/pool.ts';
import { type Done, runTask, type Task } from './task.ts';

export type Reply = { done: Done } | { error: string };

const pool = new Pool();

process.on('message', async (task: Task) => {
  const reply: Reply = await runTask(task, pool).then(
    (done) => ({ done }),
    (error) => ({ error: messageOf(error) }),
  );
  process.send?.(reply);
});

process.on('disconnect', () => {
  pool.close();
  process.exit();
});
