import type { Workload } from '../../src/format/services.ts';
import type { Evidence } from './evidence.ts';

export function workloadsOf(_: Evidence): Workload[] {
  return [];
}
