// Bull and BullMQ, alone or through Nest: a job that is added to a queue runs that queue's processor. A queue is known
// by its name, as it is to Redis. Bull picks a processor by the job's name too, and a BullMQ worker takes every job.
import type { Invocation } from '../../flow/invocation.ts';
import { type Chain, HOLE_MARK, isAbsent, only, text, UNKNOWN, type Val } from '../../flow/values.ts';
import { instanceOf, type Sym } from '../../link/api.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { fitOfNames, listenerOf, type MethodCall, type Name, namesOf, readCalls } from './calls.ts';
import { type HopFramework, joined, weakest } from './hop.ts';

const NEST = ['@nestjs/bull', '@nestjs/bullmq'];
const QUEUE = /^bull(?:\.Queue)?$|^bullmq\.Queue$/;
const [ANY_JOB, UNNAMED_JOB, UNNAMED_QUEUE] = [text('*'), text('__default__'), text('default')];

interface Processor {
  handler: Sym;
  queue: Name;
  job: Name;
}

const processorsOf = (handler: Sym, queues: Val, jobs: Val): Processor[] =>
  namesOf(queues).flatMap((queue) => namesOf(jobs).map((job) => ({ handler, queue, job })));

/** The name that a decorator is given, alone or among its options. */
function nameGiven(call: Invocation, otherwise: Val): Val {
  const options = only('object', call.arg(0));
  const name = options.length ? call.option(options, 'name') : call.arg(0);
  return isAbsent(name) ? otherwise : name;
}

/** The name of each queue that Nest injects, by the site that the evaluator gives to the parameter or field. */
function injectedQueues(reader: Reader): Map<string | undefined, Val> {
  const names = new Map<string | undefined, Val>();
  for (const symbol of reader.annotated()) {
    const injection = reader.annotations(symbol, NEST).find(({ name }) => name === 'InjectQueue');
    if (!injection) continue;
    for (const { steps } of only('chain', reader.flow.variables.held(symbol, reader.base.root)))
      names.set(steps[0]?.call?.siteKey, nameGiven(injection.call, UNNAMED_QUEUE));
  }
  return names;
}

function* decoratedProcessors(reader: Reader): Iterable<Processor> {
  const { linker } = reader.flow;
  for (const type of reader.annotated()) {
    const processor = reader.annotations(type, NEST).find(({ name }) => name === 'Processor');
    if (!processor) continue;
    const queues = nameGiven(processor.call, UNNAMED_QUEUE);
    const methods = linker.types
      .ancestryOf(instanceOf(type))
      .flatMap((each) => (each.kind === 'instance' ? each.symbol.members : []));
    const worker =
      reader.annotations(type, ['@nestjs/bullmq']).length > 0 && methods.find(({ decl }) => decl.name === 'process');
    if (worker) yield* processorsOf(worker, queues, ANY_JOB);
    for (const method of methods) {
      for (const { name, call } of reader.annotations(method, NEST))
        if (name === 'Process') yield* processorsOf(method, queues, nameGiven(call, UNNAMED_JOB));
    }
  }
}

/** The names of the jobs that a call adds. In Bull a name is optional, and the data comes first without one. */
function jobsOf({ name, call }: MethodCall): Val {
  const { flow } = call;
  if (name === 'addBulk') {
    const jobs = flow.flatten(call.arg(0));
    // A list that starts empty is filled out of sight.
    return (jobs.length ? jobs : UNKNOWN).flatMap((job) => {
      const named = job.kind === 'object' ? call.option([job], 'name') : job.kind === 'hole' ? [job] : UNKNOWN;
      return isAbsent(named) ? UNNAMED_JOB : named;
    });
  }
  if (call.positional.length < 2) return UNNAMED_JOB;
  return call.arg(0).flatMap((item) => (item.kind === 'object' || item.kind === 'list' ? UNNAMED_JOB : [item]));
}

export const bull: HopFramework = {
  name: 'bull',
  languages: ['typescript'],
  packages: ['bull', 'bullmq', ...NEST],
  doubt: 'the queue or the job is not proved to be the one that a processor has',
  // Jobs for `addBulk` are mostly mapped from data. What the function returns stands for them all.
  method(name, _receiver, call) {
    const [fn] = name === 'map' ? only('function', call.arg(0)) : [];
    const { unit, decl } = fn?.options[0] ?? {};
    return fn && unit && decl?.value !== undefined
      ? [{ kind: 'list', items: [{ unit, id: decl.value, env: fn.env }] }]
      : undefined;
  },
  find(reader) {
    const injected = injectedQueues(reader);
    const nameOf = ({ steps: [first], declared }: Chain): Val =>
      injected.get(first?.call?.siteKey) ?? (declared ? [declared] : (first?.call?.arg(0) ?? UNKNOWN));
    const queuesOf = ({ receiver }: MethodCall): Val =>
      only('chain', receiver).flatMap((chain) =>
        QUEUE.test(chain.origin) && chain.steps.length === 1 ? nameOf(chain) : [],
      );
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
    const processors = [...decoratedProcessors(reader), ...registered.flatMap(({ found }) => found)];
    const claimed = new Set(processors.map(({ queue, job }) => queue.text + HOLE_MARK + job.text));
    return joined(reader, 'ENQUEUES', senders, processors, ({ queue, job }, processor) => {
      const byQueue = fitOfNames(queue, processor.queue);
      if (processor.job.text !== '*') return weakest(byQueue, fitOfNames(job, processor.job));
      return job.text !== '*' && claimed.has(queue.text + HOLE_MARK + job.text) ? 'no' : byQueue;
    });
  },
};
