/** Whether all of `text` fits a pattern in which `*` stands for any run of characters. It never backtracks. */
export function fitsPattern(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let from = text.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = from < 0 ? -1 : text.indexOf(piece, from);
    from = found < 0 ? -1 : found + piece.length;
  }
  return from >= 0 && text.slice(from).endsWith(last);
}
