import type { Context, Hono } from 'hono';
import type { Objects } from '../../format/objects.ts';
import type { Level } from '../../format/token.ts';
import type { Scope } from '../../query/scope/verb.ts';
import type { Usage } from '../../store/bucket/reader.ts';

/** What a request's log line says beyond its method, route and status. Nothing here is the caller's own text. */
export interface Logged {
  /** A named token's name, or a static one's place in the settings. */
  token?: string;
  tokenId?: string;
  /** The token stood behind an OAuth grant. */
  oauth?: boolean;
  verb?: string;
  plane?: string;
  commit?: string;
  error?: string;
  detail?: string;
}

/** What a valid token allows. */
export interface Access {
  /** Null for a static token. */
  id: string | null;
  name: string;
  level: Level;
  /** Its planes as they were written: patterns for a named token, and names for a static one. */
  planes: readonly string[];
  expiresAt: string | null;
  /** Absent for a token that may read every plane. */
  mayRead?(plane: string): boolean;
}

/** Why a token is not valid, in words for its holder. */
export type Refused = { refused: string };

export interface AppEnv {
  /** What the host hands over with each request. Its store is not yet narrowed to the token's planes. */
  Bindings: {
    scope: Scope;
    /** The store's objects, for the records of named tokens. Without them, only static tokens are valid. */
    objects?: Pick<Objects, 'get'>;
    usage?: Usage;
    /** The text of one of the dashboard's files. */
    page?(name: string): string | undefined;
  };
  Variables: { scope: Scope; access: Access; logged: Logged };
}

export type App = Hono<AppEnv>;
export type AppContext = Context<AppEnv>;

/** What OAuth adds to the service, where its host has it. */
export interface OAuth {
  /** Adds its routes, which need no token. */
  mount(app: App): void;
  /** Where a client that is refused here learns how to get a grant, if this route takes grants. */
  metadataUrl(c: AppContext): string | undefined;
  /** The token that a person gave for the grant, if `presented` is a grant's access token for this route. */
  tokenBehind(c: AppContext, presented: string): Promise<string | undefined>;
}

/** A route of the service. Adding one takes a file in http/routes/, and a line in that folder's index.ts. */
export interface Route {
  /** Served with no token, so it has no `scope` and must hold no data. */
  open?: boolean;
  /** It gives no source to a scope that is `withoutSource`. A route that does not say so is refused to such a token. */
  sourceFree?: boolean;
  mount(app: App): void;
  /** Its part of /openapi.json, by path. */
  paths?(): Record<string, object>;
}
