// Ids follow the order of their items, and yet stay the same from one commit to the next, so that few rows change.
// For that, a cold digest leaves every fourth id free:
//
//     the base     a=1 b=2 c=3     d=5 e=6
//     x is added   a=1 x=2 b=3 c=4 d=5 e=6
//
// A new item takes the id after its predecessor's, and pushes those that follow only as far as the next gap.

const ITEMS_BETWEEN_GAPS = 3;
/** Once this share of the items would be pushed, the gaps are used up and are laid out anew. */
const MAX_PUSHED = 0.25;
/** So few items may always be pushed, or so few ids be free, whatever their share. */
const FEW = 64;

const spread = (count: number, first: number): number[] =>
  Array.from({ length: count }, (_, i) => first + i + Math.floor(i / ITEMS_BETWEEN_GAPS));

/** Marks a longest run of rising ids. An item outside it has moved, and cannot keep its id. */
function longestRise(ids: readonly (number | undefined)[]): Uint8Array {
  /** For each length, the index at which the lowest-ending run of that length ends. */
  const ends: number[] = [];
  const before = new Int32Array(ids.length);
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    if (id === undefined) continue;
    // Nearly every id goes on from the one before it.
    let low = ends.length && (ids[ends[ends.length - 1] as number] as number) < id ? ends.length : 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((ids[ends[middle] as number] as number) < id) low = middle + 1;
      else high = middle;
    }
    before[i] = low ? (ends[low - 1] as number) : -1;
    ends[low] = i;
  }
  const kept = new Uint8Array(ids.length);
  for (let i = ends.at(-1) ?? -1; i >= 0; i = before[i] as number) kept[i] = 1;
  return kept;
}

/** Rising ids from `first` on, for items whose ids in the base are `earlier`. A new item has none. */
export function stableIds(earlier: readonly (number | undefined)[], first = 1): number[] {
  const kept = longestRise(earlier);
  let [last, pushed] = [first - 1, 0];
  const ids = earlier.map((id, i) => {
    last = Math.max(last + 1, kept[i] ? (id as number) : 0);
    if (last !== id) pushed++;
    return last;
  });
  const isWornOut = pushed > FEW + MAX_PUSHED * ids.length || last - first > FEW + 2 * ids.length;
  return !kept.includes(1) || isWornOut ? spread(ids.length, first) : ids;
}

/** The items at their ids' places, from id 1 on, with `gap` at each free id. */
export function withGaps<Item, Gap>(items: Iterable<[id: number, item: Item]>, gap: Gap): (Item | Gap)[] {
  const all: (Item | Gap)[] = [];
  for (const [id, item] of items) {
    while (all.length < id - 1) all.push(gap);
    all.push(item);
  }
  return all;
}
