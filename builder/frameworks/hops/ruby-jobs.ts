// Sidekiq and Active Job: `Job.perform_later` and its kin run the `perform` of that class.
import { methodOf } from '../../languages/ruby/rules/classes.ts';
import { ACTIVE_JOB, type JobKind, jobsIn, SIDEKIQ, startsIn } from '../../wire/queue/brokers/ruby-jobs.ts';
import { type HopFramework, hopAt } from './hop.ts';

const hopsOf = (name: string, kind: JobKind): HopFramework => ({
  name,
  languages: ['ruby'],
  packages: kind.packages,
  doubt: 'the class of the job is not stated',
  *find(reader) {
    const { linker } = reader.flow;
    const jobs = jobsIn(reader, kind);
    for (const { at, job, isSelf } of startsIn(reader, kind)) {
      const own = methodOf(linker, job, 'perform');
      if (own) yield hopAt(reader, 'ENQUEUES', at, own, 'yes');
      for (const other of jobs.filter((each) => !job || (isSelf && linker.types.inherits(each, job)))) {
        const handler = methodOf(linker, other, 'perform');
        if (handler && handler !== own) yield hopAt(reader, 'ENQUEUES', at, handler, 'maybe');
      }
    }
  },
});

export const sidekiqJobs = hopsOf('sidekiq', SIDEKIQ);
export const activeJobs = hopsOf('active-job', ACTIVE_JOB);
