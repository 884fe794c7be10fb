import { repositoryOf, splitImage } from '../snapshot/ops/image.ts';
import type { DeployedRow } from './rows.ts';

export const placeOf = ({ environment, workload }: DeployedRow): string => `${environment}/${workload}`;

/** The containers of `workload`, `environment/workload`, or either with `/container` after it. */
export function ofWorkload(rows: readonly DeployedRow[], target: string): DeployedRow[] {
  const whole = rows.filter((row) => row.workload === target || placeOf(row) === target);
  if (whole.length) return whole;
  return rows.filter((row) => [row.workload, placeOf(row)].some((name) => `${name}/${row.container}` === target));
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
