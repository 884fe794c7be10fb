// All that the page shows follows from the address's fragment, so any of it can be shared. It never holds the token.
import type { TargetedMouseEvent } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Query, queryString } from './api.ts';

export type Params = Record<string, string | undefined>;

export interface Address {
  view: string;
  params: Params;
}

export function here(): Address {
  const [, view, query = ''] = /^#\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view: view || 'deployments', params: Object.fromEntries(new URLSearchParams(query)) };
}

export const linkTo = (view: string, params: Query = {}): string =>
  `#/${view}?${queryString(params)}`.replace(/\?$/, '');

/** A link to this address with some parameters changed. */
export const linkWith = (changes: Query): string => linkTo(here().view, { ...here().params, ...changes });

/** The plane that stands for all of them. */
export const EVERYWHERE = '*';

export const symbolLink = (plane: string, symbol: string): string => linkTo('code', { plane, symbol });

/** A link to another page of the Code view, which keeps the search beside it. */
export function linkWithin(page: Query): string {
  const { q, depth, plane, over } = here().params;
  const isAll = over === 'all' || plane === EVERYWHERE;
  const keepsSearch = isAll || page.plane === plane;
  return linkTo('code', { ...page, depth, ...(keepsSearch && { q }), over: isAll && q ? 'all' : undefined });
}

/** Navigates to a link. `replace` overwrites the current history entry, as suits typing in a filter. */
export function go(link: string, replace = false): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', link);
  dispatchEvent(new CustomEvent('hashchange', { detail: { replace } }));
}

/** The click handler of a link that changes a tab or a drawer, which is no step for Back to undo. */
export function inPlace(event: TargetedMouseEvent<HTMLAnchorElement>): void {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(event.currentTarget.hash, true);
}

export function useAddress(): Address {
  const [address, setAddress] = useState(here);
  useLayoutEffect(() => {
    const follow = (): void => setAddress(here());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return address;
}
