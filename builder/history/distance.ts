import { CUT } from '../../src/format/git/schema.ts';

type Parents = readonly (readonly number[])[];
/** Sorted, disjoint pairs of a start and an end. */
type Ranges = number[];

/** Each commit after its parents, depth first, starting with all that `tip` contains. */
function postOrder(parents: Parents, tip: number): number[] {
  const order: number[] = [];
  const visited = new Int32Array(parents.length).fill(-1);
  for (const start of [tip, ...parents.keys()]) {
    if (visited[start] !== -1) continue;
    visited[start] = 0;
    for (let stack = [start], id = stack.at(-1); id !== undefined; id = stack.at(-1)) {
      const nth = visited[id] ?? 0;
      const parent = parents[id]?.[nth];
      visited[id] = nth + 1;
      if (parent === undefined) order.push(stack.pop() as number);
      else if (parent !== CUT && visited[parent] === -1) {
        visited[parent] = 0;
        stack.push(parent);
      }
    }
  }
  return order;
}

function union(a: Ranges, b: Ranges): Ranges {
  const merged: Ranges = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const fromA = (a[i] ?? Infinity) <= (b[j] ?? Infinity);
    const start = (fromA ? a[i++] : b[j++]) as number;
    const end = (fromA ? a[i++] : b[j++]) as number;
    const last = merged[merged.length - 1] ?? -1;
    if (start > last) merged.push(start, end);
    else if (end > last) merged[merged.length - 1] = end;
  }
  return merged;
}

function countBelow(ranges: Ranges, limit: number): number {
  let count = 0;
  for (let i = 0; i < ranges.length; i += 2) {
    count += Math.max(0, Math.min(ranges[i + 1] as number, limit) - (ranges[i] as number));
  }
  return count;
}

export interface Distance {
  /** How many commits both it and the tip contain. */
  shared: number;
  ahead: number;
  /** How many commits it contains: its ancestors and itself. */
  contains: number;
}

/** Every commit's distance from `tip`. In post-order a commit's ancestors are a few ranges, and the tip's are one. */
export function distancesFrom(commits: readonly { parents: number[] }[], tip: number): Distance[] {
  const parents = commits.map((commit) => commit.parents);
  const order = postOrder(parents, tip);
  const inTip = order.indexOf(tip) + 1;
  const waiting = new Int32Array(parents.length);
  for (const parent of parents.flat()) if (parent !== CUT) waiting[parent] = (waiting[parent] ?? 0) + 1;
  const ancestors = new Map<number, Ranges>();
  const distances = new Array<Distance>(parents.length);
  for (const [rank, id] of order.entries()) {
    let ranges = [rank, rank + 1];
    for (const parent of parents[id] ?? []) {
      if (parent === CUT) continue;
      ranges = union(ancestors.get(parent) ?? [], ranges);
      waiting[parent] = (waiting[parent] ?? 0) - 1;
      if (!waiting[parent]) ancestors.delete(parent);
    }
    if (waiting[id]) ancestors.set(id, ranges);
    const contains = countBelow(ranges, Infinity);
    const shared = countBelow(ranges, inTip);
    distances[id] = { shared, ahead: contains - shared, contains };
  }
  return distances;
}
