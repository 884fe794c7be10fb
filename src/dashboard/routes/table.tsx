import type { JSX } from 'preact';
import { useSession } from '../common/session.ts';
import type { WireRow } from '../common/types.ts';
import { placeOf, shortName } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { Pill, Table } from '../parts/text.tsx';
import { type Line, methodName, partyOf, STATUSES, siteLink } from './lines.ts';

const FIRST_LINES = 50;
const FIRST_SITES = 3;

export function Site({ site, withPlace }: { site: WireRow; withPlace?: boolean }): JSX.Element {
  const { plane, symbol, test } = site;
  const isNear = useSession().planes.some(({ name }) => name === plane);
  return (
    <a class="site" title={placeOf(site)} href={isNear ? siteLink(site) : undefined}>
      {!withPlace && <span class="faint">{partyOf(site)} </span>}
      <code>{shortName(symbol, site.file)}</code>
      {withPlace && <span class="faint"> {placeOf(site)}</span>}
      {test && <span class="faint"> (test)</span>}
    </a>
  );
}

function Sites({ sites, none }: { sites: readonly WireRow[]; none: string }): JSX.Element {
  const [shown, more] = useFirst(sites, FIRST_SITES);
  return (
    <>
      {sites.length === 0 && <span class="faint">{none}</span>}
      {shown.map((site) => (
        <Site key={`${site.plane} ${placeOf(site)}`} site={site} />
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
          const near = callers[0]?.nearMisses?.[0]?.route.replace(' * ', ' ANY ');
          return (
            <tr key={id}>
              <th scope="row">
                <span class="method">{methodName(method)}</span> <code>{path || '(not stated)'}</code>
              </th>
              <td data-label="Called by">
                <Sites sites={callers} none="Nothing that was read" />
              </td>
              <td data-label="Served by">
                <Sites
                  sites={servers}
                  none={near ? `Nearly ${near}` : status.startsWith('unmatched') ? 'Nothing that was read' : '—'}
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
