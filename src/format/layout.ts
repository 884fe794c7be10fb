// Where a store keeps each object, and which names a plane may have.
import { EdgeplaneError } from '../common/errors.ts';

export const CATALOGS = 'catalogs/';
export const BACKUPS = 'backups/';
export const SNAPSHOTS = 'snapshots/';

/** File systems allow 255 bytes in a name, and a catalog's adds `.json.lock`. */
const MAX_ESCAPED_NAME_LENGTH = 240;

/** Capitals are escaped too, since some file systems ignore case. `%` would need escaping again in a URL. */
function escapeName(name: string): string {
  const escaped = (byte: number): string => `~${byte.toString(16).padStart(2, '0')}`;
  return name.replace(/^\.|\.$|[^a-z0-9._-]/gu, (char) => Array.from(new TextEncoder().encode(char), escaped).join(''));
}

/** Why a name cannot be a plane's, if it cannot. */
export function planeNameFault(name: string): string | undefined {
  if (name.trim() === '') return 'it is empty';
  if (name.trim() !== name) return 'it begins or ends with a space';
  if (name === '.' || name === '..') return 'a URL cannot hold it';
  if (/[\p{Cc}\p{Surrogate}]/u.test(name)) return 'it holds a control character';
  if (/_(git|ops)$/.test(name)) return 'names that end in _git or _ops belong to the history and operations planes';
  if (escapeName(name).length > MAX_ESCAPED_NAME_LENGTH) return 'it is too long';
  return undefined;
}

export function checkPlaneName(name: string): void {
  const fault = planeNameFault(name);
  if (!fault) return;
  throw new EdgeplaneError('usage', `${JSON.stringify(name)} cannot name a plane: ${fault}. Choose one with --plane.`);
}

export const catalogKey = (plane: string): string => `${CATALOGS}${escapeName(plane)}.json`;

export const backupKey = (plane: string): string => `${BACKUPS}${escapeName(plane)}.json`;

/** The plane whose catalog lies at `key`, if one does. */
export function planeOfKey(key: string): string | undefined {
  try {
    const plane = decodeURIComponent(key.slice(CATALOGS.length, -'.json'.length).replaceAll('~', '%'));
    return catalogKey(plane) === key && !planeNameFault(plane) ? plane : undefined;
  } catch {
    return undefined;
  }
}

export const snapshotsOf = (plane: string): string => `${SNAPSHOTS}${escapeName(plane)}/`;

/** A patch's key ends in `.db` too: a reader of format 1 would take a catalog with any other ending for corrupt. */
export const snapshotKey = (plane: string, commit: string, sha256: string, isPatch = false): string =>
  `${snapshotsOf(plane)}${escapeName(commit)}-${sha256.slice(0, 16)}${isPatch ? '.patch' : ''}.db`;

/** Named by its own hash too, so that a later writer's different guide to the same snapshot replaces nothing. */
export const guideKey = (entry: { key: string; guideSha256: string }): string =>
  `${entry.key.replace(/\.db$/, '')}-${entry.guideSha256.slice(0, 8)}.guide`;
