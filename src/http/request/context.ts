import type { Context, Hono } from 'hono';
import type { Scope } from '../../query/scope/verb.ts';
import type { Usage } from '../../store/bucket/reader.ts';

/** What a request's log line says beyond its method, route and status. Nothing here is the caller's own text. */
export interface Logged {
  /** Which token, by its place in the settings. */
  token?: string;
  verb?: string;
  plane?: string;
  commit?: string;
  error?: string;
  detail?: string;
}

export interface AppEnv {
  /** What the host hands over with each request. Its store is not yet narrowed to the token's planes. */
  Bindings: {
    scope: Scope;
    usage?: Usage;
    /** The text of one of the dashboard's files. */
    page?(name: string): string | undefined;
  };
  Variables: { scope: Scope; logged: Logged };
}

export type App = Hono<AppEnv>;
export type AppContext = Context<AppEnv>;

/** A route of the service. Adding one takes a file in http/routes/, and a line in that folder's index.ts. */
export interface Route {
  /** Served with no token, so it has no `scope` and must hold no data. */
  open?: boolean;
  mount(app: App): void;
  /** Its part of /openapi.json, by path. */
  paths?(): Record<string, object>;
}
