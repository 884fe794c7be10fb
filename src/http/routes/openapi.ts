import { version } from '../../../package.json';
import type { Route } from '../request/context.ts';
import { jsonOperation, SCHEMAS } from '../request/schemas.ts';

function describe(routes: readonly Route[]): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Edgeplane', version, description: 'Read-only questions about digested commits.' },
    security: [{ bearer: [] }],
    paths: Object.fromEntries(routes.flatMap((route) => Object.entries(route.paths?.() ?? {}))),
    components: { schemas: SCHEMAS, securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
  };
}

export const openApi = (routes: () => readonly Route[]): Route => ({
  sourceFree: true,
  mount: (app) => app.get('/openapi.json', (c) => c.json(describe(routes()))),
  paths: () => ({ '/openapi.json': { get: jsonOperation('openapi', 'This description') } }),
});
