// Counts the commits that a running service lacks and that change what it is built from.
import type { Service } from '../../format/services.ts';
import type { History } from '../../snapshot/git/history.ts';
import { commitsChanging } from '../../snapshot/git/trees.ts';
import { compare, type Lineage } from '../history/lineage.ts';

/** A service, and the commit that it runs, which is `behind` the default branch by so many commits. */
export interface Running {
  service: Service;
  lineage: Lineage;
  behind: number | null;
}

export const inputsOf = ({ folder, sources }: Service): string[] => [folder, ...sources];

const isWholeRepository = (service: Service): boolean => inputsOf(service).includes('');

/** Tells which of some commits change a service, for any of `services`. It gives nothing where the history cannot tell. */
export async function changeFilter(
  history: History,
  services: readonly Service[],
): Promise<(service: Service, ids: readonly number[]) => readonly number[] | undefined> {
  const isRecorded = history.meta.lacks === undefined || history.meta.lacks === 'blobs';
  const paths = new Set(services.filter((service) => !isWholeRepository(service)).flatMap(inputsOf));
  const changing = await commitsChanging(history, isRecorded ? [...paths] : []);
  return (service, ids) => {
    if (isWholeRepository(service)) return ids;
    const changes = inputsOf(service).map((path) => changing.get(path));
    return changes.includes(undefined) ? undefined : ids.filter((id) => changes.some((commits) => commits?.has(id)));
  };
}

/** For each running service, how many of the commits that it is behind change it. Null where the history cannot tell. */
export async function countUnshipped(trunk: History, all: readonly Running[]): Promise<(number | null)[]> {
  const open = all.flatMap(({ service, behind }) => (behind ? service : []));
  const changing = await changeFilter(trunk, open);
  const counts: (number | null)[] = [];
  for (const { service, lineage, behind } of all) {
    if (!behind || isWholeRepository(service)) counts.push(behind);
    else {
      const { missing } = await compare(trunk, lineage, trunk.meta.defaultTip);
      counts.push(changing(service, missing)?.length ?? null);
    }
  }
  return counts;
}
