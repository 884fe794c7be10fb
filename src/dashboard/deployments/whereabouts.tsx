import type { JSX } from 'preact';
import { groupBy } from '../../common/collections.ts';
import { folderOf } from '../../common/paths.ts';
import { repositoryOf } from '../../format/ops/image.ts';
import { linkWith } from '../common/address.ts';
import type { Container, Deployed } from '../common/types.ts';
import { fewOf, listed } from '../common/words.ts';
import { Commits } from '../parts/commits.tsx';
import { environmentsOf, runningIn, servicesOf } from './cells.ts';
import { useGaps } from './gaps.tsx';

/**
 * Sets apart the containers that seem to run someone else's image, such as a database. One is taken for our own if a
 * known service builds it, or if it lies in the registry beside an image that has a commit.
 */
function ownAndForeign(rows: readonly Container[]): [own: Container[], foreign: Container[]] {
  const registryOf = ({ image }: Container): string => folderOf(repositoryOf(image));
  const ours = new Set(rows.filter(({ commit }) => commit).map(registryOf));
  const isForeign = (row: Container): boolean =>
    ['floating', 'version', 'digest'].includes(row.provenance) && !row.service && !ours.has(registryOf(row));
  return [rows.filter((row) => !isForeign(row)), rows.filter(isForeign)];
}

const workloadsOf = (rows: readonly Container[]): string => fewOf([...new Set(rows.map(({ workload }) => workload))]);

function verdictOf(rows: readonly Container[]): string {
  const inState = (...states: string[]): Container[] => rows.filter(({ state = '' }) => states.includes(state));
  const open = inState('unknown');
  const [having, lacking, doubted] = [inState('runs', 'contains'), inState('lacks'), open].map(environmentsOf) as [
    string[],
    string[],
    string[],
  ];
  const sentence = (words: string, names: readonly string[]): string[] =>
    names.length ? [`${words} ${listed(names)}.`] : [];
  const doubtOf = (name: string): string => {
    const which = workloadsOf(open.filter(({ environment }) => environment === name));
    return lacking.includes(name) || !having.includes(name)
      ? `Cannot tell for ${which} in \n.`
      : `In \n, except perhaps for ${which}.`;
  };
  // Environments with the same doubt share a sentence, where their names replace the line break.
  const doubts = [...groupBy(doubted, doubtOf)].map(([words, names]) => words.replace('\n', () => listed(names)));
  const said = [
    ...sentence(
      'Shipped to',
      having.filter((name) => !lacking.includes(name) && !doubted.includes(name)),
    ),
    ...sentence(
      'Partly in',
      having.filter((name) => lacking.includes(name)),
    ),
    ...sentence(
      'Not yet in',
      lacking.filter((name) => !having.includes(name)),
    ),
    ...doubts,
  ];
  return said.join(' ') || 'No workload is known to be built from its repository.';
}

/** The answer to "where is this commit?". It rests on the same statements as the cells below it. */
export function Whereabouts({ feed }: { feed: Deployed }): JSX.Element {
  const { status, revisions = [], rows, message } = feed;
  const [own, foreign] = ownAndForeign(runningIn(servicesOf(rows)).map(({ lead }) => lead));
  const counted = new Set(own.map(({ workload }) => workload));
  const leftOut = foreign.map(({ workload, container }) =>
    counted.has(workload) ? `${workload}'s ${container}` : workload,
  );
  const gaps = useGaps(feed);
  const titles = { ok: verdictOf(own), candidates: 'That names several commits. Choose one.', 'not-found': message };
  return (
    <section class="card verdict" aria-label="Where this commit is">
      <header>
        <h2>{titles[status]}</h2>
        <a href={linkWith({ commit: undefined })}>Show everything</a>
      </header>
      {status === 'not-found' && gaps.length > 0 && <small>{gaps.join(' ')}</small>}
      {foreign.length > 0 && (
        <small>Not counted, since nothing ties their images to a repository: {fewOf([...new Set(leftOut)])}.</small>
      )}
      {revisions.length > 0 && <Commits commits={status === 'ok' ? revisions.slice(0, 1) : revisions} />}
    </section>
  );
}
