const MINIFIABLE = /\.([cm]?js|css)$/i;
const LONG_LINE = 1_000;
/** A long line of data, such as an inlined image, has no statements run together. */
const STATEMENT = /[;}][\w$]/g;

/** Output of a minifier: its names mean nothing, and a line number locates nothing in it. */
export function isMinified(path: string, bytes: Uint8Array): boolean {
  if (!MINIFIABLE.test(path)) return false;
  if (/[.-]min\.\w+$/i.test(path)) return true;
  const lines = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1').split('\n');
  const long = lines.filter((line) => line.length > LONG_LINE).join('');
  return long.length > bytes.length / 2 && (long.match(STATEMENT)?.length ?? 0) > long.length / 500;
}
