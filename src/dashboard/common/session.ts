import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Api } from './api.ts';
import type { Plane, Token } from './types.ts';

export interface Session {
  api: Api;
  token: Token;
  planes: Plane[];
}

export const SessionContext = createContext<Session | undefined>(undefined);

export const useSession = (): Session => useContext(SessionContext) as Session;

/** Whether the token may ask a verb. One with no source may ask few. */
export const useMayAsk = (verb: string): boolean => useSession().token.verbs.includes(verb);

/** The state of a request. With neither `value` nor `error`, it is still loading. */
export interface Load<T> {
  value?: T;
  error?: Error;
  retry(): void;
}

/** Loads whenever `inputs` change. An answer to earlier inputs is never shown. */
export function useLoad<T>(load: () => Promise<T>, inputs: readonly unknown[]): Load<T> {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<{ key?: string; value?: T; error?: Error }>({});
  const key = JSON.stringify([attempt, inputs]);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ key, value }),
      (error: Error) => wanted && setOutcome({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return { ...(outcome.key === key && outcome), retry: () => setAttempt(attempt + 1) };
}
