import type { Service } from '../../../src/format/services.ts';
import type { Evidence } from '../evidence.ts';

export async function discoverServices(_: Evidence): Promise<Service[]> {
  return [];
}
