import { FORMAT_HEADER, FORMAT_VERSION } from '../../format/snapshot.ts';
import type { Route } from '../request/context.ts';
import { jsonOperation } from '../request/schemas.ts';

export const health: Route = {
  open: true,
  mount: (app) => app.get('/health', (c) => c.json({ status: 'ok' }, 200, { [FORMAT_HEADER]: String(FORMAT_VERSION) })),
  paths: () => ({ '/health': { get: { ...jsonOperation('health', 'The service is running'), security: [] } } }),
};
