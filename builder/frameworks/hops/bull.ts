// Bull and BullMQ, alone or through Nest: a job that is added to a queue runs that queue's processor. A queue is known
// by its name, as it is to Redis. Bull picks a processor by the job's name too, and a BullMQ worker takes every job.
import { HOLE_MARK, only, type Val } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import {
  ANY_JOB,
  decoratedProcessors,
  jobsOf,
  mappedJobs,
  PACKAGES,
  queuesIn,
  UNNAMED_JOB,
} from '../../wire/queue/brokers/bull.ts';
import { fitOfNames, listenerOf, type MethodCall, type Name, namesOf, readCalls } from './calls.ts';
import { type HopFramework, joined, weakest } from './hop.ts';

interface Processor {
  handler: Sym;
  queue: Name;
  job: Name;
}

const processorsOf = (handler: Sym, queues: Val, jobs: Val): Processor[] =>
  namesOf(queues).flatMap((queue) => namesOf(jobs).map((job) => ({ handler, queue, job })));

export const bull: HopFramework = {
  name: 'bull',
  languages: ['typescript'],
  packages: PACKAGES,
  doubt: 'the queue or the job is not proved to be the one that a processor has',
  method: mappedJobs,
  find(reader) {
    const queuesOf = ({ receiver }: MethodCall): Val => queuesIn(reader, receiver);
    const senders = readCalls(reader, ['add', 'addBulk'], (method) =>
      namesOf(queuesOf(method)).flatMap((queue) =>
        namesOf(jobsOf(method)).map((job) => ({ queue, job, message: [...job.holes, ...queue.holes] })),
      ),
    );
    const registered = readCalls(reader, ['process', 'Worker'], (method) => {
      const { name, call } = method;
      const isWorker =
        name === 'Worker' && only('chain', call.flow.callee(call)).some(({ origin }) => origin === 'bullmq.Worker');
      const queues = isWorker ? call.arg(0) : queuesOf(method);
      if (queues.length === 0) return [];
      const named = !isWorker && call.positional.length > 1 ? call.arg(0).filter(({ kind }) => kind !== 'literal') : [];
      const jobs = isWorker ? ANY_JOB : named.length ? named : UNNAMED_JOB;
      const { handler, holes } = listenerOf(reader, call.written(isWorker ? 1 : -1));
      const message = [...namesOf([...queues, ...jobs]).flatMap((each) => each.holes), ...holes];
      return [{ found: handler ? processorsOf(handler, queues, jobs) : [], message }];
    });
    const processors = [
      ...[...decoratedProcessors(reader)].flatMap((each) => processorsOf(...each)),
      ...registered.flatMap(({ found }) => found),
    ];
    const claimed = new Set(processors.map(({ queue, job }) => queue.text + HOLE_MARK + job.text));
    return joined(reader, 'ENQUEUES', senders, processors, ({ queue, job }, processor) => {
      const byQueue = fitOfNames(queue, processor.queue);
      if (processor.job.text !== '*') return weakest(byQueue, fitOfNames(job, processor.job));
      return job.text !== '*' && claimed.has(queue.text + HOLE_MARK + job.text) ? 'no' : byQueue;
    });
  },
};
