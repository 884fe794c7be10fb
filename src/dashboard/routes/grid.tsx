import type { JSX } from 'preact';
import { groupBy } from '../../common/collections.ts';
import { linkWith } from '../common/address.ts';
import type { Query } from '../common/api.ts';
import { counted } from '../common/words.ts';
import { followArrow } from '../parts/arrows.ts';
import type { Tone } from '../parts/text.tsx';
import { type Line, STATUSES } from './lines.ts';

/** A row or a column: a plane, or the lines that have no plane on that side. */
interface Band {
  label: string;
  tone?: Tone;
  /** The parameters that show these lines alone. */
  filter: Query;
  lines: Line[];
}

function bandsOf(lines: readonly Line[], param: string, planesOf: (line: Line) => string[]): Band[] {
  const pairs = lines.flatMap((line) => [...new Set(planesOf(line))].map((plane) => ({ plane, line })));
  const planes = [...groupBy(pairs, ({ plane }) => plane)]
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([label, own]): Band => ({ label, filter: { [param]: label }, lines: own.map(({ line }) => line) }));
  const planeless = lines.filter((line) => planesOf(line).length === 0);
  const statuses = [...groupBy(planeless, ({ status }) => status)].map(([show, own]): Band => {
    const [label, tone] = STATUSES[show] ?? [show, 'muted'];
    return { label, tone, filter: { show }, lines: own };
  });
  return [...statuses, ...planes];
}

const Title = ({ label, tone, filter }: Band): JSX.Element => (
  <a class={tone ?? 'plane'} href={linkWith(filter)} title={label}>
    {label}
  </a>
);

/** Callers by servers. It shows every plane where boxes and arrows would be a tangle. */
export function Grid({ lines }: { lines: readonly Line[] }): JSX.Element {
  const rows = bandsOf(lines, 'caller', ({ callers }) => callers.map(({ plane }) => plane));
  const columns = bandsOf(lines, 'server', ({ servers }) => servers.map(({ plane }) => plane));
  const columnOf = new Map(columns.flatMap((column) => column.lines.map((line) => [line, column])));
  const cells = rows.map((row) => groupBy(row.lines, (line) => columnOf.get(line)));
  const most = Math.max(...cells.map((row) => Math.max(...[...row.values()].map(({ length }) => length))));
  return (
    <div class="grid">
      <table aria-label="Callers by servers" onKeyDown={followArrow} style={{ '--columns': columns.length }}>
        <thead>
          <tr>
            <td>
              Served by →<br />
              Called by ↓
            </td>
            {columns.map((column) => (
              <th key={JSON.stringify(column.filter)} scope="col">
                <Title {...column} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={JSON.stringify(row.filter)}>
              <th scope="row">
                <Title {...row} />
              </th>
              {columns.map((column) => {
                const count = cells[i]?.get(column)?.length ?? 0;
                const words = `${row.label} → ${column.label}: ${counted(count, 'route')}`;
                return (
                  <td key={JSON.stringify(column.filter)}>
                    {count > 0 && (
                      <a
                        class={row.tone ?? column.tone ?? 'accent'}
                        style={{ '--share': count / most }}
                        href={linkWith({ ...row.filter, ...column.filter })}
                        aria-label={words}
                        title={words}
                      >
                        {count}
                      </a>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
