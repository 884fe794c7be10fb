export const REDACTED = 'REDACTED';

const BEGIN = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** A key's lines may be quoted, joined by `+` or parted by a written `\n`; the first of them follows its header closely. */
const BODY = /^(?:[^A-Za-z0-9]|\\[rn]|[A-Za-z-]+: [^\n\\]*){0,200}?[A-Za-z0-9+/]{40}/;
const LONGEST_KEY = 32_768;

/** Replaces the body of each PEM private key, wherever it is embedded. Code that only names the header is left alone. */
export function redactPrivateKeys(text: string): string {
  let result = '';
  let done = 0;
  for (const { 0: header, index } of text.matchAll(BEGIN)) {
    const start = index + header.length;
    if (start < done) continue;
    const [body = ''] = text.slice(start, start + LONGEST_KEY).split(/-----(?:END|BEGIN) /, 1);
    if (!BODY.test(body)) continue;
    result += text.slice(done, start);
    result += body.replace(/\\[rn]|[A-Za-z0-9+/]{4,}=*/g, (run) => (run.startsWith('\\') ? run : REDACTED));
    done = start + body.length;
  }
  return result + text.slice(done);
}
