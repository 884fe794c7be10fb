import { z } from 'zod';
import { EdgeplaneError } from '../../common/errors.ts';
import { questionSchema, replySchema } from '../../query/across/lookup.ts';
import { replyTo } from '../../query/across/reply.ts';
import { catalogOf } from '../../query/scope/planes.ts';
import { openSnapshot } from '../../store/open.ts';
import { jsonBody } from '../request/answer.ts';
import type { AppContext, Route } from '../request/context.ts';
import { ERROR_RESPONSE, jsonContent, PLANE_PARAMETER } from '../request/schemas.ts';

/** It reads this one plane and never calls out, so two services that are attached to each other cannot loop. */
async function answer(c: AppContext): Promise<Response> {
  const { store } = c.var.scope;
  c.var.logged.verb = 'lookup';
  const { data: question, error } = questionSchema.safeParse(await jsonBody(c));
  if (!question) {
    const [{ path = [], message = '' } = {}] = error.issues;
    throw new EdgeplaneError('usage', `lookup: ${path.length ? `${path.join('.')}: ` : ''}${message.slice(0, 200)}`);
  }
  const catalog = await catalogOf(store, c.req.param('plane'));
  const snapshot = await openSnapshot(store, catalog, question.ref);
  Object.assign(c.var.logged, { plane: snapshot.plane, commit: snapshot.commit });
  return c.json({ plane: snapshot.plane, ...(await replyTo({ store, catalog, snapshot }, question)) });
}

function contentOf(schema: z.ZodType): object {
  const { $schema: _, ...plain } = z.toJSONSchema(schema);
  return jsonContent(plain);
}

export const lookup: Route = {
  mount: (app) => app.post('/v1/planes/:plane/lookup', answer),
  paths: () => ({
    '/v1/planes/{plane}/lookup': {
      parameters: [PLANE_PARAMETER],
      post: {
        operationId: 'lookup',
        summary: 'What one plane asks of another: keys, coordinates, routes and revisions, in bounded batches',
        requestBody: { content: contentOf(questionSchema) },
        responses: {
          200: { description: 'A part for each part of the question', content: contentOf(replySchema) },
          default: ERROR_RESPONSE,
        },
      },
    },
  }),
};
