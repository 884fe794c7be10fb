import { EdgeplaneError } from '../../common/errors.ts';
import type { AppContext } from './context.ts';

/** A request's body as a JSON object, whatever type it claims. No body is an empty object. */
export async function jsonBody(c: AppContext): Promise<Record<string, unknown>> {
  const text = c.req.method === 'POST' ? (await c.req.text()).trim() : '';
  let body: unknown;
  try {
    body = JSON.parse(text || '{}');
  } catch {
    throw new EdgeplaneError('usage', "The request's body is not valid JSON.");
  }
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body as Record<string, unknown>;
  throw new EdgeplaneError('usage', "The request's body must be a JSON object of parameters.");
}
