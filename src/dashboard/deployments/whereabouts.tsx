import type { JSX } from 'preact';
import { linkWith } from '../common/address.ts';
import type { Container, Deployed } from '../common/types.ts';
import { listed } from '../common/words.ts';
import { environmentsOf } from './cells.ts';
import { Commits } from './commits.tsx';

function verdictOf(rows: readonly Container[]): string {
  const places = (...states: string[]): string[] =>
    environmentsOf(rows.filter(({ state = '' }) => states.includes(state)));
  const [having, lacking] = [places('runs', 'contains'), places('lacks')];
  const parts: [string, string[]][] = [
    ['Shipped to', having.filter((name) => !lacking.includes(name))],
    ['Partly in', having.filter((name) => lacking.includes(name))],
    ['Not yet in', lacking.filter((name) => !having.includes(name))],
    ['Cannot tell for', environmentsOf(rows.filter(({ state, commit }) => commit && state === 'unknown'))],
  ];
  const said = parts.flatMap(([words, names]) => (names.length ? `${words} ${listed(names)}.` : []));
  return said.join(' ') || 'No workload is known to be built from its repository.';
}

/** The answer to "where is this commit?". */
export function Whereabouts({ feed }: { feed: Deployed }): JSX.Element {
  const { status, revisions = [], rows, message } = feed;
  const titles = { ok: verdictOf(rows), candidates: 'That names several commits. Choose one.', 'not-found': message };
  return (
    <section class="card verdict" aria-label="Where this commit is">
      <header>
        <h2>{titles[status]}</h2>
        <a href={linkWith({ commit: undefined })}>Show everything</a>
      </header>
      {revisions.length > 0 && <Commits commits={status === 'ok' ? revisions.slice(0, 1) : revisions} />}
    </section>
  );
}
