import type { JSX } from 'preact';
import { symbolLink } from '../common/address.ts';
import { useSession } from '../common/session.ts';
import type { WireRow } from '../common/types.ts';
import { placeOf, shortName } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { Pill, Table } from '../parts/text.tsx';
import { type Line, STATUSES } from './lines.ts';

const FIRST_LINES = 50;
const FIRST_SITES = 3;

function Sites({ sites, none }: { sites: readonly WireRow[]; none: string }): JSX.Element {
  const { planes } = useSession();
  const [shown, more] = useFirst(sites, FIRST_SITES);
  return (
    <>
      {sites.length === 0 && <span class="faint">{none}</span>}
      {shown.map((site) => (
        <a
          key={`${site.plane} ${placeOf(site)}`}
          class="site"
          title={placeOf(site)}
          href={planes.some(({ name }) => name === site.plane) ? symbolLink(site.plane, site.symbol) : undefined}
        >
          <span class="faint">
            {site.service && site.service !== site.plane ? `${site.plane}/${site.service}` : site.plane}
          </span>{' '}
          <code>{shortName(site.symbol)}</code>
          {site.test && <span class="faint"> (test)</span>}
        </a>
      ))}
      {more}
    </>
  );
}

export function RouteTable({ lines }: { lines: readonly Line[] }): JSX.Element {
  const [shown, more] = useFirst(lines, FIRST_LINES);
  return (
    <>
      <Table kind="routes" columns={['Route', 'Called by', 'Served by', 'Status']}>
        {shown.map(({ id, method, path, status, servers, callers }) => {
          const [label, tone] = STATUSES[status] ?? [status, 'muted'];
          const near = callers[0]?.nearMisses?.[0]?.route;
          return (
            <tr key={id}>
              <th scope="row">
                <span class="method">{method === '*' ? 'ANY' : method}</span> <code>{path || '(not stated)'}</code>
              </th>
              <td data-label="Called by">
                <Sites sites={callers} none="Nothing that was read" />
              </td>
              <td data-label="Served by">
                <Sites
                  sites={servers}
                  none={near ? `Nearly ${near}` : status === 'unmatched' ? 'Nothing that was read' : '—'}
                />
              </td>
              <td>
                <Pill tone={tone}>{label}</Pill>
              </td>
            </tr>
          );
        })}
      </Table>
      {more}
    </>
  );
}
