/**
 * The runs that no other run brings in, in their given order. `used` holds all that a run brings in at any depth, so
 * the larger of two is the outer one; of those that bring each other in, the first stays.
 */
export function outermost<T extends { source: string; used: ReadonlySet<string> }>(runs: readonly T[]): T[] {
  const size = ({ source, used }: T): number => used.size - Number(used.has(source));
  const brought = new Set<string>();
  const kept = new Set<T>();
  for (const run of runs.toSorted((a, b) => size(b) - size(a))) {
    if (brought.has(run.source)) continue;
    kept.add(run);
    for (const path of run.used) brought.add(path);
  }
  return runs.filter((run) => kept.has(run));
}
