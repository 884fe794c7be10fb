import { REDACTED } from './spans.ts';

const BEGIN = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const MAX_KEY_LENGTH = 32_768;
/** A key's lines may be quoted, joined by `+` or parted by a written `\n`. */
const WRITTEN_BREAK = /\\[rn]/g;
const PEM_HEADER = /^\W{0,200}(Proc-Type|DEK-Info|Version|Comment): .*/gm;
const KEY_LINES = /^(?:[^A-Za-z0-9+/]|\+\s){1,200}[A-Za-z0-9+/]{40}/;

/** A file that exists to hold a key, whatever else it holds. */
export function isKeyFile(path: string, text: string): boolean {
  if (text.startsWith('PuTTY-User-Key-File-')) return true;
  const at = text.search(BEGIN);
  return at >= 0 && (/\.pem$/i.test(path) || !text.slice(0, at).trim());
}

/** The length of the key that `rest` begins with. Code that only names the header has none. */
function bodyLength(rest: string): number {
  const plain = rest.replace(WRITTEN_BREAK, ' \n').replace(PEM_HEADER, (header) => ' '.repeat(header.length));
  const end = plain.search(/-----(END|BEGIN) /);
  const closed = plain.startsWith('-----END', end);
  if (closed && /^\s[\w\s+/=-]*$/.test(plain.slice(0, end))) return end;
  if (!KEY_LINES.test(` ${plain.trimStart()}`)) return 0;
  if (closed) return end;
  let length = 0;
  for (const { 0: run, index } of plain.matchAll(/[A-Za-z0-9+/=]{2,}/g)) {
    if (run.length < 16) break;
    length = index + run.length;
  }
  return length;
}

/** Replaces the body of each PEM private key that is embedded in a file. Quotes stay, so the file still parses. */
export function redactPrivateKeys(text: string): string {
  let result = '';
  let done = 0;
  for (const { 0: header, index } of text.matchAll(BEGIN)) {
    const start = index + header.length;
    if (start < done) continue;
    const end = start + bodyLength(text.slice(start, start + MAX_KEY_LENGTH));
    const body = text.slice(start, end).replace(/\\[rn]|[\w+/=-]{2,}/g, (run) => (run[0] === '\\' ? run : REDACTED));
    result += text.slice(done, start) + body;
    done = end;
  }
  return result + text.slice(done);
}
