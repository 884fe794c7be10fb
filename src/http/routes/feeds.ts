import { z } from 'zod';
import { EdgeplaneError } from '../../common/errors.ts';
import { COLUMNS } from '../../feeds/columns.ts';
import { renderCsv } from '../../feeds/csv.ts';
import { deployedFeed, filtersSchema, parseFilters } from '../../feeds/deployed.ts';
import { renderMetrics } from '../../feeds/metrics.ts';
import { tagged } from '../request/answer.ts';
import type { AppContext, Route } from '../request/context.ts';
import { ERROR_RESPONSE, jsonContent } from '../request/schemas.ts';

const PROMETHEUS = 'text/plain; version=0.0.4; charset=utf-8';

async function deployed(c: AppContext): Promise<Response> {
  const filters = parseFilters(c.req.queries());
  const feed = await deployedFeed(c.var.scope, filters);
  // CSV has no place for notes.
  c.header('Edgeplane-Unread', String(feed.unread.length));
  if (filters.format?.[0] !== 'csv') return tagged(c, JSON.stringify(feed), 'application/json');
  if (feed.status === 'candidates') {
    const commits = feed.revisions?.map(({ commit, plane }) => `${commit} of ${plane}`).join(', ');
    throw new EdgeplaneError('usage', `revision names several commits, so give one's sha: ${commits}.`);
  }
  return tagged(c, renderCsv(filters.revision ? [...COLUMNS, 'state'] : COLUMNS, feed.rows), 'text/csv; charset=utf-8');
}

const TEXT = { schema: { type: 'string' } };

function operation(operationId: string, summary: string, content: object, parameters: object[] = []): object {
  const responses = {
    200: { description: summary, content },
    304: { description: 'Unchanged since that ETag' },
    default: ERROR_RESPONSE,
  };
  return { get: { operationId, summary, parameters, responses } };
}

export const feeds: Route = {
  sourceFree: true,
  mount: (app) =>
    app
      .get('/v1/deployed', deployed)
      .get('/metrics', async (c) => tagged(c, await renderMetrics(c.var.scope), PROMETHEUS)),
  paths: () => ({
    '/v1/deployed': operation(
      'deployedEverywhere',
      'What every plane that the token may read runs, as flat rows',
      { ...jsonContent({ type: 'object' }), 'text/csv': TEXT },
      Object.entries(z.toJSONSchema(filtersSchema).properties ?? {}).map(([name, schema]) => ({
        name,
        in: 'query',
        schema,
      })),
    ),
    '/metrics': operation('metrics', 'The same, and the age of each snapshot, for Prometheus', { 'text/plain': TEXT }),
  }),
};
