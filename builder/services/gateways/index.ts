import type { Gateway } from '../../../src/format/services.ts';
import type { Evidence } from '../evidence.ts';

export async function gatewaysOf(_: Evidence): Promise<Gateway[]> {
  return [];
}
