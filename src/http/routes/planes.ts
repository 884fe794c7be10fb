import { type Summary, summariesOf } from '../../query/across/summaries.ts';
import type { Route } from '../request/context.ts';
import { jsonOperation } from '../request/schemas.ts';

export type PlaneSummary = Omit<Summary, 'attachments'> & { attachments: string[] };

export const planes: Route = {
  sourceFree: true,
  mount: (app) =>
    app.get('/v1/planes', async (c) => {
      const { store } = c.var.scope;
      const planes = (await summariesOf(store, { refs: true })).map(
        (each): PlaneSummary => ({ ...each, attachments: each.attachments.map(({ name }) => name) }),
      );
      return c.json({ planes });
    }),
  paths: () => ({
    '/v1/planes': { get: jsonOperation('planes', 'The planes that the token may read, with their refs') },
  }),
};
