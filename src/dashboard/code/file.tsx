import type { JSX } from 'preact';
import { linkWithin } from '../common/address.ts';
import { Source } from '../source/source.tsx';
import { HistoryOf } from './history.tsx';

/** A path, of which the plane and each folder is a link. */
export function Trail({ plane, path }: { plane: string; path: string }): JSX.Element {
  const steps = [plane, ...path.split('/').filter(Boolean)];
  return (
    <h2 class="trail">
      {steps.map((step, i) =>
        i === steps.length - 1 ? (
          step
        ) : (
          <span key={i}>
            <a href={linkWithin({ plane, folder: steps.slice(1, i + 1).join('/') || '.' })}>{step}</a> /{' '}
          </span>
        ),
      )}
    </h2>
  );
}

export function FilePage({ plane, path, line }: { plane: string; path: string; line?: number }): JSX.Element {
  return (
    <article class="symbol">
      <header>
        <Trail plane={plane} path={path} />
      </header>
      <Source plane={plane} path={path} marked={line} />
      <HistoryOf plane={plane} name={path} />
    </article>
  );
}
