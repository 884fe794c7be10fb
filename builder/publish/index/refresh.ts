// Builds a store's index, or brings it up to date. Only the planes whose catalogs have changed are read. New objects are
// stored first, then the head is replaced on condition that it is still the one that was read, and last the old objects go.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { inTurns, pluck, recordOf, sum } from '../../../src/common/collections.ts';
import { EdgeplaneError, unlessForUser } from '../../../src/common/errors.ts';
import { catalogVersions } from '../../../src/format/catalog.ts';
import { decodeHead, encodeHead, HEAD_KEY, type Head, INDEX, piecesOf } from '../../../src/format/index/head.ts';
import { guideKey } from '../../../src/format/layout.ts';
import type { WritableObjects } from '../../../src/format/objects.ts';
import { type Catalog, PART_NAMES, type PartName, type Store } from '../../../src/format/store.ts';
import { READ_LIMITS } from '../../../src/store/bucket/reader.ts';
import { openIndex, readHead, readPart } from '../../../src/store/read-index.ts';
import { sha256Of } from '../../common/checksums.ts';
import type { Progress } from '../../common/progress.ts';
import { objectsAt, openStore } from '../../store/location.ts';
import { isBucket } from '../../store/s3/address.ts';
import { unlessDamaged } from '../lineage.ts';
import { type Entry, NO_PIECE, readPlane } from './planes.ts';
import { joinImages } from './releases.ts';
import { nextSegments, type Run, runOf } from './segments.ts';

const ATTEMPTS = 5;
const PLANES_AT_ONCE = 4;
/** An object that no head names, and that is this old, is of a refresh that was killed. */
const ABANDONED_MS = 6 * 3_600_000;

export interface IndexOptions {
  /** Read every plane again, and trust nothing of the present index. */
  rebuild?: boolean;
  progress?: Progress;
}

export interface IndexReport {
  /** How many planes the index now covers. */
  planes: number;
  /** How many of them had to be read. */
  read: number;
  /** The planes that could not be read. The index leaves them out, so questions read them directly. */
  skipped: { plane: string; reason: string }[];
  /** How many bytes were stored. */
  written: number;
}

type Present = { head: Head; entries: Map<string, Entry> };

/** The present index, if all its objects are there. */
async function presentIndex(objects: WritableObjects, store: Store, head: Head): Promise<Present | undefined> {
  const pieces = new Map<PartName, Map<string, Uint8Array>>();
  for (const part of PART_NAMES) {
    const bytes = await readPart(objects, head.parts[part]);
    if (!bytes) return undefined;
    pieces.set(part, piecesOf(head, part, bytes));
  }
  for (const segment of head.segments) if (!(await store.open(segment).catch(unlessDamaged))) return undefined;
  const entries = head.planes.map((row): [string, Entry] => [
    row.name,
    { row, pieces: recordOf(PART_NAMES, (part) => pieces.get(part)?.get(row.name) ?? NO_PIECE) },
  ]);
  return { head, entries: new Map(entries) };
}

/** The snapshots whose keys the index holds. */
const snapshotsIn = ({ planes, replaced }: Head): Head['replaced'] => [
  ...planes.map(({ name, sources }) => ({ plane: name, snapshot: sources[0] })),
  ...replaced,
];

const lists = (catalog: Catalog, snapshot: string): boolean => catalog.snapshots.some(({ key }) => key === snapshot);

/**
 * Keys are hashes of short runs of text, from which that text can be guessed. So none may outlast its snapshot's place in
 * the catalog, nor the day on which its plane withholds more files.
 */
function mustPurge({ entries: before }: Present, entries: readonly Entry[], replaced: Head['replaced']): boolean {
  const now = new Map(entries.map((entry) => [entry.row.name, entry]));
  return replaced.some(({ plane, snapshot }) => {
    const entry = now.get(plane);
    if (!entry?.catalog) return !entry;
    return !lists(entry.catalog, snapshot) || entry.row.withheld > (before.get(plane)?.row.withheld ?? 0);
  });
}

async function storeParts(objects: WritableObjects, entries: readonly Entry[], before?: Head): Promise<Head['parts']> {
  const parts = {} as Head['parts'];
  for (const part of PART_NAMES) {
    const bytes = Buffer.concat(entries.map(({ pieces }) => pieces[part]));
    const [sha256, kept] = [sha256Of(bytes), before?.parts[part]];
    parts[part] =
      kept?.sha256 === sha256 ? kept : { key: `${INDEX}${part}-${randomUUID()}`, size: bytes.length, sha256 };
    if (parts[part] !== kept) await objects.put(parts[part].key, bytes);
  }
  return parts;
}

/** The head that the store should have. Its objects are stored. */
async function nextHead(
  objects: WritableObjects,
  store: Store,
  present: Present | undefined,
  progress?: Progress,
): Promise<Pick<IndexReport, 'read' | 'skipped'> & { head: Head }> {
  const versions = await catalogVersions(objects);
  const isKept = (name: string, version: string): boolean =>
    !!version && present?.entries.get(name)?.row.version === version;
  const total = [...versions].filter((each) => !isKept(...each)).length;
  const added: Run[] = [];
  const firstSlot = present?.head.nextSlot ?? 1;
  const slotFor = (keys: Float64Array): number => firstSlot + added.push(runOf(keys, firstSlot + added.length)) - 1;
  const skipped: IndexReport['skipped'] = [];
  let done = 0;
  const found = await inTurns([...versions], PLANES_AT_ONCE, async ([name, version]) => {
    const before = present?.entries.get(name);
    if (isKept(name, version)) return before;
    progress?.('indexing', { done: done++, total });
    return readPlane({ objects, store, slotFor }, name, version, before?.row).catch((error) => {
      unlessForUser(error);
      return void skipped.push({ plane: name, reason: error.message });
    });
  });
  const entries = found.flatMap((entry) => entry ?? []);
  const read = total - skipped.length;
  if (present && read === 0 && entries.length === present.entries.size) return { head: present.head, read, skipped };

  progress?.('writing the index');
  const current = new Set(entries.map(({ row }) => row.sources[0]));
  const replaced = present ? snapshotsIn(present.head).filter(({ snapshot }) => !current.has(snapshot)) : [];
  const before = present?.head.segments ?? [];
  const live = new Set(entries.flatMap(({ row }) => row.slots));
  const purge = !!present && mustPurge(present, entries, replaced);
  const segments = await nextSegments(objects, store, before, { added, live, purge });
  const rows = (): Head['planes'] =>
    entries.map(({ row, pieces }) => ({ ...row, sizes: PART_NAMES.map((part) => pieces[part].length) }));
  const draft = { ...present?.head, planes: rows(), segments } as Head;
  const postings = await openIndex({
    versions: async () => versions,
    head: async () => draft,
    part: async () => undefined,
    open: store.open,
  });
  const images = await joinImages(store, postings, entries, new Set(present?.head.images));
  const parts = await storeParts(objects, entries, present?.head);
  const stillHeld = segments[0] === before[0] ? replaced : [];
  const head = { planes: rows(), segments, parts, images, nextSlot: firstSlot + added.length, replaced: stillHeld };
  return { head, read, skipped };
}

const objectsOf = ({ segments, parts }: Head): { key: string; size: number }[] => [
  ...segments.flatMap((segment) => [segment, { key: guideKey(segment), size: 0 }]),
  ...Object.values(parts),
];

/** Deletes what the head does not name. An object that is newer than the head may be of a refresh that is under way. */
async function sweep(location: string): Promise<void> {
  const objects = objectsAt(location);
  const listed = await objects.list(INDEX);
  const head = await readHead(objects);
  if (!head) return;
  const named = new Set([HEAD_KEY, ...pluck(objectsOf(head), 'key')]);
  const written = Number(listed.find(({ key }) => key === HEAD_KEY)?.modified);
  const due = listed.filter(
    ({ key, modified }) => !named.has(key) && +modified <= Math.max(written, Date.now() - ABANDONED_MS),
  );
  // A Worker goes on using the head that it has read for this long.
  if (due.length && isBucket(location)) await sleep(READ_LIMITS.catalogMs + 1_000);
  for (const { key } of due) await objects.delete(key);
}

/** `location` is a folder or `s3://BUCKET/PREFIX`. */
export async function refreshIndex(location: string, options: IndexOptions = {}): Promise<IndexReport> {
  const [objects, store] = [objectsAt(location), openStore(location)];
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const stored = await objects.get(HEAD_KEY);
    const before = stored && !options.rebuild ? await decodeHead(stored.bytes) : undefined;
    const present = before && (await presentIndex(objects, store, before));
    // Damage inside the postings shows only when they are read.
    const { head, ...report } =
      (present && (await nextHead(objects, store, present, options.progress).catch(unlessDamaged))) ??
      (await nextHead(objects, store, undefined, options.progress));
    const bytes = head === before ? undefined : await encodeHead(head);
    if (bytes && !(await objects.putIf(HEAD_KEY, bytes, stored?.etag))) continue;
    await sweep(location);
    const old = new Set(before && pluck(objectsOf(before), 'key'));
    const written = sum(objectsOf(head).map(({ key, size }) => (old.has(key) ? 0 : size))) + (bytes?.length ?? 0);
    return { planes: head.planes.length, ...report, written };
  }
  throw new EdgeplaneError('unavailable', 'Other writers kept changing the index. Try again.');
}

/** Whether a store has an index. */
export const hasIndex = async (location: string): Promise<boolean> =>
  (await objectsAt(location).list(INDEX)).length > 0;

/**
 * Refreshes the index if it may hold anything of snapshots that a prune has just dropped from a plane. One that was dropped
 * for what it holds, such as a commit that was force-pushed away, may have left a subject in the index.
 */
export async function forgetDropped(
  location: string,
  dropped: readonly { key: string; reason?: string }[],
): Promise<void> {
  if (dropped.length === 0 || !(await hasIndex(location))) return;
  const head = await readHead(objectsAt(location));
  const held = new Set(head && pluck(snapshotsIn(head), 'snapshot'));
  if (!head || dropped.some(({ key, reason }) => reason || held.has(key))) await refreshIndex(location);
}
