import { formatOf, RENDERERS, renderJson } from '../../answer/render.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import { inputSchemaOf } from '../../query/ask/input.ts';
import type { Verb } from '../../query/scope/verb.ts';
import { verbs } from '../../verbs/index.ts';
import { askLogged, jsonBody, onPlane, verbNamed } from '../request/answer.ts';
import { spellingFor } from '../request/calls.ts';
import type { AppContext, Route } from '../request/context.ts';
import { ERROR_RESPONSE, jsonContent, PLANE_PARAMETER, schemaRef } from '../request/schemas.ts';

const FORMAT_PARAMETER = {
  name: 'format',
  in: 'query',
  schema: { type: 'string', enum: Object.keys(RENDERERS), default: 'json' },
};

async function answer(c: AppContext): Promise<Response> {
  const { plane = '', verb: name = '' } = c.req.param();
  const verb = verbNamed(name, 'not-found');
  const { format: formats = 'json', ...input } = { ...c.req.queries(), ...(await jsonBody(c)) };
  const format = String(formats);
  if (format !== 'json' && format !== 'text' && format !== 'markdown')
    throw new EdgeplaneError('usage', 'format must be one of json, text, markdown.');
  const scope = { ...c.var.scope, spelling: spellingFor(c.req.raw.headers, format) };
  const found = await askLogged(c.var.logged, verb, onPlane(input, plane), scope, formatOf(format));
  const status = found.status === 'not-found' ? 404 : 200;
  c.header('Edgeplane-Status', found.status);
  if (format !== 'json') return c.text(RENDERERS[format](found), status);
  return c.body(renderJson(found), status, { 'Content-Type': 'application/json' });
}

function operationsOf(verb: Verb): object {
  const { properties: all, ...schema } = inputSchemaOf(verb);
  const { plane: _, ...properties } = all;
  const text = { 'text/plain': { schema: { type: 'string' } } };
  const answerOr404 = { anyOf: [schemaRef('Answer'), schemaRef('Error')] };
  const responses = {
    200: { description: 'An answer, or candidates', content: { ...jsonContent(schemaRef('Answer')), ...text } },
    404: { description: 'Nothing found, or no such plane or ref', content: { ...jsonContent(answerOr404), ...text } },
    default: ERROR_RESPONSE,
  };
  const parameters = Object.entries(properties).map(([name, each]) => {
    return { name, in: 'query', required: schema.required?.includes(name) ?? false, schema: each };
  });
  const requestBody = { content: jsonContent({ ...schema, properties }) };
  const shared = { description: verb.description, responses };
  return {
    parameters: [PLANE_PARAMETER, FORMAT_PARAMETER],
    get: { operationId: verb.name, ...shared, parameters },
    post: { operationId: `${verb.name}ByPost`, ...shared, requestBody },
  };
}

export const verbRoutes: Route = {
  // Each verb says for itself whether it gives source.
  sourceFree: true,
  mount: (app) => app.on(['GET', 'POST'], '/v1/planes/:plane/:verb', answer),
  paths: () => Object.fromEntries(verbs.map((verb) => [`/v1/planes/{plane}/${verb.name}`, operationsOf(verb)])),
};
