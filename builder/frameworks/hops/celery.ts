// Celery: `task.delay()` and its kin run the function that was made a task, and `send_task` runs the task of a name.
import { isAbsent, only, text, type Val } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import { isFrom } from '../../wire/reading/protocol.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { fitOfNames, namesOf, readCalls } from './calls.ts';
import { type HopFramework, hopAt, joined } from './hop.ts';

const PACKAGES = ['celery'];
const RUNS = ['delay', 'apply_async', 'apply', 'delay_on_commit', 'apply_async_on_commit'];
/** These make a signature, which runs the task only if it is sent on, as nearly all are. */
const PREPARES = ['s', 'si', 'signature', 'subtask', 'map', 'starmap', 'chunks'];

/** Each function that `@shared_task` or `@app.task` makes a task, with the name that it is registered under. */
function tasksOf(reader: Reader): Map<Sym, Val> {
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

export const celery: HopFramework = {
  name: 'celery',
  languages: ['python'],
  packages: PACKAGES,
  doubt: 'the name of the task is not stated',
  *find(reader) {
    const tasks = tasksOf(reader);
    const started = readCalls(reader, [...RUNS, ...PREPARES], ({ name, receiver }) => {
      const named = only('function', receiver).flatMap(({ options }) => options.map(({ whole }) => whole));
      const found = { name, tasks: named.filter((fn) => tasks.has(fn)), message: only('hole', receiver) };
      return found.tasks.length || (RUNS.includes(name) && found.message.length) ? [found] : [];
    });
    for (const { at, name, tasks } of started)
      for (const task of tasks) yield hopAt(reader, 'ENQUEUES', at, task, RUNS.includes(name) ? 'yes' : 'likely');
    const byName = readCalls(reader, ['send_task'], ({ call, receiver }) =>
      only('chain', receiver).some(({ origin }) => isFrom(origin, PACKAGES))
        ? namesOf(call.arg(0, 'name')).map((name) => ({ name, message: name.holes }))
        : [],
    );
    const registered = [...tasks].flatMap(([handler, names]) => namesOf(names).map((name) => ({ handler, name })));
    yield* joined(reader, 'ENQUEUES', byName, registered, (sent, task) => fitOfNames(sent.name, task.name));
  },
};
