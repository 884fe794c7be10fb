// Finds the names that some text spells in another style, as frameworks do: `<user-card>` for `UserCard`, `:send_mail`
// for `SendMail`, `'sendMail'` for `send_mail`. Such a spelling counts after a quote, a colon or a `<`, and anywhere in
// a file that is not code.
import { append } from '../../../src/common/collections.ts';
import type { Codebase, Declared } from '../code/codebase.ts';

const JOINS = 1;
/** For each byte: itself in lower case if it is a letter or a digit, `JOINS` for `-` and `_`, and else 0. */
const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => {
  const char = String.fromCharCode(byte);
  return /[a-z\d]/i.test(char) ? char.toLowerCase().charCodeAt(0) : /[-_]/.test(char) ? JOINS : 0;
});
const OPENS = Uint8Array.from({ length: 256 }, (_, byte) => Number('\'"`:<'.includes(String.fromCharCode(byte))));
const NEWLINE = 10;

const fold = (name: string): string => name.replace(/[\W_]/g, '').toLowerCase();
const mix = (hash: number, byte: number): number => (Math.imul(hash, 31) + byte) & 0x3fffffff;

/** A constant's other spelling is usually its own value, and a single word's is usually prose. */
const hasStyles = ({ name, label }: Declared): boolean =>
  !['Constant', 'Variable', 'Field'].includes(label) && /[a-z\d](?:[A-Z]|_[a-z])/.test(name);

/** Visits the words of a text whose folded hash is wanted. In code, only those that follow an opening mark count. */
function findWords(
  bytes: Uint8Array,
  isCode: boolean,
  wanted: ReadonlyMap<number, Declared[]>,
  visit: (candidates: Declared[], word: string, line: number) => void,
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
      const candidates = at - start > 2 && wanted.get(hash);
      if (candidates) visit(candidates, String.fromCharCode(...bytes.subarray(start, Math.min(at, start + 200))), line);
      if (at === end) return;
    }
    const byte = bytes[at] as number;
    if (byte === NEWLINE) line++;
    counts = !isCode || OPENS[byte] === 1;
  }
}

export function spelledOtherwise(codebase: Codebase, candidates: readonly Declared[]): Set<Declared> {
  const wanted = new Map<number, Declared[]>();
  for (const each of candidates.filter(hasStyles)) append(wanted, Buffer.from(fold(each.name)).reduce(mix, 0), each);
  const found = new Set<Declared>();
  for (const file of wanted.size ? codebase.files.values() : []) {
    if (file.role === 'test' || !file.bytes) continue;
    const isCode = file.hasEdges && !['html', 'toml'].includes(file.language ?? '');
    findWords(file.bytes, isCode, wanted, (alike, word, line) => {
      for (const each of alike) {
        const isOwn = each.file === file && each.line <= line && line <= each.endLine;
        if (!isOwn && word !== each.name && fold(word) === fold(each.name)) found.add(each);
      }
    });
  }
  return found;
}
