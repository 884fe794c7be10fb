import type { JSX } from 'preact';
import { linkWith } from '../common/address.ts';
import { counted } from '../common/words.ts';
import { followArrow } from '../parts/arrows.ts';
import { Ago, Pill, Sha } from '../parts/text.tsx';
import { badgeOf, type Running, type Service, tagOf } from './cells.ts';

function Cell({ running, owner }: { running: readonly Running[]; owner: string | undefined }): JSX.Element {
  const [{ lead, statements }, ...others] = running as [Running, ...Running[]];
  const [label, tone] = badgeOf(lead);
  const listing = statements.find(({ listedAt }) => listedAt);
  const differs = statements.some(({ image }) => image !== lead.image);
  const asides = [
    lead.release,
    lead.dirty && 'dirty',
    others.length > 0 && `${lead.container}, +${counted(others.length, 'container')}`,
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
      {listing?.listedAt && (
        <span class="cell-detail">
          Listed <Ago time={listing.listedAt} />
          {listing.outdated ? ', and changed since' : differs && '; the manifest differs'}
        </span>
      )}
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
            const leads = [...cells.values()].flatMap((running) => running[0]?.lead ?? []);
            const sources = [...new Set(leads.flatMap(({ commitPlane }) => commitPlane ?? []))];
            const about = [owner && `in ${owner}`, sources.length ? `from ${sources.join(', ')}` : leads[0]?.kind];
            return (
              <tr key={JSON.stringify([name, owner])}>
                <th scope="row">
                  <span title={name}>{name}</span>
                  <small>{about.filter(Boolean).join(' · ')}</small>
                </th>
                {environments.map((environment) => {
                  const running = cells.get(environment);
                  return (
                    <td key={environment} data-environment={environment} class={running ? undefined : 'vacant'}>
                      {running ? (
                        <Cell running={running} owner={owner} />
                      ) : (
                        <span title={`Not in ${environment}`}>—</span>
                      )}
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
