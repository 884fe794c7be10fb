// Finds the lines that differ between two texts. Many edits are equally short, since `}` and empty lines recur, and each
// blames another commit. So this makes the choices that git's default diff makes, where the `diff` package makes others:
// the same lines are set aside first, and Myers' search from both ends breaks its ties in the same way.

/** Lines as numbers, which are equal where the lines are. */
export type LineIds = Int32Array;

/** The search gives up on the shortest edit after this many steps from each end. */
const MAX_COST = 256;
const NEIGHBOURHOOD = 100;
const [UNMATCHED, RARE, COMMON] = [0, 1, 2];

/** How often a line must occur in the other text to be common: about the root of its own text's length. */
const commonFrom = (lines: number): number => Math.min(1_024, 2 ** Math.ceil((32 - Math.clz32(lines)) / 2));

/** Whether a common line lies amid new lines, where a match for it would be an accident. */
function isAdrift(kinds: Uint8Array, at: number): boolean {
  let [unmatched, common] = [0, 2];
  for (const step of [-1, 1]) {
    const before = unmatched;
    for (let i = at + step; Math.abs(i - at) <= NEIGHBOURHOOD && (kinds[i] ?? RARE) !== RARE; i += step) {
      if (kinds[i] === UNMATCHED) unmatched++;
      else common++;
    }
    if (unmatched === before) return false;
  }
  return unmatched > 3 * common;
}

/** The indexes from `start` to `end` of the lines that are worth seeking in the other text. */
function candidatesOf(own: LineIds, other: LineIds, start: number, end: number, distinct: number): number[] {
  const counts = new Int32Array(distinct);
  for (const id of other) counts[id] = (counts[id] as number) + 1;
  const many = commonFrom(own.length);
  const kinds = new Uint8Array(end - start);
  for (let i = start; i < end; i++) {
    const count = counts[own[i] as number] as number;
    kinds[i - start] = count === 0 ? UNMATCHED : count < many ? RARE : COMMON;
  }
  const candidates: number[] = [];
  for (let i = 0; i < kinds.length; i++) {
    if (kinds[i] === RARE || (kinds[i] === COMMON && !isAdrift(kinds, i))) candidates.push(start + i);
  }
  return candidates;
}

/** How many lines two texts share at their start, and then at their end. */
function sharedEnds(a: LineIds, b: LineIds): [head: number, tail: number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

/** How far one of the two searches has come on each diagonal `x - y`, counted in lines of the first text. */
class Front {
  private readonly reach = new Int32Array(2 * MAX_COST + 5);
  low: number;
  high: number;

  constructor(
    private readonly middle: number,
    start: number,
    /** What a diagonal that has not been reached reads as. */
    private readonly nowhere: number,
  ) {
    [this.low, this.high] = [middle, middle];
    this.set(middle, start);
  }

  get(diagonal: number): number {
    return this.reach[diagonal - this.middle + MAX_COST + 2] as number;
  }

  set(diagonal: number, x: number): void {
    this.reach[diagonal - this.middle + MAX_COST + 2] = x;
  }

  has(diagonal: number): boolean {
    return diagonal >= this.low && diagonal <= this.high;
  }

  /** Moves on to the diagonals that one more edit reaches. */
  widen(least: number, most: number): void {
    if (this.low > least) this.set(--this.low - 1, this.nowhere);
    else this.low++;
    if (this.high < most) this.set(++this.high + 1, this.nowhere);
    else this.high--;
  }
}

type Point = [x: number, y: number];

/** Of the points that two searches reached without meeting, the one that is furthest from where its search began. */
function furthest(forward: Front, backward: Front, width: number, height: number): Point {
  let best: Point = [0, 0];
  let most = -1;
  for (const front of [backward, forward]) {
    for (let d = front.high; d >= front.low; d -= 2) {
      const x = front === forward ? Math.min(front.get(d), width, height + d) : Math.max(front.get(d), 0, d);
      const covered = front === forward ? 2 * x - d : width + height - (2 * x - d);
      if (covered > most) [best, most] = [[x, x - d], covered];
    }
  }
  return best;
}

/** A point that the shortest edit passes through, between two texts that differ at both ends. */
function midpoint(a: LineIds, b: LineIds): Point {
  const [width, height] = [a.length, b.length];
  const forward = new Front(0, 0, -1);
  const backward = new Front(width - height, width, 2 ** 30);
  const meetsForward = (width - height) % 2 !== 0;
  for (let cost = 0; cost < MAX_COST; cost++) {
    forward.widen(-height, width);
    for (let d = forward.high; d >= forward.low; d -= 2) {
      let x = Math.max(forward.get(d - 1) + 1, forward.get(d + 1));
      while (x < width && x - d < height && a[x] === b[x - d]) x++;
      forward.set(d, x);
      if (meetsForward && backward.has(d) && backward.get(d) <= x) return [x, x - d];
    }
    backward.widen(-height, width);
    for (let d = backward.high; d >= backward.low; d -= 2) {
      let x = Math.min(backward.get(d - 1), backward.get(d + 1) - 1);
      while (x > 0 && x > d && a[x - 1] === b[x - d - 1]) x--;
      backward.set(d, x);
      if (!meetsForward && forward.has(d) && x <= forward.get(d)) return [x, x - d];
    }
  }
  return furthest(forward, backward, width, height);
}

/** Marks with 1 the lines of each text that the other lacks. No id is `distinct` or more. */
export function changedLines(before: LineIds, after: LineIds, distinct: number): [Uint8Array, Uint8Array] {
  const [head, tail] = sharedEnds(before, after);
  const sideOf = (own: LineIds, other: LineIds): { at: number[]; ids: LineIds; changed: Uint8Array } => {
    const at = candidatesOf(own, other, head, own.length - tail, distinct);
    const [ids, changed] = [new Int32Array(at.length), new Uint8Array(own.length).fill(1, head, own.length - tail)];
    for (let i = 0; i < at.length; i++) ids[i] = own[at[i] as number] as number;
    return { at, ids, changed };
  };
  const [a, b] = [sideOf(before, after), sideOf(after, before)];
  const match = (x: number, y: number, count: number): void => {
    for (let i = 0; i < count; i++) {
      a.changed[a.at[x + i] as number] = 0;
      b.changed[b.at[y + i] as number] = 0;
    }
  };
  const boxes: [from: Point, to: Point][] = [
    [
      [0, 0],
      [a.ids.length, b.ids.length],
    ],
  ];
  for (let box = boxes.pop(); box; box = boxes.pop()) {
    const [[x0, y0], [x1, y1]] = box;
    const [first, last] = sharedEnds(a.ids.subarray(x0, x1), b.ids.subarray(y0, y1));
    const [from, to]: [Point, Point] = [
      [x0 + first, y0 + first],
      [x1 - last, y1 - last],
    ];
    match(x0, y0, first);
    match(...to, last);
    if (from[0] === to[0] || from[1] === to[1]) continue;
    const [x, y] = midpoint(a.ids.subarray(from[0], to[0]), b.ids.subarray(from[1], to[1]));
    const middle: Point = [from[0] + x, from[1] + y];
    boxes.push([from, middle], [middle, to]);
  }
  return [a.changed, b.changed];
}
