// Celery. A task is known by its registered name, which is its module's and its function's unless `name=` says otherwise.
import { methodCallAt } from '../../../flow/program.ts';
import { isAbsent, only, text, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { isFrom } from '../../reading/protocol.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { consume, publish, type QueueLibrary } from '../model/library.ts';

export const PACKAGES = ['celery'];
export const RUNS = ['delay', 'apply_async', 'apply', 'delay_on_commit', 'apply_async_on_commit'];
/** These make a signature, which runs the task only if it is sent on, as nearly all are. */
export const PREPARES = ['s', 'si', 'signature', 'subtask', 'map', 'starmap', 'chunks'];

/** Each function that `@shared_task` or `@app.task` makes a task, with the name that it is registered under. */
export function tasksOf(reader: Reader): Map<Sym, Val> {
  const tasks = new Map<Sym, Val>();
  for (const symbol of reader.annotated()) {
    for (const id of symbol.decl.decorators ?? []) {
      reader.flow.begin(reader.base);
      for (const { origin, steps } of only(
        'chain',
        reader.flow.value({ unit: symbol.unit, id, env: reader.base.root }),
      )) {
        const last = steps.at(-1);
        if (!isFrom(origin, PACKAGES) || !/(?:^|\.)(?:shared_)?task$/.test(last?.name ?? origin)) continue;
        const name = last?.call?.arg(undefined, 'name') ?? [];
        tasks.set(symbol.whole, isAbsent(name) ? text(reader.flow.linker.keys.base(symbol)) : name);
      }
    }
  }
  return tasks;
}

export const celery: QueueLibrary = {
  broker: 'CELERY',
  receiver: /celery/i,
  packages: PACKAGES,
  calls: { 'send_task signature': (c) => publish(c.arg(0, 'name')) },
  *scan(reader) {
    const { flow, base } = reader;
    const tasks = tasksOf(reader);
    for (const [task, name] of tasks) yield { ...consume(name, task), at: declaredAt(task) };
    for (const at of flow.program.calls((name = '') => RUNS.includes(name) || PREPARES.includes(name))) {
      const method = methodCallAt(at.unit, at.id);
      // `apply` runs the task in the caller's own process.
      if (!method || method.name === 'apply') continue;
      flow.begin(base);
      const started = only('function', flow.value({ unit: at.unit, id: method.receiver, env: base.root }));
      for (const name of started.map(({ options }) => tasks.get((options[0] as Sym).whole)))
        if (name) yield { ...publish(name), at };
    }
  },
};
