/**
 * A stable counting sort of `items` into `sorted`. An item's key is `column[item]` or, with `values`,
 * `values[column[item]]`, and is below `bound`. It gives where each key's items start, and then where the last end.
 */
export function sortBy(
  items: Int32Array,
  sorted: Int32Array,
  bound: number,
  column: Int32Array,
  values?: Int32Array,
): Int32Array {
  const starts = new Int32Array(bound + 2);
  for (let i = 0; i < items.length; i++) {
    const key = column[items[i] as number] as number;
    (starts[(values ? (values[key] as number) : key) + 2] as number)++;
  }
  for (let i = 2; i < starts.length; i++) (starts[i] as number) += starts[i - 1] as number;
  for (let i = 0; i < items.length; i++) {
    const item = items[i] as number;
    const key = column[item] as number;
    sorted[(starts[(values ? (values[key] as number) : key) + 1] as number)++] = item;
  }
  return starts.subarray(0, bound + 1);
}

/** The numbers from 0 up to `count`. */
export function inTurn(count: number): Int32Array {
  const items = new Int32Array(count);
  for (let i = 0; i < count; i++) items[i] = i;
  return items;
}
