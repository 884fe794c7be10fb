// A row of the deployments feed, and its columns as CSV. The page also writes that CSV, so this file imports only types.
import type { DeployedRow } from '../query/deployed/rows.ts';
import type { State } from '../verbs/deployed/revision.ts';

export type FeedRow = Omit<DeployedRow, 'candidates'> & { candidates: string | null; state?: State };

export const COLUMNS = [
  'plane',
  'environment',
  'workload',
  'container',
  'image',
  'provenance',
  'commit',
  'commitPlane',
  'committedAt',
  'behind',
  'dirty',
  'file',
  'line',
  'ahead',
  'kind',
  'namespace',
  'origin',
  'listedAt',
  'release',
  'note',
  'candidates',
  'outdated',
  'changedAt',
  'service',
  'unshipped',
] as const satisfies readonly (keyof FeedRow)[];
