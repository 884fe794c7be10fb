// Adds their owners to the services of the asked plane.
import { oneLine } from '../../answer/rows.ts';
import { groupBy, present } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { type Owners, type Ownership, ownersText } from '../../query/owners/owners.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { pathsUnder } from '../../snapshot/code/files.ts';
import type { ServiceRow } from './map.ts';

/** Files in a service's folder that have other owners than the folder. `example` is the first of them. */
type Part = { owners: Ownership[]; files: number; example: string };

export interface OwnedRows {
  /** `owners` is null where no CODEOWNERS was read. */
  rows: (ServiceRow & { owners: Ownership[] | null; ownedParts?: Part[] })[];
  /** For each row, the end of its line, and the lines below it. */
  suffixes: string[];
  details: string[][];
  notes: string[];
}

const MAX_FILES = 5_000;
const PARTS_NAMED = 10;

function partsOf(codeowners: Owners, folder: string, paths: readonly string[]): Part[] {
  const whole = ownersText(codeowners.ofFolder(folder));
  const groups = groupBy(paths, (path) => ownersText(codeowners.of(path)));
  groups.delete(whole);
  return [...groups.values()]
    .map((all) => ({ owners: codeowners.of(all[0] as string), files: all.length, example: all[0] as string }))
    .sort((a, b) => b.files - a.files);
}

const partLines = (parts: readonly Part[] = []): string[] => [
  ...parts
    .slice(0, PARTS_NAMED)
    .map(
      ({ owners, files, example }) =>
        `owners of ${counted(files, 'file')} in it, such as ${oneLine(example)}: ${ownersText(owners)}`,
    ),
  ...present(
    parts.length > PARTS_NAMED &&
      `… and ${counted(parts.length - PARTS_NAMED, 'more set')} of owners, which the JSON answer lists`,
  ),
];

/** With `inDetail`, each service's files are gone through for those that have other owners. */
export async function withOwners(
  { snapshot }: Asked,
  codeowners: Owners,
  services: readonly ServiceRow[],
  inDetail: boolean,
): Promise<OwnedRows> {
  let isCut = false;
  const rows: OwnedRows['rows'] = await Promise.all(
    services.map(async (row) => {
      if (row.plane !== snapshot.plane || !codeowners.file) return { ...row, owners: null };
      const paths = inDetail ? await pathsUnder(snapshot, row.folder, MAX_FILES) : undefined;
      isCut ||= paths?.length === MAX_FILES;
      return {
        ...row,
        owners: codeowners.ofFolder(row.folder),
        ownedParts: paths && partsOf(codeowners, row.folder, paths),
      };
    }),
  );
  return {
    rows,
    suffixes: rows.map(({ owners }) => (owners?.length ? `  owners ${ownersText(owners)}` : '')),
    details: rows.map(({ ownedParts }) => partLines(ownedParts)),
    notes: [
      ...codeowners.notes,
      ...present(
        isCut && `Owners were sought among the first ${MAX_FILES} files of the service.`,
        codeowners.file &&
          rows.some(({ owners }) => !owners) &&
          'Owners are named for this plane only: ask another plane for its own.',
      ),
    ],
  };
}
