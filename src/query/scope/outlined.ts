// What answers say of the languages that have declarations and no call edges, where an empty list proves nothing.
import { present } from '../../common/collections.ts';
import { codeMeta } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';

type Path = string | null | undefined;

/** Says which of these files' languages have no call edges, if any: `swift has no call edges`. */
export function noCallEdges(snapshot: Snapshot, paths: readonly Path[]): string | undefined {
  const { outlined = [] } = codeMeta(snapshot).counts;
  const found = outlined.filter(({ extension }) => paths.some((path) => path?.toLowerCase().endsWith(extension)));
  const names = [...new Set(found.map(({ language }) => language))];
  return names.length ? `${names.join(' and ')} ${names.length > 1 ? 'have' : 'has'} no call edges` : undefined;
}

/** The note for an answer about symbols of these files. */
export function outlineNotes(snapshot: Snapshot, paths: readonly Path[]): string[] {
  const lack = noCallEdges(snapshot, paths);
  return present(lack && `Only declarations are read: ${lack}, so uses are found by their text alone.`);
}
