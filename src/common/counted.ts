/** A count with its noun: "1 file", "2 files". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

/** The first `most` items, and how many others there are: "a, b and 3 more". */
export const firstFew = (items: readonly (string | number)[], most: number): string =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
