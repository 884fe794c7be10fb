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
const OPENERS = Buffer.from('\'"`:<');
const NEWLINE = 10;

const fold = (name: string): string => name.replace(/[\W_]/g, '').toLowerCase();
const mix = (hash: number, byte: number): number => (Math.imul(hash, 31) + byte) & 0x3fffffff;

/** A constant's other spelling is usually its own value, and a single word's is usually prose. */
const hasStyles = ({ name, label }: Declared): boolean =>
  !['Constant', 'Variable', 'Field'].includes(label) && /[a-z\d](?:[A-Z]|_[a-z])/.test(name);

export function spelledOtherwise(codebase: Codebase, candidates: readonly Declared[]): Set<Declared> {
  const wanted = new Map<number, Declared[]>();
  for (const each of candidates.filter(hasStyles)) append(wanted, Buffer.from(fold(each.name)).reduce(mix, 0), each);
  const found = new Set<Declared>();
  for (const file of wanted.size ? codebase.files.values() : []) {
    const { bytes = new Uint8Array(), role } = file;
    if (role === 'test') continue;
    const isCode = file.hasEdges && !['html', 'toml'].includes(file.language ?? '');
    for (let at = 0, line = 1; at < bytes.length; at++) {
      const start = at;
      let hash = 0;
      for (; at < bytes.length; at++) {
        const byte = FOLDED[bytes[at] as number];
        if (!byte) break;
        if (byte !== JOINS) hash = mix(hash, byte);
      }
      if (at - start > 2 && (!isCode || OPENERS.includes(bytes[start - 1] ?? 0))) {
        for (const each of wanted.get(hash) ?? []) {
          const word = String.fromCharCode(...bytes.subarray(start, Math.min(at, start + 200)));
          const isOwn = each.file === file && each.line <= line && line <= each.endLine;
          if (!isOwn && word !== each.name && fold(word) === fold(each.name)) found.add(each);
        }
      }
      if (bytes[at] === NEWLINE) line++;
    }
  }
  return found;
}
