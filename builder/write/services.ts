import { SERVICES_SCHEMA, type Services } from '../../src/format/services.ts';
import type { Database } from './database/database.ts';

/** Writes the table of services, workloads and gateways. An empty one tells a tree with none from an older snapshot. */
export async function writeServices(db: Database, found: Services): Promise<void> {
  const rows = Object.entries(found).flatMap(([kind, list]) => list.map((each) => [kind, JSON.stringify(each)]));
  await db.run(SERVICES_SCHEMA);
  await db.insert('services (kind, json)', rows);
  await db.setMeta('services', found.services.length);
}
