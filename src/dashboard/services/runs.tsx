import type { JSX } from 'preact';
import { linkTo } from '../common/address.ts';
import type { Container } from '../common/types.ts';
import { badgeOf, environmentsOf, servicesOf } from '../deployments/cells.ts';
import { Pill, Sha } from '../parts/text.tsx';
import type { Member } from './system.ts';

/** The rows of the deployments' feed, indexed by `runKey`. */
export type Running = ReadonlyMap<string, Container[]>;

export const runKey = ({
  plane,
  environment,
  workload,
}: Pick<Container, 'plane' | 'environment' | 'workload'>): string => JSON.stringify([plane, environment, workload]);

/** Where a service runs, and which commit there. */
export function Runs({ member, running }: { member: Member; running: Running }): JSX.Element {
  const runs = member.row?.runs ?? [];
  const order = environmentsOf(runs);
  return (
    <>
      {runs.length === 0 && <span class="faint">No manifest runs it</span>}
      {runs
        .toSorted((a, b) => order.indexOf(a.environment) - order.indexOf(b.environment))
        .map((run) => {
          const { environment, workload } = run;
          const own = running.get(runKey(run))?.filter(({ service }) => service === member.name) ?? [];
          const lead = servicesOf(own)[0]?.cells.get(environment)?.[0]?.lead;
          const [label, tone] = lead ? badgeOf(lead) : [];
          return (
            <a key={runKey(run)} class="site" href={linkTo('deployments', { q: workload })} title={workload}>
              {environment} {lead?.commit && <Sha sha={lead.commit} />} {tone && <Pill tone={tone}>{label}</Pill>}
            </a>
          );
        })}
    </>
  );
}
