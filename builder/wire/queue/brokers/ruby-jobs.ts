// Sidekiq and Active Job. A job is known by the name of its class, and its `perform` runs it.
import { NONE } from '../../../facts/facts.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { mapText, text } from '../../../flow/values.ts';
import { classIn, inheritsFrom, methodOf, openingsIn, ownMethod } from '../../../languages/ruby/rules/classes.ts';
import { callAt, type Linker, optionsOf, type Sym } from '../../../link/api.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { consume, type End, publish, type QueueLibrary } from '../model/library.ts';

export interface JobKind {
  packages: readonly string[];
  base: RegExp;
  /** The methods of a job's class that put it on the queue, and those that run it at once. */
  enqueues: RegExp;
  runs: RegExp;
}

export const SIDEKIQ: JobKind = {
  packages: ['sidekiq', 'Sidekiq'],
  base: /^Sidekiq::(?:Job|Worker)$/,
  enqueues: /^perform_(?:async|in|at|bulk)$/,
  runs: /^perform_(?:inline|sync)$/,
};

export const ACTIVE_JOB: JobKind = {
  packages: ['ActiveJob'],
  base: /^ActiveJob::Base$/,
  enqueues: /^perform_later$/,
  runs: /^perform_now$/,
};

/** A call that starts a job. It has no `job` where the class is not known. */
export interface Start {
  at: CallSite;
  job?: Sym;
  /** The class is `self` or that of `self`, so it may be a subclass. */
  isSelf?: boolean;
}

export const jobsIn = (reader: Reader, { base }: JobKind): Sym[] =>
  [...new Set(openingsIn(reader.units).map(({ whole }) => whole))].filter((type) =>
    inheritsFrom(reader.flow.linker, type, base),
  );

export function startsIn({ flow: { linker, program } }: Reader, kind: JobKind): Start[] {
  return program
    .calls((name = '') => kind.enqueues.test(name) || kind.runs.test(name))
    .flatMap((at): Start[] => {
      const { unit, id } = at;
      if (ownMethod(linker.denote(unit, callAt(unit, id)?.callee ?? NONE))) return [];
      let on = methodCallAt(unit, id)?.receiver ?? NONE;
      while (methodCallAt(unit, on)?.name === 'set') on = methodCallAt(unit, on)?.receiver ?? NONE;
      return optionsOf(linker.evaluate(unit, on)).flatMap((each) => {
        if (each.kind === 'unknown') return { at };
        const job = classIn(each)?.whole;
        return inheritsFrom(linker, job, kind.base) ? { at, job, isSelf: each.kind === 'type' && each.self } : [];
      });
    });
}

/** A class with no `perform` only stands for another service's job. One that has it is run by its own repository. */
function sent(linker: Linker, job: Sym): End {
  return publish(text(linker.keys.base(job)), { home: methodOf(linker, job, 'perform')?.unit.path });
}

function* endsOf(reader: Reader, kind: JobKind): Iterable<End> {
  const { linker } = reader.flow;
  for (const job of jobsIn(reader, kind)) {
    const handler = methodOf(linker, job, 'perform');
    if (handler) yield { ...consume(text(linker.keys.base(job)), handler), at: declaredAt(handler) };
  }
  for (const { at, job } of startsIn(reader, kind))
    if (job && kind.enqueues.test(calleeName(at.unit, at.id) ?? '')) yield { ...sent(linker, job), at };
}

export const sidekiq: QueueLibrary = {
  broker: 'SIDEKIQ',
  packages: SIDEKIQ.packages,
  calls: {
    'push push_bulk'(c) {
      if (!/^Sidekiq\.Client\b/.test(c.receiver[0]?.kind === 'chain' ? c.receiver[0].origin : '')) return false;
      const named = c.option('class');
      const [first] = named;
      return first?.kind === 'type'
        ? sent(c.reader.flow.linker, first.symbol)
        : publish(mapText(named, (name) => name.replace(/^::/, '')));
    },
  },
  scan: (reader) => endsOf(reader, SIDEKIQ),
};

export const activeJob: QueueLibrary = {
  broker: 'ACTIVEJOB',
  packages: ACTIVE_JOB.packages,
  scan: (reader) => endsOf(reader, ACTIVE_JOB),
};
