import type { ComponentChildren, JSX } from 'preact';
import type { Pages } from '../common/pages.ts';
import type { Load } from '../common/session.ts';
import { Icon, type IconName } from './icon.tsx';

type EmptyProps = { title: string; icon?: IconName; children?: ComponentChildren };

export function Empty({ title, icon = 'search', children }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h3>{title}</h3>
      {children && <p>{children}</p>}
    </div>
  );
}

/** Says that what a link would open is not there. */
export const Gone = ({ what }: { what: string }): JSX.Element => (
  <Empty title={`No such ${what}`}>It may have gone since this link was made.</Empty>
);

export const NoSource = ({ what }: { what: string }): JSX.Element => (
  <Empty title="This token may not read source" icon="alert">
    {what} needs a token of the level everything. This one shows deployments and services alone.
  </Empty>
);

/** Shows what was loaded, or that it is on its way, or why it failed. */
export function Loaded<T>({ load, children }: { load: Load<T>; children(value: T): ComponentChildren }): JSX.Element {
  if (load.value !== undefined) return <>{children(load.value)}</>;
  if (!load.error) {
    return (
      <div class="skeleton" role="status" aria-label="Loading">
        <i />
        <i />
        <i />
      </div>
    );
  }
  return (
    <div class="empty bad" role="alert">
      <Icon name="alert" />
      <h3>This could not be loaded</h3>
      <p>{load.error.message}</p>
      <button type="button" onClick={load.retry}>
        Try again
      </button>
    </div>
  );
}

/** The button that reads an answer's next page. */
export function More({ pages, label = 'Show more' }: { pages: Pages<unknown>; label?: string }): JSX.Element | null {
  return pages.more ? (
    <button type="button" class="more" onClick={pages.more}>
      {pages.failure ? `${pages.failure} Try again` : label}
    </button>
  ) : null;
}

/** An answer's blind spots. */
export function Notes({ notes }: { notes: readonly string[] }): JSX.Element | null {
  return notes.length ? (
    <ul class="notes" aria-label="Notes">
      {[...new Set(notes)].map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  ) : null;
}
