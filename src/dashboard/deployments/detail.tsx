import type { JSX } from 'preact';
import { groupBy } from '../../common/collections.ts';
import { linkTo, symbolLink } from '../common/address.ts';
import { useLoad, useMayAsk, useSession } from '../common/session.ts';
import type { ChangeKind, Changes, Container, Deployed, SideData } from '../common/types.ts';
import { counted, number } from '../common/words.ts';
import { Commits } from '../parts/commits.tsx';
import { useFirst } from '../parts/controls.tsx';
import { Loaded, Notes } from '../parts/states.tsx';
import { Ago, Facts, Named, Pill, Sha, type Tone } from '../parts/text.tsx';
import { badgeOf, type Running, reasonOf } from './cells.ts';
import { useGaps } from './gaps.tsx';

const CHANGES: [change: ChangeKind, tone: Tone][] = [
  ['changed', 'warn'],
  ['added', 'good'],
  ['removed', 'bad'],
  ['moved', 'muted'],
];
const FIRST_ROWS = 12;

const ORIGINS: Record<string, string> = { manifest: 'Stated in', rendering: 'Rendered to', cluster: 'Listed in' };

interface SideProps {
  /** The plane whose default ref has these symbols, if they can be linked. */
  plane?: string;
  changes: SideData;
  /** How many commits there are, if that is known. */
  count: number | null;
  what: string;
}

function Changed({ plane, changes, count, what }: SideProps): JSX.Element {
  const symbols = CHANGES.flatMap(([change, tone]) => changes[change].map((symbol) => ({ ...symbol, change, tone })));
  const [commits, moreCommits] = useFirst(changes.commits, FIRST_ROWS);
  const [shown, moreSymbols] = useFirst(symbols, FIRST_ROWS);
  const withSymbols = new Set(symbols.map(({ file }) => file));
  const plain = changes.files.filter(({ path }) => !withSymbols.has(path));
  const [files, moreFiles] = useFirst(plain, FIRST_ROWS);
  const total = CHANGES.reduce((sum, [change]) => sum + changes.totals[change], 0);
  const older = (count ?? 0) - changes.commits.length;
  return (
    <>
      <h3>
        {count === null ? 'Commits that may be' : counted(count, 'commit')} {what}
      </h3>
      <Commits commits={commits} />
      {moreCommits || (older > 0 && <p class="aside">And {number(older)} older.</p>)}
      {total > 0 && (
        <h3>
          {counted(total, 'symbol')} {what}, in {counted(withSymbols.size, 'file')}
        </h3>
      )}
      <ul class="rows">
        {shown.map(({ local, key, file, change, tone }) => (
          <li key={`${change} ${file} ${local}`}>
            <a href={plane && key && change !== 'removed' ? symbolLink(plane, key) : undefined}>
              <Named name={local} detail={file} />
              <Pill tone={tone}>{change}</Pill>
            </a>
          </li>
        ))}
      </ul>
      {moreSymbols}
      {files.length > 0 && <h3>Files in which no symbol is seen to change</h3>}
      <ul class="rows">
        {files.map(({ path, change }) => (
          <li key={path}>
            <a href={plane && change !== 'deleted' ? linkTo('code', { plane, file: path }) : undefined}>
              <code>{path}</code>
              <Pill tone="muted">{change}</Pill>
            </a>
          </li>
        ))}
      </ul>
      {moreFiles}
    </>
  );
}

/** `service` is set where only some of the commits that the container lacks change it. */
type BehindProps = { plane: string; commit: string; branch: string; snapshot?: string; service?: string };

/** It asks the snapshot that the feed was made from, so that a later push cannot make the two counts differ. */
function Behind({ plane, commit, branch, snapshot, service }: BehindProps): JSX.Element {
  const { api } = useSession();
  const load = useLoad(
    () => api.ask<Changes>(plane, 'recall', { vs: `${commit}...`, at: branch, ref: snapshot, service }),
    [plane, commit, branch, snapshot, service],
  );
  const unshipped = (changes: Changes): JSX.Element => {
    if (changes.status !== 'ok') return <p class="aside">{changes.message}</p>;
    const { own, ahead, behind, changing } = changes;
    const count = changing ?? ahead;
    return (
      <>
        {count === 0 ? (
          <p class="aside">
            Everything on {branch} {service && `that changes ${service} `}has shipped here.
          </p>
        ) : (
          <Changed plane={plane} changes={changes} count={count} what="not shipped" />
        )}
        {!!own?.commits.length && (
          <Changed changes={own} count={service ? own.commits.length : behind} what={`shipped, but not on ${branch}`} />
        )}
        <Notes notes={changes.notes} />
      </>
    );
  };
  return <Loaded load={load}>{unshipped}</Loaded>;
}

const dated = (time: string | null, after: string | false): JSX.Element | false =>
  !!time && (
    <>
      <Ago time={time} />
      {after}
    </>
  );

function Stated({ row: { plane, file, line, origin } }: { row: Container }): JSX.Element {
  const isReadable = useMayAsk('snippet') && origin === 'manifest';
  return (
    <a class="site" href={isReadable ? linkTo('code', { plane, file, line }) : undefined}>
      <code>
        {file}:{line}
      </code>{' '}
      of {plane}
    </a>
  );
}

/** One container of a cell, and what it lacks. `rows` are the statements that agree on its image. */
function Detail({ rows, feed }: { rows: Container[]; feed: Deployed }): JSX.Element {
  const [row] = rows as [Container];
  const { commit, commitPlane, committedAt } = row;
  const near = useSession().planes.some(({ name }) => name === commitPlane);
  const read = feed.planes.find(({ plane }) => plane === commitPlane);
  const branch = read?.defaultBranch ?? 'HEAD';
  const [gaps, mayRecall] = [useGaps(feed), useMayAsk('recall')];
  const [label, tone] = badgeOf(row);
  const lacking = (): JSX.Element => {
    if (row.provenance === 'unknown-revision' && gaps.length)
      return <p class="aside">Its commit may be in a plane that is out of sight. {gaps.join(' ')}</p>;
    if (!commit || !commitPlane) return <p class="aside">{reasonOf(row)[1]}</p>;
    if (row.behind === 0 && row.ahead === 0) return <p class="aside">Everything on {branch} has shipped here.</p>;
    if (!near)
      return <p class="aside">Another service holds {commitPlane}, and its page lists what has not shipped.</p>;
    if (!mayRecall) return <p class="aside">This token may not read source, so it cannot list what has not shipped.</p>;
    const service = (row.unshipped !== null && row.unshipped !== row.behind && row.service) || undefined;
    return <Behind plane={commitPlane} commit={commit} branch={branch} snapshot={read?.commit} service={service} />;
  };
  return (
    <section class="container">
      <Facts
        facts={[
          [
            'Container',
            <>
              {row.container} <Pill tone={tone}>{label}</Pill>
            </>,
          ],
          ['Image', <code key="image">{row.image}</code>],
          [
            'Commit',
            commit && (
              <>
                <Sha sha={commit} /> of {commitPlane}
                {committedAt && (
                  <>
                    , <Ago time={committedAt} />
                  </>
                )}
                {row.dirty && ', with uncommitted edits'}
              </>
            ),
          ],
          ['Release', row.release],
          ['Service', row.service],
          [
            'Unshipped',
            !!row.behind &&
              row.unshipped !== null &&
              `${number(row.unshipped)} of the ${counted(row.behind, 'commit')} that it lacks${row.unshipped < row.behind ? `. The others do not change ${row.service}` : ''}`,
          ],
          ['Ahead', !!row.ahead && `${counted(row.ahead, 'commit')} not on ${branch}`],
          ['Candidates', row.candidates],
          ['Namespace', rows.find(({ namespace }) => namespace)?.namespace],
          [ORIGINS[row.origin] ?? 'From', rows.map((each, i) => <Stated key={i} row={each} />)],
          ['Listed', dated(row.listedAt, row.outdated && ', before a manifest changed the image')],
          ['Changed', dated(row.changedAt, ', after the listing was taken')],
          ['Note', row.note],
        ]}
      />
      {lacking()}
    </section>
  );
}

/** The containers of a cell. Each starts with the statement that the cell shows. */
export function Details({ cell, feed }: { cell: readonly Running[]; feed: Deployed }): JSX.Element {
  const idOf = ({ container, origin, image }: Container): string => JSON.stringify([container, origin, image]);
  const groups = cell.flatMap(({ lead, statements }) =>
    [...groupBy(statements, idOf)].sort(([a], [b]) => Number(b === idOf(lead)) - Number(a === idOf(lead))),
  );
  return (
    <>
      {groups.map(([id, rows]) => (
        <Detail key={id} rows={rows} feed={feed} />
      ))}
    </>
  );
}
