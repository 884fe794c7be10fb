import type { Route } from '../context.ts';
import { jsonOperation } from '../schemas.ts';

export const health: Route = {
  open: true,
  mount: (app) => app.get('/health', (c) => c.json({ status: 'ok' })),
  paths: () => ({ '/health': { get: { ...jsonOperation('health', 'The service is running'), security: [] } } }),
};
