// Selects containers by workload or by image, as a user writes them.
import { repositoryOf, splitImage } from '../../format/ops/image.ts';
import type { DeployedRow } from './rows.ts';

export const workloadPathOf = ({ environment, workload }: DeployedRow): string => `${environment}/${workload}`;

/** What may tell apart the containers of one name, from the plainest to one that always differs where they do. */
function marksOf({ origin, namespace, file, kind, plane, commit, image }: DeployedRow): (string | null)[] {
  return [origin, namespace, file, kind, plane, commit ?? image];
}

/** The containers of `workload` or `environment/workload`. `/container` may follow either, and then `@` and a mark. */
export function ofWorkload(rows: readonly DeployedRow[], target: string): DeployedRow[] {
  const [, name, mark] = /^([^@]*)(?:@(.+))?$/s.exec(target) ?? [];
  const marked = mark ? rows.filter((row) => marksOf(row).includes(mark)) : rows;
  const whole = marked.filter((row) => row.workload === name || workloadPathOf(row) === name);
  if (whole.length) return whole;
  return marked.filter((row) =>
    [row.workload, workloadPathOf(row)].some((start) => `${start}/${row.container}` === name),
  );
}

/** A target that chooses this row, and none among `rows` that runs something else. */
export function targetOf(row: DeployedRow, rows: readonly DeployedRow[]): string {
  const runs = ({ commit, image }: DeployedRow): string => commit ?? image;
  const rivals = rows.filter((other) => workloadPathOf(other) === workloadPathOf(row) && runs(other) !== runs(row));
  if (rivals.length === 0) return workloadPathOf(row);
  const namesakes = rivals.filter(({ container }) => container === row.container);
  const mark = marksOf(row).find((one) => one && !namesakes.some((other) => marksOf(other).includes(one)));
  return `${workloadPathOf(row)}/${row.container}${namesakes.length > 0 && mark ? `@${mark}` : ''}`;
}

/** The containers that run an image, named in full or by the end of its path, with or without its tag. */
export function ofImage(rows: readonly DeployedRow[], target: string): DeployedRow[] {
  const [wanted, repository] = [splitImage(target), repositoryOf(target)];
  return rows.filter(({ image }) => {
    const { tag, digest } = splitImage(image);
    const named = repository !== '' && `/${repositoryOf(image)}`.endsWith(`/${repository}`);
    return named && (wanted.tag ?? tag) === tag && (wanted.digest ?? digest) === digest;
  });
}
