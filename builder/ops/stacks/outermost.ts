/**
 * The renderings that no other rendering brings in, in their given order. `used` holds all that one brings in at any
 * depth, so the larger of two is the outer one; of those that bring each other in, the first stays.
 */
export function outermost<T extends { source: string; used: ReadonlySet<string> }>(renderings: readonly T[]): T[] {
  const size = ({ source, used }: T): number => used.size - Number(used.has(source));
  const brought = new Set<string>();
  const kept = new Set<T>();
  for (const rendering of renderings.toSorted((a, b) => size(b) - size(a))) {
    if (brought.has(rendering.source)) continue;
    kept.add(rendering);
    for (const path of rendering.used) brought.add(path);
  }
  return renderings.filter((rendering) => kept.has(rendering));
}
