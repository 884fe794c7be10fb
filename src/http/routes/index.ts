import type { Route } from '../request/context.ts';
import { feeds } from './feeds.ts';
import { health } from './health.ts';
import { lookup } from './lookup.ts';
import { mcp } from './mcp.ts';
import { openApi } from './openapi.ts';
import { page } from './page.ts';
import { planes } from './planes.ts';
import { token } from './token.ts';
import { verbRoutes } from './verbs.ts';
import { wellKnown } from './well-known.ts';

/** The first match wins, so a route under /v1/planes/{plane}/ goes before `verbRoutes`. */
export const routes: readonly Route[] = [
  health,
  page,
  wellKnown,
  openApi(() => routes),
  mcp,
  feeds,
  token,
  planes,
  lookup,
  verbRoutes,
];
