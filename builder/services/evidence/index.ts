import type { BuildRow } from '../../../src/format/ops/schema.ts';
import type { Gateway } from '../../../src/format/services.ts';
import type { Repository } from '../../ops/repository/repository.ts';
import type { Stack } from '../../ops/stacks/model.ts';
import type { Settings } from '../../settings/settings.ts';

/** What a commit says of its services. */
export interface Evidence {
  /** The commit without its withheld files. Its first name is the plane's. */
  repository: Repository;
  /** What the manifests deploy. Rendering may have read withheld files. */
  stacks: readonly Stack[];
  /** What they deploy when no withheld file is read. Only values from these may be stored. */
  openStacks?: readonly Stack[];
  builds: readonly BuildRow[];
  /** The files in which production code serves an endpoint. */
  served: readonly string[];
  /** The gateways that are written in code. */
  proxies?: readonly Gateway[];
  settings: Settings;
}

/** The evidence that linking the code gives. */
export type InCode = Pick<Evidence, 'served' | 'proxies'>;
