// Finds the lines where a declared name stands as a word that the graph does not explain. A word ends where `git grep -w`
// ends it, at any byte that is no ASCII letter, digit or underscore, so that no line of that search is lost.
import { append, compareText, groupBy, remembered } from '../../../src/common/collections.ts';
import { ACCESSES, MEMBERSHIP } from '../../../src/format/code/schema.ts';
import { encodeLines, isPlainName, LINES_PER_ROW, type Posting } from '../../../src/format/code/unexplained.ts';
import type { SqlValue } from '../../../src/format/sql.ts';
import type { Graph } from '../../graph/graph.ts';
import { extensionOf } from '../../languages/index.ts';
import { isSourceExtension } from '../../source/extensions.ts';
import type { SourceFile } from '../../source/files.ts';
import { type Numbering, nameOf, rowAt } from './numbering.ts';
import type { Pair, Pairs } from './pairs.ts';
import type { Sites } from './sites.ts';
import type { Chunk, Layout } from './text.ts';

const IN_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));
const [NEWLINE, DOLLAR] = [10, 36];
const NO_OFFSETS = new Int32Array(0);
/** These edges stand on a declaration's line, and are no use of their target's name there. */
const NO_USES = [...MEMBERSHIP, ACCESSES];
/** A line seldom has edges to more declarations of one name than this. */
const MAX_NAMESAKES = 3;

/** What the writer has made of the graph and the text. */
export interface Written {
  numbering: Numbering;
  pairs: Pairs;
  sites: Sites;
  text: Layout;
}

/** A declared name, and its unexplained lines so far, flat as `encodeLines` takes them. */
export interface Entry {
  name: string;
  /** The declarations that have the name. */
  ids: number[];
  postings: number[];
}

/** The hash is kept to 30 bits, which V8 stores in a map without boxing. */
const mix = (hash: number, byte: number): number => (Math.imul(hash, 31) + byte) & 0x3fffffff;

/** Entries by the hash of their name's word, which leaves out the sigils. */
function entriesOf({ declared }: Numbering): Map<number, Entry[]> {
  const entries = new Map<number, Entry[]>();
  for (const [name, named] of groupBy(declared, ([, , name]) => name)) {
    const ids = named.map(([id]) => id);
    if (isPlainName(name))
      append(entries, Buffer.from(name.replace(/\W/g, '')).reduce(mix, 0), { name, ids, postings: [] });
  }
  return entries;
}

/**
 * A plugin gives lines and no offsets. Each declaration and edge that it puts on a line explains one occurrence of the
 * name there. These are their counts by path, and then by `line name`.
 */
function countsByLine({ nodes, edges, explained }: Graph): Map<string, Map<string, number>> {
  const counts = new Map<string, Map<string, number>>();
  const add = (file: string | undefined, line: number | undefined, name: string): void => {
    if (!file || explained?.has(file)) return;
    const own = remembered(counts, file, () => new Map<string, number>());
    own.set(`${line} ${name}`, (own.get(`${line} ${name}`) ?? 0) + 1);
  };
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  for (const node of nodes) {
    const { file, line, _name_line } = node.properties;
    if (node.label !== 'Module' && node.label !== 'UnresolvedRef') add(file, _name_line ?? line, nameOf(node));
  }
  for (const { src, dst, type, properties } of edges) {
    const target = MEMBERSHIP.includes(type) || type === 'OVERRIDES' ? undefined : byKey.get(dst);
    if (target) add(byKey.get(src)?.properties.file, properties.line, nameOf(target));
  }
  return counts;
}

/** Scans the pieces of one file, in order. */
class FileScan {
  /** The UTF-16 offset at which the next piece starts. Offsets do not count a BOM. */
  private offset: number;
  /** The index of the first explained offset that the scan has not passed. */
  private next = 0;

  constructor(
    private readonly entries: ReadonlyMap<number, Entry[]>,
    private readonly explained: Int32Array,
    private readonly byLine: Map<string, number> | undefined,
    { bytes }: SourceFile,
  ) {
    this.offset = bytes?.[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? -1 : 0;
  }

  piece(bytes: Uint8Array, chunk: number, piece: number, firstLine: number): void {
    let line = firstLine;
    // A byte's offset is its index plus `shift`, which falls with each character of several bytes.
    let shift = this.offset;
    for (let at = 0; at < bytes.length; ) {
      const byte = bytes[at] as number;
      if (!IN_WORD[byte]) {
        if (byte === NEWLINE) line++;
        else if (byte >= 0xf0) shift++;
        else if (byte >= 0x80 && byte < 0xc0) shift--;
        at++;
        continue;
      }
      const start = at;
      let hash = 0;
      while (at < bytes.length && IN_WORD[bytes[at] as number]) hash = mix(hash, bytes[at++] as number);
      const entries = this.entries.get(hash);
      if (!entries) continue;
      for (const { name, postings } of entries) {
        const from = startOf(name, bytes, start, at);
        if (from < 0 || this.explains(from + shift, bytes[from + name.length], line, name)) continue;
        const last = postings.length - 3;
        if (last < 0 || postings[last + 2] !== line || postings[last + 1] !== piece || postings[last] !== chunk)
          postings.push(chunk, piece, line);
      }
    }
    this.offset = shift + bytes.length;
  }

  /** `after` is the byte that follows the name. What is known of `user$` or `userÉ` says nothing of `user`. */
  private explains(offset: number, after: number | undefined, line: number, name: string): boolean {
    const { explained, byLine } = this;
    // A sigil puts one name a character before another of the same word, so the offset before is not passed yet.
    while (this.next < explained.length && (explained[this.next] as number) < offset - 1) this.next++;
    let at = this.next;
    while (explained[at] === offset - 1) at++;
    if (explained[at] === offset) return after !== DOLLAR && (after ?? 0) < 0x80;
    const left = byLine?.get(`${line} ${name}`);
    if (left) byLine?.set(`${line} ${name}`, left - 1);
    return !!left;
  }
}

/** Where a name starts, if the word between two indexes is the name's word and has its sigils; or else -1. */
function startOf(name: string, bytes: Uint8Array, start: number, end: number): number {
  const from = IN_WORD[name.charCodeAt(0)] ? start : start - 1;
  if (from + name.length !== (IN_WORD[name.charCodeAt(name.length - 1)] ? end : end + 1)) return -1;
  for (let i = 0; i < name.length; i++) if (bytes[from + i] !== name.charCodeAt(i)) return -1;
  return from;
}

/**
 * Leaves out the lines that have an edge to each declaration of the name, as `import { box } from './box'` has. They are
 * listed anyway, and would be counted twice.
 */
function withoutBound(
  { ids, postings }: Entry,
  { numbering, pairs, sites }: Written,
  chunks: ReadonlyMap<number, Chunk>,
): number[] {
  if (postings.length === 0 || ids.length > MAX_NAMESAKES) return postings;
  const bound = ids.map((id) => {
    const uses = (pairs.incoming[id] ?? []).filter(({ type }) => !NO_USES.includes(pairs.edgeTypes[type] as string));
    return groupBy(uses, ({ src }) => rowAt(numbering, src)[4]);
  });
  const kept: number[] = [];
  let [path, lines]: [string | undefined, Set<number | null>[]] = [undefined, []];
  for (let at = 0; at < postings.length; at += 3) {
    const [chunk, piece, line] = [postings[at], postings[at + 1], postings[at + 2]] as Posting;
    const own = chunks.get(chunk)?.pieces[piece]?.[0] as string;
    if (own !== path) {
      const edgesOf = (pair: Pair): number[] => [...pairs.order.subarray(pair.first, pair.first + pair.sites)];
      lines = bound.map(
        (byFile) =>
          new Set(
            byFile
              .get(own)
              ?.flatMap(edgesOf)
              .map((edge) => sites.lineOf(edge)),
          ),
      );
      path = own;
    }
    if (!lines.every((each) => each.has(line))) kept.push(chunk, piece, line);
  }
  return kept;
}

/** Each declared name with its lines: those in production source first, then those in tests, then all others. */
export function findUnexplained(graph: Graph, { numbering, text: { files } }: Written): Entry[] {
  const entries = entriesOf(numbering);
  const byLine = countsByLine(graph);
  const { rows, firstTest } = numbering;
  const production = new Set(rows.filter(([id]) => id < firstTest).map(([, , , , file]) => file));
  const declaring = new Set(rows.map(([, , , , file]) => file));
  const rankOf = ({ path, language }: SourceFile): number => {
    if (!language && !isSourceExtension(extensionOf(path))) return 2;
    return declaring.has(path) && !production.has(path) ? 1 : 0;
  };
  const ranked = [...files].map(([file, placement]) => ({ file, placement, rank: rankOf(file) }));
  for (const { file, placement } of ranked.sort((a, b) => a.rank - b.rank)) {
    const scan = new FileScan(entries, graph.explained?.get(file.path) ?? NO_OFFSETS, byLine.get(file.path), file);
    for (const [{ id, pieces, parts }, firstLine] of placement.chunks) {
      const piece = pieces.findIndex(([path]) => path === file.path);
      scan.piece(parts[piece] as Uint8Array, id, piece, firstLine);
    }
  }
  return [...entries.values()].flat().sort((a, b) => compareText(a.name, b.name));
}

/** The rows of `unexplained`. */
export function* unexplainedRows(entries: readonly Entry[], written: Written): Generator<SqlValue[]> {
  const byId = new Map(written.text.chunks.map((chunk) => [chunk.id, chunk]));
  for (const entry of entries) {
    const postings = withoutBound(entry, written, byId);
    for (let first = 0; 3 * first < postings.length; first += LINES_PER_ROW)
      yield [
        entry.name,
        first,
        postings.length / 3,
        encodeLines(postings.slice(3 * first, 3 * (first + LINES_PER_ROW))),
      ];
  }
}
