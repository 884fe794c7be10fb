// Reads, checks and writes a catalog: the JSON object that lists a plane's refs and snapshots.
import { compareText } from '../common/collections.ts';
import { EdgeplaneError } from '../common/errors.ts';
import { CATALOGS, catalogKey, planeNameFault, planeOfKey, snapshotsOf } from './layout.ts';
import type { Objects } from './objects.ts';
import type { Catalog, SnapshotEntry, StoredSnapshot } from './store.ts';

const CATALOG_VERSION = 1;

/** The lists of a catalog, and the fields that each of their items must have. */
const LISTS = {
  refs: { name: 'string', kind: 'string', snapshot: 'string' },
  snapshots: { key: 'string', commit: 'string', size: 'number', sha256: 'string', guideSha256: 'string' },
  tags: { name: 'string', commit: 'string' },
  attachments: { name: 'string' },
  listings: { environment: 'string', snapshot: 'string' },
} as const;

export function emptyCatalog(plane: string): Catalog {
  const lists = { refs: [], snapshots: [], tags: [], attachments: [], listings: [] };
  return { version: CATALOG_VERSION, plane, defaultRef: '', ...lists };
}

/** The objects that a snapshot is read from, in the order in which they are stored: its base, if any, then its own. */
export const partsOf = (entry: SnapshotEntry): StoredSnapshot[] => (entry.base ? [entry.base, entry] : [entry]);

function isListOf(list: unknown, fields: Record<string, string>): boolean {
  const wanted = Object.entries(fields);
  return Array.isArray(list) && list.every((item) => wanted.every(([field, type]) => typeof item?.[field] === type));
}

function faultOf(catalog: Catalog, plane: string): string | undefined {
  if (catalog?.version !== CATALOG_VERSION || typeof catalog.defaultRef !== 'string') return 'it is not a catalog';
  if (catalog.plane !== plane) return 'it belongs to another plane';
  for (const [name, fields] of Object.entries(LISTS)) {
    if (!isListOf(catalog[name as keyof typeof LISTS], fields)) return `its ${name} are malformed`;
  }
  const parts = catalog.snapshots.flatMap(partsOf);
  if (!isListOf(parts, LISTS.snapshots)) return 'the bases of its snapshots are malformed';
  if (!isListOf(catalog.retired ?? [], { key: 'string', at: 'string' })) return 'its retired keys are malformed';
  const { remotes, folders } = catalog.owner ?? { remotes: [], folders: [] };
  if (!Array.isArray(remotes) || !Array.isArray(folders)) return 'its owner is malformed';
  const folder = snapshotsOf(plane);
  const inside = (key: string): boolean => key.startsWith(folder) && /^[\w~.-]+\.db$/.test(key.slice(folder.length));
  return parts.every(({ key }) => inside(key)) ? undefined : `it names a snapshot outside ${folder}`;
}

export const encodeCatalog = (catalog: Catalog): Uint8Array => new TextEncoder().encode(`${JSON.stringify(catalog)}\n`);

/** Whether these bytes are a catalog that a later Edgeplane wrote, which this one must neither read nor replace. */
export function isNewerCatalog(bytes: Uint8Array): boolean {
  try {
    return JSON.parse(new TextDecoder().decode(bytes)).version > CATALOG_VERSION;
  } catch {
    return false;
  }
}

export function parseCatalog(bytes: Uint8Array, plane: string): Catalog {
  const damaged = (fault: string): EdgeplaneError =>
    new EdgeplaneError(
      'damaged',
      `The catalog ${catalogKey(plane)} is corrupt: ${fault}. \`edgeplane verify --repair\` rebuilds it from what the store holds.`,
    );
  let catalog: Catalog;
  try {
    catalog = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw damaged('it is not JSON');
  }
  if (catalog?.version > CATALOG_VERSION) {
    const newer = `has version ${catalog.version}, newer than this Edgeplane reads (${CATALOG_VERSION})`;
    throw new EdgeplaneError('damaged', `The catalog ${catalogKey(plane)} ${newer}. Upgrade Edgeplane.`);
  }
  const fault = faultOf(catalog, plane);
  if (fault) throw damaged(fault);
  return catalog;
}

export async function readCatalog(objects: Objects, plane: string): Promise<Catalog | undefined> {
  if (planeNameFault(plane)) return undefined;
  const object = await objects.get(catalogKey(plane));
  return object && parseCatalog(object.bytes, plane);
}

export async function listPlanes(objects: Objects): Promise<string[]> {
  return (await objects.list(CATALOGS)).flatMap(({ key }) => planeOfKey(key) ?? []).sort();
}

/** Each plane, in order, with a text that changes whenever its catalog does. */
export async function catalogVersions(objects: Objects): Promise<Map<string, string>> {
  const listed = (await objects.list(CATALOGS, true)).flatMap(({ key, version = '' }): [string, string][] => {
    const plane = planeOfKey(key);
    return plane === undefined ? [] : [[plane, version]];
  });
  return new Map(listed.sort(([a], [b]) => compareText(a, b)));
}
