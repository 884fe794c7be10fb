// Who owns the files that a change touches.
import { oneLine } from '../../answer/rows.ts';
import { present, remembered } from '../../common/collections.ts';
import { counted, firstFew } from '../../common/counted.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { CODEOWNERS_PATHS, type Ownership, ownersText, readOwners } from '../../query/owners/owners.ts';
import type { Asked } from '../../query/scope/verb.ts';

/** The files that one set of owners has. With no `owners`, they are the files that nobody owns. */
export type OwnedFiles = Omit<Ownership, 'file' | 'line'> & { files: string[] };

export interface ChangeOwners {
  groups: OwnedFiles[];
  notes: string[];
}

const FILES_NAMED = 5;
const NOBODY = { owners: [], section: null, optional: false };

export const ownedFilesRow = (group: OwnedFiles): string =>
  `${group.owners.length ? ownersText([group]) : 'no owner'}  ${counted(group.files.length, 'file')}: ${oneLine(firstFew(group.files, FILES_NAMED))}`;

/** Both hosts go by the rules of a pull request's base, so that a change cannot choose its own reviewers. */
export async function ownersOfChange(asked: Asked, paths: readonly string[], base?: Snapshot): Promise<ChangeOwners> {
  const owners = await readOwners({ ...asked, snapshot: base ?? asked.snapshot });
  const groups = new Map<string, OwnedFiles>();
  for (const path of owners.file ? paths : []) {
    const found = owners.of(path);
    for (const { owners, section, optional } of found.length ? found : [NOBODY]) {
      const key = JSON.stringify([section, [...owners].sort()]);
      remembered(groups, key, (): OwnedFiles => ({ owners, section, optional, files: [] })).files.push(path);
    }
  }
  const weight = ({ owners, files }: OwnedFiles): number => (owners.length ? files.length : 0);
  const edited = paths.find((path) => CODEOWNERS_PATHS.includes(path));
  return {
    groups: [...groups.values()].sort((a, b) => weight(b) - weight(a)),
    notes: [
      ...owners.notes,
      ...present(
        edited && `${edited} is itself changed. The owners named are those ${base ? 'before' : 'after'} the change.`,
      ),
    ],
  };
}
