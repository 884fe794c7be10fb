import { Hono } from 'hono';
import { checkHost, checkOrigin, checkToken, limitBody, limitConcurrency } from './guards.ts';
import { type Log, logRequests } from './log.ts';
import type { App, AppEnv } from './request/context.ts';
import { errorResponse, refuse } from './request/errors.ts';
import { routes } from './routes/index.ts';
import type { Settings } from './settings.ts';

/** The service, the same in the Worker and on Node. The host passes each request's store as the second argument of `fetch`. */
export function createApp(settings: Settings, log: Log): App {
  const app = new Hono<AppEnv>({ strict: false });
  app.use(logRequests(log), (c, next) => {
    c.header('Cache-Control', 'no-store');
    c.header('X-Content-Type-Options', 'nosniff');
    return next();
  });
  app.use(checkHost(settings), checkOrigin(settings));
  for (const route of routes) if (route.open) route.mount(app);
  app.use(checkToken(settings), limitConcurrency(settings), limitBody);
  for (const route of routes) if (!route.open) route.mount(app);
  app.notFound((c) => {
    if (['GET', 'HEAD', 'POST'].includes(c.req.method)) {
      return refuse(c, 404, 'not-found', 'There is no such route. /openapi.json lists them.');
    }
    c.header('Allow', 'GET, HEAD, POST');
    return refuse(c, 405, 'usage', 'The service is read-only: it takes GET and POST.');
  });
  app.onError(errorResponse);
  return app;
}
