import type { JSX } from 'preact';
import { linkTo } from '../common/address.ts';
import type { Container } from '../common/types.ts';
import { badgeOf, environmentsOf, servicesOf } from '../deployments/cells.ts';
import { useFirst } from '../parts/controls.tsx';
import { Pill, Sha } from '../parts/text.tsx';
import type { Member } from './system.ts';

/** The rows of the deployments' feed, indexed by `runKey`. */
export type Running = ReadonlyMap<string, Container[]>;

export const runKey = ({
  plane,
  environment,
  workload,
}: Pick<Container, 'plane' | 'environment' | 'workload'>): string => JSON.stringify([plane, environment, workload]);

const FIRST_RUNS = 4;

/** Where a service runs, and which commit there. A workload that the feed lacks, as one with no image, is no link. */
export function Runs({ member, running }: { member: Member; running: Running }): JSX.Element {
  const all = member.row?.runs ?? [];
  const order = environmentsOf(all);
  const [runs, more] = useFirst(
    all.toSorted(
      (a, b) => order.indexOf(a.environment) - order.indexOf(b.environment) || a.workload.localeCompare(b.workload),
    ),
    FIRST_RUNS,
  );
  return (
    <>
      {runs.length === 0 && <span class="faint">No manifest runs it</span>}
      {runs.map((run) => {
        const { environment, workload } = run;
        const rows = running.get(runKey(run));
        const own = rows?.filter(({ service }) => service === member.name) ?? [];
        const lead = servicesOf(own)[0]?.cells.get(environment)?.[0]?.lead;
        const [label, tone] = lead ? badgeOf(lead) : [];
        const isOneOfSeveral = all.some((other) => other.environment === environment && other.workload !== workload);
        return (
          <a key={runKey(run)} class="site" href={rows && linkTo('deployments', { q: workload })} title={workload}>
            {environment} {isOneOfSeveral && <span class="faint">{workload} </span>}
            {lead?.commit && <Sha sha={lead.commit} />} {tone && <Pill tone={tone}>{label}</Pill>}
          </a>
        );
      })}
      {more}
    </>
  );
}
