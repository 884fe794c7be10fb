import type { JSX, TargetedKeyboardEvent } from 'preact';
import { Ago, Pill, Sha } from '../parts/text.tsx';
import { linkWith } from '../place.ts';
import type { Container } from '../types.ts';
import { counted } from '../words.ts';
import { badgeOf, type Service, tagOf } from './cells.ts';

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Moves to the next cell in an arrow key's direction that holds something. */
function step(event: TargetedKeyboardEvent<HTMLTableElement>): void {
  const [down, right] = STEPS[event.key] ?? [];
  let cell = (event.target as Element).closest('td') as HTMLTableCellElement | null | undefined;
  if (down === undefined || right === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  do {
    const row = (cell?.parentElement as HTMLTableRowElement | null)?.rowIndex ?? 0;
    cell = cell && event.currentTarget.rows[row + down]?.cells[cell.cellIndex + right];
  } while (cell && !cell.querySelector('a'));
  cell?.querySelector('a')?.focus();
}

function Cell({ rows }: { rows: readonly Container[] }): JSX.Element {
  const [lead, ...others] = rows as [Container, ...Container[]];
  const [label, tone] = badgeOf(lead);
  const asides = [lead.release, lead.dirty && 'dirty', others.length > 0 && `+${counted(others.length, 'container')}`];
  return (
    <a class="cell" href={linkWith({ workload: lead.workload, environment: lead.environment })}>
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

export function Matrix({
  services,
  environments,
}: {
  services: readonly Service[];
  environments: readonly string[];
}): JSX.Element {
  return (
    <div class="card scroll">
      <table class="matrix" onKeyDown={step} style={{ '--columns': environments.length }}>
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
          {services.map(({ name, cells }) => {
            const leads = [...cells.values()].flatMap((rows) => rows.slice(0, 1));
            const sources = [...new Set(leads.flatMap(({ commitPlane }) => commitPlane ?? []))];
            return (
              <tr key={name}>
                <th scope="row">
                  <span title={name}>{name}</span>
                  <small>{sources.length ? `from ${sources.join(', ')}` : leads[0]?.kind}</small>
                </th>
                {environments.map((environment) => {
                  const rows = cells.get(environment);
                  return (
                    <td key={environment} data-environment={environment} class={rows ? undefined : 'vacant'}>
                      {rows ? <Cell rows={rows} /> : <span title={`Not in ${environment}`}>—</span>}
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
