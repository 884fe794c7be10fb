// Bull and BullMQ, alone or through Nest. Bull picks a processor by the job's name too, and a BullMQ worker takes every job.
import type { Invocation } from '../../../flow/invocation.ts';
import type { LibraryMeanings } from '../../../flow/libraries.ts';
import { type Chain, isAbsent, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { instanceOf, type Sym } from '../../../link/api.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { consume, publish, type QueueLibrary, type Via } from '../model/library.ts';

const NEST = ['@nestjs/bull', '@nestjs/bullmq'];
const QUEUE = /^bull(?:\.Queue)?$|^bullmq\.Queue$/;
export const PACKAGES = ['bull', 'bullmq', ...NEST];
export const [ANY_JOB, UNNAMED_JOB, UNNAMED_QUEUE] = [text('*'), text('__default__'), text('default')];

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

export function* decoratedProcessors(reader: Reader): Iterable<[handler: Sym, queues: Val, jobs: Val]> {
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
    if (worker) yield [worker, queues, ANY_JOB];
    for (const method of methods) {
      for (const { name, call } of reader.annotations(method, NEST))
        if (name === 'Process') yield [method, queues, nameGiven(call, UNNAMED_JOB)];
    }
  }
}

/** The names of the jobs that a call adds. In Bull a name is optional, and the data comes first without one. */
export function jobsOf({ name, call }: { name: string; call: Invocation }): Val {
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

const injections = (reader: Reader): Map<string | undefined, Val> => reader.meanwhile(() => injectedQueues(reader));

/** The names of the queues that a receiver may be. */
export function queuesIn(reader: Reader, receiver: Val): Val {
  const injected = reader.once(injections);
  const nameOf = ({ steps: [first], declared }: Chain): Val =>
    injected.get(first?.call?.siteKey) ?? (declared ? [declared] : (first?.call?.arg(0) ?? UNKNOWN));
  return only('chain', receiver).flatMap((chain) =>
    QUEUE.test(chain.origin) && chain.steps.length === 1 ? nameOf(chain) : [],
  );
}

/** Jobs for `addBulk` are mostly mapped from data. What the function returns stands for them all. */
export const mappedJobs: LibraryMeanings['method'] = (name, _receiver, call) => {
  const [fn] = name === 'map' ? only('function', call.arg(0)) : [];
  const { unit, decl } = fn?.options[0] ?? {};
  return fn && unit && decl?.value !== undefined
    ? [{ kind: 'list', items: [{ unit, id: decl.value, env: fn.env }] }]
    : undefined;
};

const taking = (job: Val): Via => (only('text', job).some(({ text }) => text === '*') ? {} : { job });

export const bull: QueueLibrary = {
  broker: 'BULL',
  packages: PACKAGES,
  calls: {
    'add addBulk'(c) {
      const queues = queuesIn(c.reader, c.receiver);
      return queues.length > 0 && publish(queues, { job: jobsOf(c) });
    },
    process(c) {
      const named = c.count > 1 ? c.arg(0).filter(({ kind }) => kind !== 'literal') : [];
      return consume(queuesIn(c.reader, c.receiver), c.written(-1), taking(named.length ? named : UNNAMED_JOB));
    },
    Worker: (c) => consume(c.arg(0), c.written(1)),
  },
  scan: (reader) =>
    [...decoratedProcessors(reader)].map(([handler, queues, jobs]) => ({
      ...consume(queues, handler, taking(jobs)),
      at: declaredAt(handler),
    })),
};
