import type { MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import type { AppEnv } from './request/context.ts';

export type Log = (line: string) => void;

/** Logs the route's pattern and never the URL, which may hold a question or a misplaced token. */
export const logRequests =
  (log: Log): MiddlewareHandler<AppEnv> =>
  async (c, next) => {
    const started = Date.now();
    c.set('logged', {});
    await next();
    const route = matchedRoutes(c).find(({ path }) => path !== '/*')?.path;
    const request = { time: new Date(started).toISOString(), method: c.req.method, route: route };
    log(
      JSON.stringify({ ...request, status: c.res.status, ms: Date.now() - started, ...c.var.logged, ...c.env.usage }),
    );
  };
