// Gives each repository of an organisation one plane, which no other repository gets and which a rename does not change.
//
// A plane is named after its repository. If another repository has that name, it is named after the whole path
// (`acme-api`), and failing that after the id too. A name is taken by writing an empty catalog that records its owner,
// on condition that there is none, so of two racing repositories only one gets it. `repositories/` then remembers
// the name by the repository's id, which is how a renamed repository finds its plane.
import { EdgeplaneError } from '../../common/errors.ts';
import { sha256Hex } from '../../common/sha256.ts';
import { emptyCatalog, encodeCatalog, readCatalog } from '../catalog.ts';
import { catalogKey, planeNameFault, snapshotsOf } from '../layout.ts';
import type { CatalogObjects } from '../objects.ts';
import type { Catalog, Owner } from '../store.ts';

export interface Applicant {
  /** Its id, if its host gave one, and its present address. */
  owner: Owner;
  /** Such as `acme/api`. */
  path: string;
  /** A plane that it may own already, under a name that someone chose. */
  known?: string;
  /** Whether a plane is its own, where ids and addresses do not tell. */
  decide(catalog: Catalog): Promise<boolean>;
}

export const addressesOf = (owner: Owner | undefined): string[] => (owner ? [...owner.remotes, ...owner.folders] : []);

/** Whether a plane is this repository's by its id, or failing that by its address. Undefined if neither tells. */
export function isOwnedBy({ owner: recorded }: Catalog, owner: Owner): boolean | undefined {
  if (recorded?.id && owner.id) return recorded.id === owner.id;
  return addressesOf(owner).some((address) => addressesOf(recorded).includes(address)) || undefined;
}

/** An address can pass to another repository, so only an id is remembered. */
const recordKey = async (id: string): Promise<string> => `repositories/${await sha256Hex(id)}`;

/** Takes a name that has no catalog. Whoever took it, the result is the catalog that it has now. */
async function take(objects: CatalogObjects, plane: string, owner: Owner): Promise<Catalog | undefined> {
  const isLost = (await objects.list(snapshotsOf(plane))).length > 0;
  if (!isLost) await objects.putIf(catalogKey(plane), encodeCatalog({ ...emptyCatalog(plane), owner }), undefined);
  return readCatalog(objects, plane);
}

async function choose(objects: CatalogObjects, applicant: Applicant, remembered?: string): Promise<string> {
  const { owner, path, known } = applicant;
  const owns = async (catalog: Catalog): Promise<boolean> => isOwnedBy(catalog, owner) ?? applicant.decide(catalog);
  const lost = (plane: string): EdgeplaneError =>
    new EdgeplaneError(
      'damaged',
      `The plane ${plane} has snapshots and no catalog, so its owner is not known. Run \`edgeplane verify --repair\` with the bucket's key.`,
    );
  for (const plane of [known ?? [], remembered ?? []].flat()) {
    const catalog = await readCatalog(objects, plane);
    if (catalog && (await owns(catalog))) return plane;
    if (!catalog && plane === remembered && (await objects.list(snapshotsOf(plane))).length) throw lost(plane);
  }
  const name = path.slice(path.lastIndexOf('/') + 1);
  const number = owner.id?.split('#').at(-1) ?? (await sha256Hex(addressesOf(owner).join())).slice(0, 8);
  for (const plane of new Set([name, path.replaceAll('/', '-'), `${name}-${number}`])) {
    if (planeNameFault(plane)) continue;
    const catalog = (await readCatalog(objects, plane)) ?? (await take(objects, plane, owner));
    if (!catalog) throw lost(plane);
    if (await owns(catalog)) return plane;
  }
  throw new EdgeplaneError(
    'failure',
    `Each name that ${path} could have is another repository's, or cannot name a plane.`,
  );
}

/** The repository's plane, which is made if it has none. */
export async function claimPlane(objects: CatalogObjects, applicant: Applicant): Promise<string> {
  const key = applicant.owner.id && (await recordKey(applicant.owner.id));
  const record = key ? await objects.get(key) : undefined;
  const remembered = record && new TextDecoder().decode(record.bytes);
  const plane = await choose(objects, applicant, remembered);
  if (key && plane !== remembered) await objects.putIf(key, new TextEncoder().encode(plane), record?.etag);
  return plane;
}
