/** The text of `member` for each of several names, for writing a library's stubs. */
export const each = (names: string, member: (name: string) => string): string =>
  names.split(/\s+/).map(member).join('\n');
