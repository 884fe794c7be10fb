import { EdgeplaneError } from '../../src/common/errors.ts';
import { listPlanes, readCatalog } from '../../src/format/catalog.ts';
import { heldBy } from '../../src/format/changes/retired.ts';
import { CATALOGS, guideKey, planeOfKey, SNAPSHOTS } from '../../src/format/layout.ts';
import type { Objects } from '../../src/format/objects.ts';
import type { Catalog, SnapshotEntry } from '../../src/format/store.ts';
import { checkSize } from '../../src/store/checks.ts';
import type { Progress } from '../common/progress.ts';
import { guideBytes, snapshotContent } from '../store/content.ts';
import { snapshotObjectsOf } from './snapshot-objects.ts';

const CHUNK_BYTES = 8 * 2 ** 20;

export interface VerifyReport {
  plane: string;
  snapshots: number;
  /** How much was read and hashed. */
  bytes: number;
  faults: string[];
  /** Uploads that no catalog lists. They harm nothing, and prune removes them. */
  unlisted: number;
  /** Whether `--repair` made the catalog again. */
  rebuilt?: boolean;
}

export interface VerifyOptions {
  /** Check sizes and guides, and read no snapshot. */
  quick?: boolean;
  progress?: Progress;
}

/** For `.catch`: damage is a finding, and storage that fails is not. */
function damageOf(error: unknown): string {
  if (error instanceof EdgeplaneError && error.kind === 'damaged') return error.message;
  throw error;
}

function danglingNames({ snapshots, refs, listings, defaultRef }: Catalog): string[] {
  const keys = new Set(snapshots.map(({ key }) => key));
  const names = [
    ...refs.map(({ name, snapshot }) => ({ what: `ref ${name}`, snapshot })),
    ...listings.map(({ environment, snapshot }) => ({ what: `listing of ${environment}`, snapshot })),
  ];
  const faults = names
    .filter(({ snapshot }) => !keys.has(snapshot))
    .map(({ what, snapshot }) => `The ${what} names ${snapshot}, which the catalog does not list.`);
  const hasDefault = !defaultRef || refs.some(({ name }) => name === defaultRef);
  return hasDefault ? faults : [...faults, `The default ref, ${defaultRef}, is not among the catalog's refs.`];
}

/** Checks one stored snapshot, and gives the number of bytes that it hashed. */
async function check(objects: Objects, entry: SnapshotEntry, quick = false): Promise<number> {
  checkSize(entry, await objects.size(entry.key));
  await guideBytes(objects, entry);
  let bytes = 0;
  if (!quick) for await (const chunk of snapshotContent(objects, entry).chunks(CHUNK_BYTES)) bytes += chunk.length;
  return bytes;
}

/** The planes that have a catalog or a snapshot, so that one whose catalog was lost is among them. */
export async function storedPlanes(objects: Objects): Promise<string[]> {
  const snapshots = (await objects.list(SNAPSHOTS)).filter(({ key }) => key.endsWith('.db'));
  const withSnapshots = snapshots.flatMap(({ key }) => planeOfKey(`${CATALOGS}${key.split('/')[1]}.json`) ?? []);
  return [...new Set([...(await listPlanes(objects)), ...withSnapshots])].sort();
}

/** Checks a plane's catalog, and every snapshot, base and guide that it lists. It writes nothing. */
export async function verify(objects: Objects, plane: string, options: VerifyOptions = {}): Promise<VerifyReport> {
  const report: VerifyReport = { plane, snapshots: 0, bytes: 0, faults: [], unlisted: 0 };
  const catalog = await readCatalog(objects, plane).catch(damageOf);
  const missing = `The plane ${plane} has no catalog. If it had one, \`edgeplane verify --repair\` rebuilds it.`;
  if (typeof catalog !== 'object') return { ...report, faults: [catalog ?? missing] };
  report.faults.push(...danglingNames(catalog));
  const held = [...new Map(heldBy(catalog).map((entry) => [guideKey(entry), entry])).values()];
  for (const [done, entry] of held.entries()) {
    options.progress?.(`checking ${plane}`, { done, total: held.length });
    const found = await check(objects, entry, options.quick).catch(damageOf);
    if (typeof found === 'number') report.bytes += found;
    // A prune may have dropped it meanwhile.
    else if (heldBy(await readCatalog(objects, plane)).some(({ key }) => key === entry.key)) report.faults.push(found);
  }
  const known = new Set([...held, ...(catalog.retired ?? [])].map(({ key }) => key));
  const unlisted = [...(await snapshotObjectsOf(objects, plane)).keys()].filter((key) => !known.has(key)).length;
  return { ...report, snapshots: catalog.snapshots.length, unlisted };
}
