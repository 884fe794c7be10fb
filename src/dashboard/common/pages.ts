import { useState } from 'preact/hooks';
import type { Query } from './api.ts';
import { type Load, useLoad, useSession } from './session.ts';
import type { Answer } from './types.ts';

/** The pages of an answer that have been read. `more` reads the next, and is unset after the last. */
export interface Pages<T> extends Load<T[]> {
  more?(): void;
  /** Why the next page could not be read. */
  failure?: string;
}

export function usePages<T extends Answer>(plane: string, verb: string, query: Query): Pages<T> {
  const { api } = useSession();
  const { value: first, error, retry } = useLoad(() => api.ask<T>(plane, verb, query), [plane, verb, query]);
  const [later, setLater] = useState<{ after?: T; pages: T[]; failure?: string }>({ pages: [] });
  const { pages, failure } = first && later.after === first ? later : { pages: [], failure: undefined };
  const cursor = (pages.at(-1) ?? first)?.cursor;
  const more = (): void =>
    void api.askOn<T>(first as T, query, cursor as string).then(
      (page) => setLater({ after: first, pages: [...pages, page] }),
      ({ message }: Error) => setLater({ after: first, pages, failure: message }),
    );
  return { value: first && [first, ...pages], error, retry, failure, more: cursor ? more : undefined };
}
