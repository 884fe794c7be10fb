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

const inputsOf = ({ folder, sources }: Service): string[] => [folder, ...sources];

const isWholeRepository = (service: Service): boolean => inputsOf(service).includes('');

/** For each running service, how many of the commits that it is behind change it. Null where the history cannot tell. */
export async function countUnshipped(trunk: History, all: readonly Running[]): Promise<(number | null)[]> {
  const open = all.filter(({ service, behind }) => behind && !isWholeRepository(service));
  const isRecorded = trunk.meta.lacks === undefined || trunk.meta.lacks === 'blobs';
  const paths = [...new Set(open.flatMap(({ service }) => inputsOf(service)))];
  const changing = await commitsChanging(trunk, isRecorded ? paths : []);
  const counts: (number | null)[] = [];
  for (const { service, lineage, behind } of all) {
    const changes = inputsOf(service).map((path) => changing.get(path));
    if (!behind || isWholeRepository(service)) counts.push(behind);
    else if (changes.includes(undefined)) counts.push(null);
    else {
      const { missing } = await compare(trunk, lineage, trunk.meta.defaultTip);
      counts.push(missing.filter((id) => changes.some((commits) => commits?.has(id))).length);
    }
  }
  return counts;
}
