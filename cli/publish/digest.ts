import { mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type DigestOptions, type DigestReport, digest } from '../../builder/digest/index.ts';
import { prepareStore } from '../../builder/digest/run.ts';
import { planeAt } from '../../builder/publish/destination.ts';
import { type PublishReport, publish } from '../../builder/publish/publish.ts';
import { openStore } from '../../builder/store/location.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { localStore } from '../common/options.ts';

/** `digest --store s3://…`: a digest into a passing folder, then a publish. The cache stays in the repository's own store. */
export async function digestToBucket(
  to: string,
  options: DigestOptions,
): Promise<DigestReport & { published: PublishReport }> {
  // A wrong key or bucket is told before the work, not after it.
  const plane = await planeAt(to, options.plane);
  const local = localStore(resolve(options.dir ?? '.'));
  const from = mkdtempSync(prepareStore(local));
  try {
    const report = await digest({ ...options, plane, store: from, cache: options.cache ?? join(local, 'cache') });
    const catalog = await catalogOf(openStore(from), report.plane);
    const { dir, force, progress } = options;
    const published = await publish({ from, to, catalog, dir, force, progress });
    const base = report.snapshot.base && { ...report.snapshot.base, key: published.base?.key ?? '' };
    const snapshot = { ...report.snapshot, key: published.key, base };
    return { ...report, store: to, ref: published.ref, snapshot, published };
  } finally {
    rmSync(from, { recursive: true, force: true });
  }
}
