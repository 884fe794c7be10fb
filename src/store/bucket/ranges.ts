/** Reading 128 KB that nobody asked for is quicker than another round trip. */
const WIDEST_GAP = 2;
const MAX_RANGE_LENGTH = 16;

/** Groups block numbers into runs that one ranged read each can fetch. */
export function mergeRanges(blocks: Iterable<number>): number[][] {
  const ranges: number[][] = [];
  let [first, last] = [-Infinity, -Infinity];
  for (const block of [...new Set(blocks)].sort((a, b) => a - b)) {
    if (block - last - 1 > WIDEST_GAP || block - first >= MAX_RANGE_LENGTH) {
      ranges.push([]);
      first = block;
    }
    ranges.at(-1)?.push(block);
    last = block;
  }
  return ranges;
}
