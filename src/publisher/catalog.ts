// A job's plane: finding it, and changing its catalog.
import { z } from 'zod';
import { encodeCatalog, parseCatalog, partsOf, readCatalog } from '../format/catalog.ts';
import { backUp } from '../format/changes/backup.ts';
import { claimPlane, isOwnedBy } from '../format/changes/claim.ts';
import type { Entered, Entering } from '../format/changes/publisher.ts';
import { findRef } from '../format/changes/ref-names.ts';
import { hasRetiredPart, heldBy } from '../format/changes/retired.ts';
import { catalogKey, guideKey, planeNameFault, snapshotKey } from '../format/layout.ts';
import type { CatalogObjects } from '../format/objects.ts';
import type { Catalog, StoredSnapshot } from '../format/store.ts';
import type { PublisherBucket } from './bucket.ts';
import type { Job } from './job.ts';
import { Refusal } from './refusal.ts';
import { checkRef, withEntry } from './rules.ts';

const ATTEMPTS = 5;
/** The query Worker holds a catalog in memory, so no job may grow one without end. */
const MAX_CATALOG_BYTES = 4 * 2 ** 20;

const name = z.string().min(1).max(1_000);
export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/);
const commit = z.string().regex(/^[0-9a-f]{40,64}$/);

const part = z.object({
  key: name,
  commit,
  size: z.number().int(),
  sha256: sha256Schema,
  guideSha256: sha256Schema,
  format: z.number().int(),
  // A job's clock is not believed, since `prune` goes by this time.
  storedAt: z.string().transform(() => new Date().toISOString()),
});

export const refSchema = z.object({ name, kind: z.enum(['branch', 'tag', 'pull', 'detached']) });

export const enteringSchema: z.ZodType<Entering> = z.object({
  entry: part.extend({ base: part.optional() }),
  ref: refSchema,
  move: z.boolean(),
  seen: name.optional(),
  defaultBranch: name.optional(),
  tags: z.array(z.object({ name, commit })),
  attachments: z.array(name.refine((plane) => !planeNameFault(plane))),
  environments: z.array(name),
});

/** The job's plane, which is made on its first call. */
export function planeFor(objects: CatalogObjects, { owner, path }: Job, known: string | undefined): Promise<string> {
  const decide = async ({ plane, owner }: Catalog): Promise<boolean> => {
    if (owner) return false;
    throw new Refusal(
      403,
      `The plane ${plane} has no owner on record, so no job gets it. One \`edgeplane sync\` or \`publish\` with the bucket's key records it.`,
    );
  };
  return claimPlane(objects, { owner, path, known, decide });
}

/** A plane that does not exist is refused in the same words as another's. */
function checkOwner(job: Job, catalog: Catalog | undefined, plane: string): asserts catalog {
  if (!catalog || !isOwnedBy(catalog, job.owner))
    throw new Refusal(403, `The plane ${plane} is not that of ${job.path}, and a job reaches only its own.`);
}

export async function ownCatalog(objects: CatalogObjects, job: Job, plane: string): Promise<Catalog> {
  const catalog = await readCatalog(objects, plane);
  checkOwner(job, catalog, plane);
  return catalog;
}

/** Replaces a catalog on condition that no other writer has. `change` gives nothing to leave it as it is. */
export async function changeCatalog(
  objects: CatalogObjects,
  job: Job,
  plane: string,
  change: (catalog: Catalog) => Catalog | undefined,
): Promise<Entered> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const stored = await objects.get(catalogKey(plane));
    const before = stored && parseCatalog(stored.bytes, plane);
    checkOwner(job, before, plane);
    const catalog = change(before);
    if (!catalog) return { entered: false, catalog: before };
    const bytes = encodeCatalog(catalog);
    if (bytes.length > Math.max(MAX_CATALOG_BYTES, stored?.bytes.length ?? 0))
      throw new Refusal(413, `The catalog of ${plane} would pass ${MAX_CATALOG_BYTES} bytes. Run \`edgeplane prune\`.`);
    if (!(await objects.putIf(catalogKey(plane), bytes, stored?.etag))) continue;
    // The change is made, and a rebuild makes up for a backup that lags.
    await backUp(objects, plane).catch(() => undefined);
    return { entered: true, catalog };
  }
  throw new Refusal(429, `Other writers kept changing the catalog of ${plane}.`);
}

/** Checks that an object and its guide lie in this plane, whole, and have the hashes that the job states. */
async function checkStored(
  bucket: PublisherBucket,
  catalog: Catalog,
  part: StoredSnapshot,
  isPatch: boolean,
): Promise<void> {
  const { key, commit, size, sha256, guideSha256 } = part;
  if (key.replace(/(\.\d+)?\.db$/, '.db') !== snapshotKey(catalog.plane, commit, sha256, isPatch))
    throw new Refusal(403, `${key} is not this snapshot's key in the plane ${catalog.plane}.`);
  const isHeld = heldBy(catalog).some((each) => each.key === key && each.sha256 === sha256 && each.size === size);
  const [object, guide] = await Promise.all([isHeld ? part : bucket.describe(key), bucket.describe(guideKey(part))]);
  if (object?.size !== size || object.sha256 !== sha256 || guide?.sha256 !== guideSha256)
    throw new Refusal(409, `${key} or its guide has not arrived whole, so nothing was changed. Publish again.`);
}

export async function enter(bucket: PublisherBucket, job: Job, catalog: Catalog, entering: Entering): Promise<Entered> {
  const { entry, ref, seen } = entering;
  checkRef(job, catalog, ref);
  if (hasRetiredPart(catalog, entry)) return { entered: false, catalog };
  for (const part of partsOf(entry)) await checkStored(bucket, catalog, part, part === entry && !!entry.base);
  return changeCatalog(bucket.objects, job, catalog.plane, (present) => {
    checkRef(job, present, ref);
    const isStale = hasRetiredPart(present, entry) || findRef(present, ref)?.snapshot !== seen;
    return isStale ? undefined : withEntry(job, present, entering);
  });
}
