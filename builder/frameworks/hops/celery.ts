// Celery: `task.delay()` and its kin run the function that was made a task, and `send_task` runs the task of a name.
import { only } from '../../flow/values.ts';
import { PACKAGES, PREPARES, RUNS, tasksOf } from '../../wire/queue/brokers/celery.ts';
import { isFrom } from '../../wire/reading/protocol.ts';
import { fitOfNames, namesOf, readCalls } from './calls.ts';
import { type HopFramework, hopAt, joined } from './hop.ts';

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
