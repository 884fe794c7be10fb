import type { ComponentChildren, JSX } from 'preact';
import type { Few, FolderSummary, Part } from '../../format/code/overview.ts';
import { linkTo, linkWithin } from '../common/address.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Listing, Overview } from '../common/types.ts';
import { counted, number } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { Loaded, Notes } from '../parts/states.tsx';
import { Facts, Sha, Table } from '../parts/text.tsx';
import { Trail } from './file.tsx';

const FIRST_ENTRIES = 60;

/** The first of a list, with commas between them, and how many are left out. */
function inLine<T>({ first, total }: Few<T>, show: (item: T) => ComponentChildren): ComponentChildren {
  const rest = total > first.length && ` and ${number(total - first.length)} more`;
  return total > 0 && [...first.flatMap((item, i) => [i > 0 && ', ', show(item)]), rest];
}

const all = <T,>(first: T[]): Few<T> => ({ first, total: first.length });

function PartRow({ plane, part }: { plane: string; part: Part }): JSX.Element {
  const { path, files, about, uses, symbols } = part;
  const isFile = files === 1 && /\.\w+$/.test(path);
  return (
    <tr>
      <th scope="row">
        <a href={linkWithin({ plane, [isFile ? 'file' : 'folder']: path.replace(/\/?\*?$/, '') || '.' })}>{path}</a>
        <small>{about}</small>
      </th>
      <td data-label="Uses">{uses.map((each) => each.part).join(', ') || '—'}</td>
      <td data-label="Most used">
        {inLine(all(symbols), ({ key, name }) => <a href={linkWithin({ plane, symbol: key })}>{name}</a>) || '—'}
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
      inLine(all(services), ({ name }) => <a href={linkTo('services', { service: name, of: plane })}>{name}</a>),
    ],
    ['Packages', inLine(packages, ({ name, manifest }) => fileLink(manifest, name))],
    ['Entry points', inLine(entryPoints, ({ path }) => fileLink(path))],
    [
      'Serves',
      inLine(all(routes), ({ protocol, total }) => (
        <a href={linkTo('routes', { plane, server: plane })}>{counted(total, `${protocol} endpoint`)}</a>
      )),
    ],
    ['Models', inLine(models, ({ name, file }) => fileLink(file, name))],
    [
      'Commands',
      inLine(commands, (each) => [<code key="run">{each.commands.join('; ')}</code>, ` (${each.manifest})`]),
    ],
    ['Docs', inLine(docs, (path) => fileLink(path))],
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

/** What a plane or one of its folders is, and its files. */
export function OverviewPage({ plane, folder }: { plane: string; folder: string }): JSX.Element {
  const { api } = useSession();
  const path = folder === '.' ? '' : folder;
  const load = useLoad(
    () =>
      Promise.all([
        api.ask<Overview>(plane, 'overview', { path }),
        api.ask<Listing>(plane, 'snippet', { name: `${path || '.'}/` }),
      ]),
    [plane, path],
  );
  return (
    <Loaded load={load}>
      {([answer, listing]) => (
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
      )}
    </Loaded>
  );
}
