import { Hono } from 'hono';
import { checkHost, checkOrigin, checkSource, checkToken, limitBody, limitConcurrency } from './guards.ts';
import { type Log, logRequests } from './log.ts';
import type { App, AppEnv, OAuth, Route } from './request/context.ts';
import { errorResponse, refuse } from './request/errors.ts';
import { routes } from './routes/index.ts';
import type { Settings } from './settings.ts';

/** Puts `checkSource` before each of a route's handlers, unless the route says that it gives no source. */
function mountGuarded(app: App, route: Route): void {
  const own = new Hono<AppEnv>({ strict: false });
  route.mount(own);
  for (const { method, path, handler } of own.routes) {
    if (!route.sourceFree) app.on(method, path, checkSource);
    app.on(method, path, handler);
  }
}

/** The service, the same in the Worker and on Node. The host passes each request's store as the second argument of `fetch`. */
export function createApp(settings: Settings, log: Log, oauth?: OAuth): App {
  const app = new Hono<AppEnv>({ strict: false });
  app.use(logRequests(log), (c, next) => {
    c.header('Cache-Control', 'no-store');
    c.header('X-Content-Type-Options', 'nosniff');
    return next();
  });
  app.use(checkHost(settings), checkOrigin(settings));
  oauth?.mount(app);
  for (const route of routes) if (route.open) route.mount(app);
  app.use(checkToken(settings, oauth), limitConcurrency(settings), limitBody);
  for (const route of routes) if (!route.open) mountGuarded(app, route);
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
