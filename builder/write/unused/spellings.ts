// Finds the names that some text spells in another style, as frameworks do: `<user-card>` for `UserCard`, `:send_mail`
// for `SendMail`, `'sendMail'` for `send_mail`. Such a spelling counts after a quote, a colon or a `<`, and anywhere in
// a file that is not code.
import { append } from '../../../src/common/collections.ts';
import type { Codebase, Declared } from '../code/codebase.ts';
import { Hashes } from '../code/hashes.ts';
import type { Groups } from '../database/groups.ts';

const JOINS = 1;
/** For each byte: itself in lower case if it is a letter or a digit, `JOINS` for `-` and `_`, and else 0. */
const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => {
  const char = String.fromCharCode(byte);
  return /[a-z\d]/i.test(char) ? char.toLowerCase().charCodeAt(0) : /[-_]/.test(char) ? JOINS : 0;
});
const OPENS = Uint8Array.from({ length: 256 }, (_, byte) => Number('\'"`:<'.includes(String.fromCharCode(byte))));
const NEWLINE = 10;
const NONE: readonly Declared[] = [];

const fold = (name: string): string => name.replace(/[\W_]/g, '').toLowerCase();
const mix = (hash: number, byte: number): number => (Math.imul(hash, 31) + byte) & 0x3fffffff;

/** A constant's other spelling is usually its own value, and a single word's is usually prose. */
const hasStyles = ({ name, label }: Declared): boolean =>
  !['Constant', 'Variable', 'Field'].includes(label) && /[a-z\d](?:[A-Z]|_[a-z])/.test(name);

/** Visits the words of a text, each with the hash of its folded form. In code, only those that follow an opening mark count. */
function visitWords(
  bytes: Uint8Array,
  isCode: boolean,
  visit: (hash: number, from: number, to: number, line: number) => void,
): void {
  const end = bytes.length;
  for (let at = 0, line = 1, counts = !isCode; at < end; at++) {
    if (counts) {
      const start = at;
      let hash = 0;
      for (; at < end; at++) {
        const byte = FOLDED[bytes[at] as number] as number;
        if (byte === 0) break;
        if (byte !== JOINS) hash = mix(hash, byte);
      }
      if (at - start > 2) visit(hash, start, at, line);
      if (at === end) return;
    }
    const byte = bytes[at] as number;
    if (byte === NEWLINE) line++;
    counts = !isCode || OPENS[byte] === 1;
  }
}

export function spelledOtherwise(codebase: Codebase, candidates: readonly Declared[], groups: Groups): Set<Declared> {
  const wanted = new Map<number, Declared[]>();
  for (const each of candidates.filter(hasStyles)) append(wanted, Buffer.from(fold(each.name)).reduce(mix, 0), each);
  const found = new Set<Declared>();
  const seen = new Hashes();
  for (const file of wanted.size ? codebase.files.values() : []) {
    const { bytes, role, print } = file;
    if (role === 'test' || !bytes) continue;
    const isCode = file.hasEdges && !['html', 'toml'].includes(file.language ?? '');
    const hashes = groups.result(isCode ? 'spelled in code' : 'spelled in prose', print, () => {
      visitWords(bytes, isCode, (hash) => seen.add(hash));
      return seen.end();
    });
    if (!hashes.some((hash) => wanted.has(hash))) continue;
    visitWords(bytes, isCode, (hash, from, to, line) => {
      for (const each of wanted.get(hash) ?? NONE) {
        const word = String.fromCharCode(...bytes.subarray(from, Math.min(to, from + 200)));
        const isOwn = each.file === file && each.line <= line && line <= each.endLine;
        if (!isOwn && word !== each.name && fold(word) === fold(each.name)) found.add(each);
      }
    });
  }
  return found;
}
