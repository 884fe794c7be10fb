import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { EdgeplaneError, type ErrorKind, messageOf } from '../../common/errors.ts';
import type { AppContext, Logged } from './context.ts';

const STATUS: Record<ErrorKind, ContentfulStatusCode> = {
  usage: 400,
  forbidden: 403,
  'not-found': 404,
  damaged: 500,
  unavailable: 503,
  failure: 500,
};

type Kind = ErrorKind | 'unauthorized';

export function refuse(c: AppContext, status: ContentfulStatusCode, kind: Kind, message: string): Response {
  c.var.logged.error ??= kind;
  if (status === 429 || status === 503) c.header('Retry-After', '1');
  return c.json({ error: { kind, message } }, status);
}

/** A message may quote a question or source, so the log gets only one about the store, or else where a bug struck. */
export function logError(logged: Logged, error: unknown): void {
  if (error instanceof EdgeplaneError) {
    logged.error = error.kind;
    if (error.kind === 'damaged') logged.detail = error.message;
    return;
  }
  logged.error = 'failure';
  if (!(error instanceof Error)) return;
  const frames = error.stack?.replace(error.message, '').match(/(?<=^\s+)at .*/gm) ?? [];
  logged.detail = [error.name, ...frames.slice(0, 3)].join(' ');
}

export function errorResponse(error: unknown, c: AppContext): Response {
  logError(c.var.logged, error);
  const kind = error instanceof EdgeplaneError ? error.kind : 'failure';
  return refuse(c, STATUS[kind], kind, messageOf(error));
}
