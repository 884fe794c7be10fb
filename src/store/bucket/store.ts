import { EdgeplaneError } from '../../common/errors.ts';
import { Lru } from '../../common/lru.ts';
import { sha256Hex } from '../../common/sha256.ts';
import { catalogVersions, parseCatalog } from '../../format/catalog.ts';
import type { Guide } from '../../format/guide.ts';
import { decodeHead, HEAD_KEY, type Head, type PartObject } from '../../format/index/head.ts';
import { CATALOGS, catalogKey, guideKey, planeNameFault } from '../../format/layout.ts';
import type { Catalog, Opened, SnapshotEntry, Store } from '../../format/store.ts';
import { rangedSql, wholeSnapshot } from '../../snapshot/wasm/driver.ts';
import type { Engine } from '../../snapshot/wasm/engine.ts';
import { Pins } from '../../snapshot/wasm/pins.ts';
import { checkedGuide, checkSize, damaged } from '../checks.ts';
import { type Guided, patchedSnapshot } from '../patched.ts';
import { type IndexSource, openIndex, readPart } from '../read-index.ts';
import { BucketBlocks, heldBlocks, type SharedBlocks } from './blocks.ts';
import { Garbled, PendingReads, retrying } from './pending.ts';
import { charge, READ_LIMITS, type Reader, type ReadLimits } from './reader.ts';

/** What an entry costs beyond its bytes, so that empty ones cannot pile up. */
const ENTRY_BYTES = 512;
/** What one plane takes in memory, in the list of planes and in the index's head. */
const [LISTED_BYTES, INDEXED_BYTES] = [150, 900];
const LISTED_PER_READ = 1_000;

/** A patch up to this size is fetched whole, beside the guides. A larger one is read by blocks, beside its base's. */
const SMALL_PATCH_BYTES = 2 ** 19;

interface Loaded<T> {
  value: T;
  /** The size of the object as it was read. */
  bytes: number;
  /** How many more bytes the value may come to hold in memory. */
  growth?: number;
}

interface Load<T> {
  key: string;
  /** The object, as an error names it. */
  what: string;
  reads: number;
  lifeMs: number;
  load(): Promise<Loaded<T>>;
}

function loadedGuide(entry: SnapshotEntry, bytes: Uint8Array | undefined, sha256: string): Loaded<Guide> {
  const value = checkedGuide(entry, bytes, sha256);
  return { value, bytes: bytes?.length ?? 0, growth: value.pageBytes };
}

async function loadGuide({ objects, edgeCache }: Reader, entry: SnapshotEntry): Promise<Loaded<Guide>> {
  const kept = await edgeCache?.get(entry.guideSha256);
  if (kept && (await sha256Hex(kept)) === entry.guideSha256) return loadedGuide(entry, kept, entry.guideSha256);
  const [stored, size] = await Promise.all([objects.get(guideKey(entry)), objects.size(entry.key)]);
  checkSize(entry, size);
  const sha256 = stored ? await sha256Hex(stored.bytes) : '';
  try {
    const loaded = loadedGuide(entry, stored?.bytes, sha256);
    if (stored) edgeCache?.put(sha256, stored.bytes);
    return loaded;
  } catch (error) {
    throw stored && sha256 !== entry.guideSha256 ? new Garbled(error) : error;
  }
}

async function loadPatch({ objects, edgeCache }: Reader, entry: SnapshotEntry): Promise<Loaded<Uint8Array>> {
  const kept = await edgeCache?.get(entry.sha256);
  if (kept && (await sha256Hex(kept)) === entry.sha256) return { value: kept, bytes: kept.length };
  const part = await objects.range(entry.key, 0, entry.size);
  checkSize(entry, part?.size);
  if (!part || (await sha256Hex(part.bytes)) !== entry.sha256)
    throw new Garbled(damaged(entry, 'is corrupt: it fails its checksum'));
  edgeCache?.put(entry.sha256, part.bytes);
  return { value: part.bytes, bytes: entry.size };
}

async function loadCatalog({ objects }: Reader, plane: string): Promise<Loaded<Catalog | undefined>> {
  const stored = await objects.get(catalogKey(plane));
  try {
    return { value: stored && parseCatalog(stored.bytes, plane), bytes: stored?.bytes.length ?? 0 };
  } catch (error) {
    throw new Garbled(error);
  }
}

async function loadVersions({ objects, usage }: Reader): Promise<Loaded<Map<string, string>>> {
  const value = await catalogVersions(objects);
  usage.reads += Math.floor(value.size / LISTED_PER_READ);
  return { value, bytes: value.size * LISTED_BYTES };
}

async function loadHead({ objects }: Reader): Promise<Loaded<Head | undefined>> {
  const stored = await objects.get(HEAD_KEY);
  const value = stored && (await decodeHead(stored.bytes));
  return { value, bytes: stored?.bytes.length ?? 0, growth: (value?.planes.length ?? 0) * INDEXED_BYTES };
}

/** A part that cannot be read is an error here, so that it is not remembered as absent. */
async function loadPart({ objects }: Reader, object: PartObject): Promise<Loaded<Uint8Array>> {
  const value = await readPart(objects, object);
  if (!value) throw new EdgeplaneError('damaged', `The index's ${object.key} is missing or corrupt.`);
  return { value, bytes: value.length };
}

/** Stores over ranged reads of one bucket: one for each request, all sharing this object's caches. */
export class BucketStores {
  private readonly shared: SharedBlocks;
  private readonly pins: Pins;
  private readonly loading: PendingReads<unknown>;

  constructor(
    private readonly engine: Engine,
    limits: Partial<ReadLimits> = {},
  ) {
    const all = { ...READ_LIMITS, ...limits };
    this.shared = { limits: all, cache: new Lru(all.cacheBytes), pending: new PendingReads(all.timeoutMs) };
    this.pins = new Pins(all.pinnedBytes);
    this.loading = new PendingReads(all.timeoutMs);
  }

  storeFor(reader: Reader): Store {
    const changing = { reads: 1, lifeMs: this.shared.limits.catalogMs };
    const { limits } = this.shared;
    const source: IndexSource = {
      versions: () =>
        this.cached(reader, {
          ...changing,
          key: CATALOGS,
          what: 'the list of planes',
          load: () => loadVersions(reader),
        }),
      head: () => this.cached(reader, { ...changing, key: HEAD_KEY, what: HEAD_KEY, load: () => loadHead(reader) }),
      part: (object) => {
        const { key } = object;
        return this.cached(reader, {
          key,
          what: key,
          reads: 1,
          lifeMs: Infinity,
          load: () => loadPart(reader, object),
        });
      },
      open: (entry) => this.open(reader, entry),
    };
    return {
      planes: async () => [...(await source.versions()).keys()],
      index: () => openIndex(source),
      spent: () => Math.max(reader.usage.reads / limits.requestReads, reader.usage.bytes / limits.requestBytes),
      catalog: async (plane) => {
        if (planeNameFault(plane)) return undefined;
        const key = catalogKey(plane);
        return this.cached(reader, { ...changing, key, what: key, load: () => loadCatalog(reader, plane) });
      },
      open: source.open,
    };
  }

  private async open(reader: Reader, entry: SnapshotEntry): Promise<Opened> {
    const { key, sha256, size } = entry;
    const load = (): Promise<Loaded<Uint8Array>> => loadPatch(reader, entry);
    const [own, base, held] = await Promise.all([
      this.guided(reader, entry),
      entry.base && this.guided(reader, entry.base),
      entry.base &&
        size <= SMALL_PATCH_BYTES &&
        this.cached(reader, { key, what: key, reads: 1, lifeMs: Infinity, load }),
    ]);
    const { guide } = own;
    const blocks = held ? heldBlocks(held) : own.blocks;
    // Another plane's job may publish the same bytes with a guide of its own, and what is cached for one must not serve the other.
    const id = `${sha256}-${entry.guideSha256}`;
    const snapshot = base
      ? patchedSnapshot(id, { guide, blocks }, base, this.shared.cache)
      : wholeSnapshot(id, guide, blocks);
    return { meta: guide.meta, sql: rangedSql(this.engine, snapshot, this.pins) };
  }

  private async guided(reader: Reader, entry: SnapshotEntry): Promise<Guided> {
    const what = guideKey(entry);
    const load = (): Promise<Loaded<Guide>> => loadGuide(reader, entry);
    const guide = await this.cached(reader, { key: what, what, reads: 2, lifeMs: Infinity, load });
    return { guide, blocks: new BucketBlocks(this.shared, reader, entry, guide) };
  }

  private cached<T>(reader: Reader, { key, what, reads, lifeMs, load }: Load<T>): Promise<T> {
    const { cache, limits } = this.shared;
    const loadAndKeep = async (): Promise<T> => {
      const until = Date.now() + lifeMs;
      const { value, bytes, growth = 0 } = await load();
      reader.usage.bytes += bytes;
      cache.set(key, { value, until }, bytes + growth + ENTRY_BYTES);
      return value;
    };
    return retrying(what, async () => {
      const kept = cache.get(key) as { value: T; until: number } | undefined;
      if (kept && Date.now() < kept.until) return kept.value;
      const read = this.loading.find(key);
      if (!read) charge(reader, limits, reads, 0);
      return (await this.loading.wait(read ?? this.loading.start([key], loadAndKeep()))) as T;
    });
  }
}
