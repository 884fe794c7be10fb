import type { Answer, Format } from '../../answer/answer.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import { sha256Hex } from '../../common/sha256.ts';
import { ask } from '../../query/ask/ask.ts';
import type { Scope, Verb } from '../../query/scope/verb.ts';
import { verbs } from '../../verbs/index.ts';
import type { AppContext, Logged } from './context.ts';

export function verbNamed(name: string, kind: 'usage' | 'not-found'): Verb {
  const verb = verbs.find((each) => each.name === name);
  if (verb) return verb;
  const known = verbs.map((each) => each.name).join(', ');
  throw new EdgeplaneError(kind, `There is no verb ${JSON.stringify(name.slice(0, 60))}. The verbs: ${known}.`);
}

/** Parameters for the plane that a URL names. They may name it again, or its history or operations, but no other. */
export function onPlane(input: Record<string, unknown>, plane: string): Record<string, unknown> {
  const named = String(input.plane ?? plane);
  if ([plane, `${plane}_git`, `${plane}_ops`].includes(named)) return { ...input, plane: named };
  throw new EdgeplaneError('usage', `This URL answers for the plane ${plane} alone. Leave out the parameter plane.`);
}

export async function askLogged(
  logged: Logged,
  verb: Verb,
  input: unknown,
  scope: Scope,
  format: Format,
): Promise<Answer> {
  logged.verb = verb.name;
  const answer = await ask(verb, input, scope, format);
  logged.plane = answer.plane;
  logged.commit = answer.commit;
  return answer;
}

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

/** Answers with an ETag, or with 304 where the caller has this body already. Hono's own middleware would drop the CORS headers from a 304. */
export async function tagged(c: AppContext, body: string, type: string): Promise<Response> {
  const etag = `"${(await sha256Hex(body)).slice(0, 32)}"`;
  c.header('ETag', etag);
  c.header('Cache-Control', 'private, no-cache');
  c.header('Vary', 'Authorization', { append: true });
  // A proxy that compresses the body makes the tag a weak one.
  const sent = c.req.header('If-None-Match') ?? '';
  const held = sent.split(',').map((each) => each.trim().replace(/^W\//, ''));
  return held.includes(etag) || held.includes('*') ? c.body(null, 304) : c.body(body, 200, { 'Content-Type': type });
}
