// The checks that a request passes before any route: host, origin, token, level, size and concurrency.
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { cors } from 'hono/cors';
import { present } from '../common/collections.ts';
import { Leases, poll } from '../common/leases.ts';
import { needsSource } from '../query/scope/verb.ts';
import { narrowStore } from '../store/narrow.ts';
import { accessOf } from './access.ts';
import type { AppContext, AppEnv, OAuth, Refused } from './request/context.ts';
import { refuse } from './request/errors.ts';
import type { Settings } from './settings.ts';

type Guard = MiddlewareHandler<AppEnv>;

const MAX_BODY_BYTES = 2 ** 20;
const WAITING_PER_SLOT = 8;
const MAX_WAIT_MS = 10_000;

const NO_TOKEN: Refused = { refused: 'Send a token in the header "Authorization: Bearer TOKEN".' };

const hostOf = (c: AppContext): string => (c.req.header('Host') ?? new URL(c.req.url).host).toLowerCase();

/** A web page can point a name of its own at 127.0.0.1, and would then pass for the service's own origin. */
export const checkHost =
  ({ hosts }: Settings): Guard =>
  async (c, next) => {
    if (hosts.length === 0 || hosts.includes(hostOf(c).replace(/:\d+$/, ''))) return next();
    return refuse(c, 403, 'forbidden', `The Host header must be one of ${hosts.join(', ')} (EDGEPLANE_HOSTS).`);
  };

export function checkOrigin({ origins }: Settings): Guard {
  const share = cors({ origin: [...origins], allowMethods: ['GET', 'POST'], exposeHeaders: ['*'], maxAge: 3600 });
  return async (c, next) => {
    const origin = c.req.header('Origin');
    if (origin === undefined || origin.replace(/^https?:\/\//, '//') === `//${hostOf(c)}`) return next();
    if (origins.includes(origin)) return share(c, next);
    return refuse(
      c,
      403,
      'forbidden',
      'This Origin may not call the service. Its operator lists those that may in EDGEPLANE_ORIGINS.',
    );
  };
}

export const checkToken =
  ({ grants, fault, remotes, embed }: Settings, oauth?: OAuth): Guard =>
  async (c, next) => {
    if (fault) return refuse(c, 503, 'unavailable', fault);
    const presented = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];
    const token = presented && ((await oauth?.tokenBehind(c, presented)) ?? presented);
    const access = token ? await accessOf(c, grants, token) : NO_TOKEN;
    if ('refused' in access) {
      const metadata = oauth?.metadataUrl(c);
      const hints = present(presented && 'error="invalid_token"', metadata && `resource_metadata="${metadata}"`);
      c.header('WWW-Authenticate', ['Bearer realm="edgeplane"', ...hints].join(', '));
      return refuse(c, 401, 'unauthorized', access.refused);
    }
    const store = narrowStore(c.env.scope.store, access.mayRead);
    c.set('access', access);
    c.set('scope', { ...c.env.scope, remote: remotes?.(), embed, store, withoutSource: access.level !== 'everything' });
    return next();
  };

export const checkSource: Guard = (c, next) => {
  if (c.var.scope.withoutSource) throw needsSource('This route');
  return next();
};

export const limitBody: Guard = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: (c) => refuse(c, 413, 'usage', `The request's body is over the limit of ${MAX_BODY_BYTES} bytes.`),
});

/** Bounds memory. A burst waits its turn; past that the caller is told to come back. */
export function limitConcurrency({ concurrency }: Settings): Guard {
  const [running, waiting] = [new Leases(), new Leases()];
  return async (c, next) => {
    const take = (): boolean => {
      const free = running.total() < concurrency;
      if (free) running.hold(c, 1);
      return free;
    };
    try {
      waiting.hold(c, 1);
      const admitted = take() || (waiting.total() <= concurrency * WAITING_PER_SLOT && (await poll(take, MAX_WAIT_MS)));
      waiting.release(c);
      if (admitted) return await next();
      return refuse(c, 429, 'unavailable', 'The service is answering all the requests that it can. Try again.');
    } finally {
      running.release(c);
    }
  };
}
