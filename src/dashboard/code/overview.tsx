import type { ComponentChildren, JSX } from 'preact';
import type { Few, FolderSummary, Part } from '../../format/code/overview.ts';
import { linkTo, linkWithin } from '../common/address.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Listing, Overview, Snippet } from '../common/types.ts';
import { counted, number, PROTOCOLS } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { Loaded, Notes } from '../parts/states.tsx';
import { Facts, Sha, Table } from '../parts/text.tsx';
import { FilePage, Trail } from './file.tsx';

const FIRST_ENTRIES = 60;
const FIRST_ITEMS = 6;

/** The first of a list, with commas between them or each on a line, and how many are left out. */
function Some({ items, total, apart }: { items: ComponentChildren[]; total: number; apart: boolean }): JSX.Element {
  const [shown, more] = useFirst(items, FIRST_ITEMS);
  return (
    <>
      {shown.map((item, i) => (apart ? <div key={i}>{item}</div> : [i > 0 && ', ', item]))}
      {more || (total > items.length && ` and ${number(total - items.length)} more`)}
    </>
  );
}

const some = <T,>({ first, total }: Few<T>, show: (item: T) => ComponentChildren, apart = false): ComponentChildren =>
  total > 0 && <Some items={first.map(show)} total={total} apart={apart} />;

const all = <T,>(first: T[]): Few<T> => ({ first, total: first.length });

function PartRow({ plane, part }: { plane: string; part: Part }): JSX.Element {
  const { path, files, about, uses, symbols } = part;
  return (
    <tr>
      <th scope="row">
        <a href={linkWithin({ plane, folder: path.replace(/\/?\*?$/, '') || '.' })}>{path}</a>
        <small>{about}</small>
      </th>
      <td data-label="Uses">{uses.map((each) => each.part).join(', ') || '—'}</td>
      <td data-label="Most used">
        {some(all(symbols), ({ key, name }) => <a href={linkWithin({ plane, symbol: key })}>{name}</a>) || '—'}
      </td>
      <td data-label="Files">{number(files)}</td>
    </tr>
  );
}

function Summary({ answer, summary }: { answer: Overview; summary: FolderSummary }): JSX.Element {
  const { plane, services } = answer;
  const { readme, languages, packages, parts, entryPoints, routes, models, commands, docs } = summary;
  const fileLink = (file: string, text = file): JSX.Element => <a href={linkWithin({ plane, file })}>{text}</a>;
  const facts: [string, ComponentChildren][] = [
    ['Languages', languages.map(({ language, files }) => `${language} (${number(files)})`).join(', ')],
    [
      'Services',
      some(all(services), ({ name }) => <a href={linkTo('services', { service: name, of: plane })}>{name}</a>),
    ],
    ['Packages', some(packages, ({ name, manifest }) => fileLink(manifest, name || manifest))],
    [
      'Entry points',
      some(
        entryPoints,
        ({ path, how }) => [
          fileLink(path),
          <span key="how" class="faint">
            {' '}
            {how}
          </span>,
        ],
        true,
      ),
    ],
    [
      'Serves',
      some(all(routes), ({ protocol, total }) => (
        <a href={linkTo('routes', { plane, of: plane, protocol })}>
          {counted(total, `${PROTOCOLS[protocol as keyof typeof PROTOCOLS] ?? protocol} endpoint`)}
        </a>
      )),
    ],
    ['Models', some(models, ({ name, file }) => fileLink(file, name))],
    [
      'Commands',
      some(commands, (each) => [<code key="run">{each.commands.join('; ')}</code>, ' ', fileLink(each.manifest)], true),
    ],
    ['Docs', some(docs, (path) => fileLink(path))],
  ];
  return (
    <>
      <section class="card summary">
        {readme?.text && <p>{readme.text}</p>}
        <Facts facts={facts} />
      </section>
      {parts.first.length > 1 && (
        <Table kind="parts" columns={['Part', 'Uses', 'Most used', 'Files']}>
          {parts.first.map((part) => (
            <PartRow key={part.path} plane={plane} part={part} />
          ))}
        </Table>
      )}
      {parts.total > parts.first.length && (
        <p class="aside">
          These are the {number(parts.first.length)} largest of {number(parts.total)} parts.
        </p>
      )}
    </>
  );
}

function Entries({ listing: { plane, path, entries, total } }: { listing: Listing }): JSX.Element {
  const sorted = entries.toSorted((a, b) => Number(b.kind === 'folder') - Number(a.kind === 'folder'));
  const [shown, more] = useFirst(sorted, FIRST_ENTRIES);
  return (
    <section class="card" aria-label="Files">
      <header>
        <h3>Files</h3>
        <span class="faint">{total > entries.length && `The first ${number(entries.length)} of ${number(total)}`}</span>
      </header>
      <div class="entries">
        {shown.map(({ name, kind }) => (
          <a
            key={name}
            href={linkWithin({ plane, [kind === 'folder' ? 'folder' : 'file']: path ? `${path}/${name}` : name })}
          >
            <code>{kind === 'folder' ? `${name}/` : name}</code>
          </a>
        ))}
      </div>
      {more}
    </section>
  );
}

/** What a plane or one of its folders is, and its files. A part's path may turn out to be a file's, which is then shown. */
export function OverviewPage({ plane, folder }: { plane: string; folder: string }): JSX.Element {
  const { api } = useSession();
  const path = folder === '.' ? '' : folder;
  const load = useLoad(
    () =>
      Promise.all([
        api.ask<Overview>(plane, 'overview', { path }),
        api.ask<Listing & Partial<Pick<Snippet, 'lines'>>>(plane, 'snippet', { name: `${path || '.'}/` }),
      ]),
    [plane, path],
  );
  return (
    <Loaded load={load}>
      {([answer, listing]) =>
        listing.lines ? (
          <FilePage plane={plane} path={path} />
        ) : (
          <article class="symbol">
            <header>
              <Trail plane={plane} path={path} />
              <p class="faint">
                {answer.ref} at <Sha sha={answer.commit} />
              </p>
            </header>
            {answer.summary && <Summary answer={answer} summary={answer.summary} />}
            {listing.entries ? <Entries listing={listing} /> : <p class="aside">There is no such folder.</p>}
            <Notes notes={answer.notes} />
          </article>
        )
      }
    </Loaded>
  );
}
