import type { JSX } from 'preact';
import { linkWith } from '../common/address.ts';
import type { Container } from '../common/types.ts';
import { counted } from '../common/words.ts';
import { followArrow } from '../parts/arrows.ts';
import { Ago, Pill, Sha } from '../parts/text.tsx';
import { badgeOf, type Service, tagOf } from './cells.ts';

function Cell({ rows, owner }: { rows: readonly Container[]; owner: string | undefined }): JSX.Element {
  const [lead, ...others] = rows as [Container, ...Container[]];
  const [label, tone] = badgeOf(lead);
  const asides = [
    lead.release,
    lead.dirty && 'dirty',
    rows.some(({ outdated }) => outdated) && 'an older listing differs',
    others.length > 0 && `+${counted(others.length, 'container')}`,
  ];
  return (
    <a
      class={tone === 'good' && !lead.state ? 'cell current' : 'cell'}
      href={linkWith({ workload: lead.workload, environment: lead.environment, of: owner })}
    >
      <span class="cell-commit">
        {lead.commit ? <Sha sha={lead.commit} /> : <code class="faint">{tagOf(lead)}</code>}
      </span>
      <Pill tone={tone}>{label}</Pill>
      <span class="cell-detail">
        {lead.committedAt ? <Ago time={lead.committedAt} /> : 'No commit'}
        {asides.map((aside) => aside && ` · ${aside}`)}
      </span>
    </a>
  );
}

type Props = { services: readonly Service[]; environments: readonly string[] };

export function Matrix({ services, environments }: Props): JSX.Element {
  return (
    <div class="card scroll">
      <table class="matrix" onKeyDown={followArrow} style={{ '--columns': environments.length }}>
        <thead>
          <tr>
            <th scope="col">Service</th>
            {environments.map((name) => (
              <th key={name} scope="col" title={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {services.map(({ name, owner, cells }) => {
            const leads = [...cells.values()].flatMap((rows) => rows.slice(0, 1));
            const sources = [...new Set(leads.flatMap(({ commitPlane }) => commitPlane ?? []))];
            const about = [owner && `in ${owner}`, sources.length ? `from ${sources.join(', ')}` : leads[0]?.kind];
            return (
              <tr key={JSON.stringify([name, owner])}>
                <th scope="row">
                  <span title={name}>{name}</span>
                  <small>{about.filter(Boolean).join(' · ')}</small>
                </th>
                {environments.map((environment) => {
                  const rows = cells.get(environment);
                  return (
                    <td key={environment} data-environment={environment} class={rows ? undefined : 'vacant'}>
                      {rows ? <Cell rows={rows} owner={owner} /> : <span title={`Not in ${environment}`}>—</span>}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
