import { NO_COMMIT } from '../../answer/answer.ts';
import { firstFew } from '../../common/counted.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Catalog, Store } from '../../format/store.ts';

const PLANES_NAMED = 40;

/** In place of a plane's name, it asks every plane that the token may read. */
export const EVERYWHERE = '*';

/** Whether this stands for no snapshot, since the question was put to every plane. */
export const isEverywhere = ({ commit }: Pick<Snapshot, 'commit'>): boolean => commit === NO_COMMIT;

const NO_PLANES = 'There are no planes yet. Run `edgeplane digest` in a repository.';

/** The plane to ask when none was named: the only one, or else `preferred`. */
export function defaultPlane(planes: readonly string[], preferred?: () => string, any = false): string {
  if (planes.length === 0) throw new EdgeplaneError('not-found', NO_PLANES);
  const chosen = planes.length === 1 ? planes[0] : preferred?.();
  if (chosen !== undefined && planes.includes(chosen)) return chosen;
  if (any) return planes[0] as string;
  const known = firstFew(planes, PLANES_NAMED);
  throw new EdgeplaneError('usage', `plane is required, since there are several: one of ${known}`);
}

/**
 * A snapshot holds a repository's code, history and manifests, so `<name>_git` and `<name>_ops` lead to the catalog of
 * `<name>`.
 */
export async function catalogOf(store: Store, plane?: string): Promise<Catalog> {
  const name = plane ?? defaultPlane(await store.planes());
  const catalog = await store.catalog(name.replace(/_(git|ops)$/, ''));
  if (catalog) return catalog;
  const planes = await store.planes();
  const known = planes.length ? `The planes: ${firstFew(planes, PLANES_NAMED)}.` : NO_PLANES;
  throw new EdgeplaneError('not-found', `There is no plane ${JSON.stringify(name)}. ${known}`);
}
