import type { JSX } from 'preact';
import { groupBy } from '../../common/collections.ts';
import { linkWith } from '../common/address.ts';
import type { Query } from '../common/api.ts';
import { counted } from '../common/words.ts';
import { followArrow } from '../parts/arrows.ts';
import type { Tone } from '../parts/text.tsx';
import { type Line, partyOf, STATUSES } from './lines.ts';

/** A row or a column: a service or a plane, or the lines that have none on that side. */
interface Band {
  label: string;
  /** A shorter label: a service without its plane, where no other band has that name. */
  brief?: string;
  tone?: Tone;
  /** The parameters that show these lines alone. */
  filter: Query;
  lines: Line[];
}

/** The most rows, and the most columns, beside those of statuses. Their product is the number of cells. */
const MAX_PARTIES = 40;

/** The bands of the busiest parties, and how many parties are `left` out. */
function bandsOf(
  lines: readonly Line[],
  param: string,
  partiesOf: (line: Line) => string[],
): [bands: Band[], left: number] {
  const pairs = lines.flatMap((line) => [...new Set(partiesOf(line))].map((party) => ({ party, line })));
  const all = [...groupBy(pairs, ({ party }) => party)].sort(
    ([a, ours], [b, theirs]) => theirs.length - ours.length || a.localeCompare(b),
  );
  const briefOf = (party: string): string => party.slice(party.indexOf('/') + 1);
  const namesakes = groupBy(all, ([party]) => briefOf(party));
  const parties = all
    .slice(0, MAX_PARTIES)
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(
      ([label, own]): Band => ({
        label,
        brief: namesakes.get(briefOf(label))?.length === 1 ? briefOf(label) : label,
        filter: { [param]: label },
        lines: own.map(({ line }) => line),
      }),
    );
  const alone = lines.filter((line) => partiesOf(line).length === 0);
  const statuses = [...groupBy(alone, ({ status }) => status)].map(([show, own]): Band => {
    const [label, tone] = STATUSES[show] ?? [show, 'muted'];
    return { label, tone, filter: { show }, lines: own };
  });
  return [[...statuses, ...parties], all.length - parties.length];
}

const Title = ({ label, brief = label, tone, filter }: Band): JSX.Element => (
  <a class={tone ?? 'plane'} href={linkWith(filter)} title={label}>
    {brief}
  </a>
);

/** Callers by servers. It is shown where boxes and arrows would be a tangle. */
export function Grid({ lines }: { lines: readonly Line[] }): JSX.Element {
  const [rows, callersLeft] = bandsOf(lines, 'caller', ({ callers }) => callers.map(partyOf));
  const [columns, serversLeft] = bandsOf(lines, 'server', ({ servers }) => servers.map(partyOf));
  const columnOf = new Map(columns.flatMap((column) => column.lines.map((line) => [line, column])));
  const cells = rows.map((row) => groupBy(row.lines, (line) => columnOf.get(line)));
  const most = Math.max(...cells.flatMap((row) => columns.map((column) => row.get(column)?.length ?? 0)));
  return (
    <>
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
      <figcaption>
        Each number counts the routes of its column that its row calls. Choose one, or a name, to see them drawn.
        {callersLeft + serversLeft > 0 &&
          ` The busiest are shown, without ${counted(callersLeft, 'caller')} and ${counted(serversLeft, 'server')}. Filter to see others.`}
      </figcaption>
    </>
  );
}
