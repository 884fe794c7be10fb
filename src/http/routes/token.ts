import { mayAsk } from '../../query/scope/verb.ts';
import { verbs } from '../../verbs/index.ts';
import type { Access, Route } from '../request/context.ts';
import { jsonOperation } from '../request/schemas.ts';

export type TokenSummary = Omit<Access, 'mayRead'> & { verbs: string[] };

/** Tells a client what its own token may do, so that it offers nothing that would be refused. */
export const token: Route = {
  sourceFree: true,
  mount: (app) =>
    app.get('/v1/token', (c) => {
      const { id, name, level, planes, expiresAt } = c.var.access;
      const allowed = verbs.filter((verb) => mayAsk(c.var.scope, verb)).map((verb) => verb.name);
      return c.json({ id, name, level, planes, expiresAt, verbs: allowed } satisfies TokenSummary);
    }),
  paths: () => ({
    '/v1/token': { get: jsonOperation('token', "The caller's token: its name, level, planes, expiry and verbs") },
  }),
};
