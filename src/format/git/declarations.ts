// The declarations of one version of a file, with the hashes that show which of them a commit changed.
import { segmentsOf } from '../code/keys.ts';

/** Where a declaration stands in one version of a file. */
export interface Span {
  /** Its dotted name within the file, as a node's `_local`. */
  local: string;
  label: string;
  line: number;
  endLine: number;
}

export interface Declaration extends Span {
  /** A hash of the declaration's text, whatever its line endings. */
  hash: string;
  /** A hash of the lines that are neither blank nor within a declaration that it holds. */
  ownHash: string;
}

/** Two 32-bit lanes of FNV-1a with different primes. The builder and the reader must agree, so it is part of the format. */
class Hash {
  a = 0x811c9dc5;
  b = 0x9e3779b9;

  add(a: number, b: number): void {
    this.a = Math.imul(this.a ^ a ^ (this.a >>> 15), 0x01000193);
    this.b = Math.imul(this.b ^ b ^ (this.b >>> 13), 0x85ebca6b);
  }

  toString(): string {
    return ((this.a >>> 0) * 0x10000 + (this.b >>> 16)).toString(36);
  }
}

/** A line's hash, or undefined for a blank line. */
function hashLine(line: string): Hash | undefined {
  if (!line.trim()) return undefined;
  const hash = new Hash();
  const end = line.endsWith('\r') ? line.length - 1 : line.length;
  for (let i = 0; i < end; i++) hash.add(line.charCodeAt(i), line.charCodeAt(i));
  return hash;
}

/** For each line, the length of the shortest declaration that holds it. */
function innermost(spans: readonly Span[], lines: number): Int32Array {
  const lengths = new Int32Array(lines + 1);
  const longestFirst = [...spans].sort((x, y) => y.endLine - y.line - (x.endLine - x.line));
  for (const { line, endLine } of longestFirst) lengths.fill(endLine - line, line, endLine + 1);
  return lengths;
}

/** Adds to each span the hashes that tell whether it changed between two versions. */
export function fingerprint(text: string, spans: readonly Span[]): Declaration[] {
  if (spans.length === 0) return [];
  const lines = text
    .replace(/^\uFEFF/, '')
    .split('\n')
    .map(hashLine);
  const owners = innermost(spans, lines.length);
  return spans.map(({ local, label, line, endLine }) => {
    const whole = new Hash();
    const own = new Hash();
    for (let at = line; at <= endLine; at++) {
      const hash = lines[at - 1];
      whole.add(hash?.a ?? 0, hash?.b ?? 0);
      // A first line is always its own: a parameter that declares a field may share it.
      if (hash && (at === line || owners[at] === endLine - line)) own.add(hash.a, hash.b);
    }
    return { local, label, line, endLine, hash: whole.toString(), ownHash: own.toString() };
  });
}

type Encoded = [local: string, label: string, gap: number, length: number, hash: string, ownHash?: string];

/** A line each, placed from the one before, so that an edit leaves most lines alone and a delta is small. */
export function encodeDeclarations(declarations: readonly Declaration[]): string {
  return declarations
    .map(({ local, label, line, endLine, hash, ownHash }, i) => {
      const row: Encoded = [local, label, line - (declarations[i - 1]?.line ?? 0), endLine - line, hash];
      return JSON.stringify(ownHash === hash ? row : [...row, ownHash]);
    })
    .join(',\n');
}

export function decodeDeclarations(text: string): Declaration[] {
  let line = 0;
  return (JSON.parse(`[${text}]`) as Encoded[]).map(([local, label, gap, length, hash, ownHash = hash]) => {
    line += gap;
    return { local, label, line, endLine: line + length, hash, ownHash };
  });
}

/** A name without what tells overloads and twins apart. */
export const withoutSuffix = (name: string): string => name.replace(/(\([^()]*\)|<[^<>]*>)+|~\d+/g, '');

/** A name as the column `git_names.name` stores it: its last segment, in lower case. */
export const indexedName = (name: string): string => segmentsOf(withoutSuffix(name)).at(-1)?.toLowerCase() ?? '';
