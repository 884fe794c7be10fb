import type { JSX } from 'preact';
import { linkTo, linkWith, type Params } from '../common/address.ts';
import { type Load, useLoad, useMayAsk, useSession } from '../common/session.ts';
import type { Plane, Status } from '../common/types.ts';
import { counted, includes, number } from '../common/words.ts';
import { Field, useFirst } from '../parts/controls.tsx';
import { Drawer } from '../parts/drawer.tsx';
import { Empty, Gone, Loaded, Notes } from '../parts/states.tsx';
import { Ago, Facts, Heading, Named, Pill, Sha, Table } from '../parts/text.tsx';
import { Connect } from './connect.tsx';

/** How many planes are shown at first, since each row costs a request. */
const FIRST_PLANES = 30;
const FIRST_SKIPPED = 8;

/** The state of the very snapshot that the plane's row names. It is null for a token that may not ask. */
function useStatus({ name, commit }: Plane): Load<Status | null> {
  const { api } = useSession();
  const mayAsk = useMayAsk('status');
  return useLoad(
    async () => (mayAsk ? api.ask<Status>(name, 'status', { ref: commit ?? undefined, alone: 'true' }) : null),
    [name, commit],
  );
}

function Resolved({ languages }: Status): JSX.Element {
  const calling = languages.filter(({ resolved }) => resolved !== null);
  return (
    <>
      {calling.length === 0 && <span class="faint">No calls</span>}
      {calling.map(({ language, resolved, callSites, unresolved }) => (
        <span key={language} class="share" title={`${number(unresolved)} of ${counted(callSites, 'call')} unresolved`}>
          <span>{language}</span>
          <i>
            <i style={{ width: `${(resolved ?? 0) * 100}%` }} />
          </i>
          <b>{Number(((resolved ?? 0) * 100).toFixed(1))}%</b>
        </span>
      ))}
    </>
  );
}

const skippedOf = ({ totals }: Status): string =>
  totals.skipped.map(({ kind, count }) => `${number(count)} ${kind}`).join(', ');

function Row({ plane }: { plane: Plane }): JSX.Element {
  const { value: status, error } = useStatus(plane);
  const href = linkWith({ plane: plane.name });
  return (
    <tr>
      <th scope="row">
        <a href={status ? linkTo('code', { plane: plane.name }) : href}>{plane.name}</a>
        {status && (
          <small>
            {counted(status.counts.files, 'file')} · {counted(status.counts.declarations, 'symbol')}
          </small>
        )}
      </th>
      <td data-label="Commit">
        {plane.commit && <Sha sha={plane.commit} />}
        <small>
          {plane.defaultRef}
          {status?.committedAt && (
            <>
              {' '}
              · <Ago time={status.committedAt} />
            </>
          )}
        </small>
      </td>
      <td data-label="Digested">{plane.storedAt ? <Ago time={plane.storedAt} /> : '—'}</td>
      {status ? (
        <>
          <td data-label="Resolved">
            <Resolved {...status} />
          </td>
          <td data-label="Skipped">
            {skippedOf(status) ? <a href={href}>{skippedOf(status)}</a> : <span class="faint">Nothing</span>}
          </td>
        </>
      ) : (
        <td colSpan={2}>
          {error ? (
            <>
              <Pill tone="bad">Unreadable</Pill>
              <small>{error.message}</small>
            </>
          ) : status === null ? (
            <span class="faint">This token may not read source</span>
          ) : (
            <div class="skeleton">
              <i />
            </div>
          )}
        </td>
      )}
      <td>
        <a class="button" href={href} aria-label={`Connect an agent to ${plane.name}`}>
          Connect
        </a>
      </td>
    </tr>
  );
}

function Skipped({ status }: { status: Status }): JSX.Element {
  const [shown, more] = useFirst(status.skipped, FIRST_SKIPPED);
  return (
    <>
      <h3>Skipped: {skippedOf(status) || 'nothing'}</h3>
      <ul class="rows">
        {shown.map(({ path, reason }) => (
          <li key={path}>
            <div>
              <Named name={path} detail={reason} />
            </div>
          </li>
        ))}
      </ul>
      {more}
      <Notes notes={status.notes} />
    </>
  );
}

function Detail({ plane, agent }: { plane: Plane; agent: string | undefined }): JSX.Element {
  const load = useStatus(plane);
  return (
    <Drawer title={plane.name} about="Plane" closeTo={linkWith({ plane: undefined, agent: undefined })}>
      <Facts
        facts={[
          ['Commit', plane.commit && <code>{plane.commit}</code>],
          ['Default ref', plane.defaultRef],
          ['Attached', plane.attachments.join(', ') || 'Nothing'],
        ]}
      />
      <Connect plane={plane.name} chosen={agent} />
      <Loaded load={load}>{(status) => status && <Skipped status={status} />}</Loaded>
    </Drawer>
  );
}

function List({ planes, params }: { planes: readonly Plane[]; params: Params }): JSX.Element {
  const [shown, more] = useFirst(
    planes.filter(({ name }) => includes([name], params.q)),
    FIRST_PLANES,
  );
  const open = planes.find(({ name }) => name === params.plane);
  return (
    <>
      {params.plane && !open && <Gone what="plane" />}
      {shown.length === 0 ? (
        <Empty title="No plane fits" />
      ) : (
        <Table kind="planes" columns={['Plane', 'Commit', 'Digested', 'Calls resolved', 'Skipped', 'Agents']}>
          {shown.map((plane) => (
            <Row key={plane.name} plane={plane} />
          ))}
        </Table>
      )}
      {more}
      {open && <Detail plane={open} agent={params.agent} />}
    </>
  );
}

/** It lists the planes again each time that it opens, since its subject is how fresh they are. */
export function Planes({ params }: { params: Params }): JSX.Element {
  const { api } = useSession();
  const load = useLoad(() => api.get<{ planes: Plane[] }>('v1/planes'), []);
  return (
    <>
      <Heading title="Planes" about="Each repository's snapshot: how fresh it is, and what it could not see.">
        <Field param="q" value={params.q} label="Filter planes" main />
      </Heading>
      <Loaded load={load}>{({ planes }) => <List planes={planes} params={params} />}</Loaded>
    </>
  );
}
