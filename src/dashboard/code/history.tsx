import type { JSX } from 'preact';
import { usePages } from '../common/pages.ts';
import type { Log } from '../common/types.ts';
import { number } from '../common/words.ts';
import { Commits } from '../parts/commits.tsx';
import { Loaded, More, Notes } from '../parts/states.tsx';

const COMMITS = 8;

/** The commits that changed a symbol or a file. */
export function HistoryOf({ plane, name }: { plane: string; name: string }): JSX.Element {
  const pages = usePages<Log>(plane, 'history', { name, limit: COMMITS });
  const [first] = pages.value ?? [];
  return (
    <figure class="card" aria-label="History">
      <header>
        <h3>History</h3>
        {first?.commits && <span class="faint">{number(first.total)}</span>}
      </header>
      <Loaded load={pages}>
        {(all) => (
          <>
            <Commits commits={all.flatMap(({ commits }) => commits ?? [])} />
            {!first?.commits?.length && (
              <p class="aside">{first?.message ?? 'No commit is known to have changed it.'}</p>
            )}
            <More pages={pages} />
            {!!first?.notes.length && (
              <figcaption>
                <Notes notes={first.notes} />
              </figcaption>
            )}
          </>
        )}
      </Loaded>
    </figure>
  );
}
