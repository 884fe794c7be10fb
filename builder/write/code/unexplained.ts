// The table `unexplained`: for each declared name, the lines where it stands as a word that the graph does not explain.
import { compareText, remembered } from '../../../src/common/collections.ts';
import { ACCESSES, MEMBERSHIP } from '../../../src/format/code/schema.ts';
import { encodeLines, isPlainName, LINES_PER_ROW } from '../../../src/format/code/unexplained.ts';
import type { SqlValue } from '../../../src/format/sql.ts';
import type { Graph, GraphNode } from '../../graph/graph.ts';
import { extensionOf } from '../../languages/index.ts';
import { isSourceExtension } from '../../source/extensions.ts';
import type { SourceFile } from '../../source/files.ts';
import type { Database } from '../database/database.ts';
import { Print } from '../database/print.ts';
import { nameOf, rowAt } from './numbering.ts';
import { sortBy } from './sorting.ts';
import { Words } from './words.ts';
import type { Written } from './written.ts';

const NO_OFFSETS = new Int32Array(0);
/** These edges stand on a declaration's line, and are no use of their target's name there. */
const NO_USES = [...MEMBERSHIP, ACCESSES];
/** A line seldom has edges to more declarations of one name than this. */
const MAX_NAMESAKES = 3;

/** A run of one file's lines, as a chunk holds it. */
interface Piece {
  path: string;
  chunk: number;
  /** Its index among the chunk's pieces. */
  index: number;
  /** The lines of all files are numbered through, and those of its file come after this many. */
  linesBefore: number;
}

/**
 * A plugin gives lines and no offsets. Each declaration and edge that it puts on a line explains one occurrence of the
 * name there. These are their counts by path, and then by `line name`.
 */
function countsByLine(
  { nodes, edges, explained }: Graph,
  { numbering, sites }: Written,
): Map<string, Map<string, number>> {
  const counts = new Map<string, Map<string, number>>();
  const add = (file: string, line: number | undefined, name: string): void => {
    const own = remembered(counts, file, () => new Map<string, number>());
    own.set(`${line} ${name}`, (own.get(`${line} ${name}`) ?? 0) + 1);
  };
  const owners = new Map<string, GraphNode>();
  for (const node of nodes) {
    const { file, line, _name_line } = node.properties;
    if (!file || explained?.has(file)) continue;
    owners.set(node.key, node);
    if (node.label !== 'Module' && node.label !== 'UnresolvedRef') add(file, _name_line ?? line, nameOf(node));
  }
  for (const { src, dst, type, properties } of owners.size ? edges : []) {
    const file = owners.get(src)?.properties.file;
    if (!file || MEMBERSHIP.includes(type) || type === 'OVERRIDES') continue;
    const key = sites.table.keys.idOf(dst);
    const target = numbering.nodeById[numbering.ids[key] as number] ?? numbering.inLedger.get(key);
    if (target) add(file, properties.line, nameOf(target));
  }
  return counts;
}

/** The files that have text, in the order in which lines are listed: production source, then tests, then all others. */
function rankedFiles({ numbering: { rows, firstTest }, text }: Written): SourceFile[] {
  const [production, declaring] = [new Set<string | null>(), new Set<string | null>()];
  for (const row of rows) (row[0] < firstTest ? production : declaring).add(row[4]);
  const rankOf = ({ path, language }: SourceFile): number => {
    if (!language && !isSourceExtension(extensionOf(path))) return 2;
    return declaring.has(path) && !production.has(path) ? 1 : 0;
  };
  const ranked = [...text.files.keys()].map((file) => ({ file, rank: rankOf(file) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ file }) => file);
}

export class Unexplained {
  /** The plain names that are declared, each with its index; and by that index, the ids of its declarations. */
  private readonly names = new Map<string, number>();
  private readonly ids: number[][] = [];
  private readonly pieces: Piece[] = [];
  private readonly files = new Map<string | null, { linesBefore: number; lines: number }>();
  private readonly words: Words;
  /** The findings of `words` by name, and where each name's start in that list. */
  private readonly found: Int32Array;
  private readonly starts: Int32Array;
  /** For each line of the repository, the number of the last declaration that `withoutBound` marked it for. */
  private readonly marks: Int32Array;
  private mark = 0;
  private readonly isUse: boolean[];

  constructor(
    graph: Graph,
    private readonly written: Written,
  ) {
    for (const { 0: id, 2: name } of written.numbering.declared) {
      const index = this.names.get(name);
      if (index !== undefined) this.ids[index]?.push(id);
      else if (isPlainName(name)) this.names.set(name, this.ids.push([id]) - 1);
    }
    this.words = new Words([...this.names.keys()]);
    const byLine = countsByLine(graph, written);
    let linesBefore = 0;
    for (const file of rankedFiles(written)) {
      const { path, bytes } = file;
      const { chunks = [], lines = 0 } = written.text.files.get(file) ?? {};
      const offset = bytes?.[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? -1 : 0;
      const scan = { explained: graph.explained?.get(path) ?? NO_OFFSETS, byLine: byLine.get(path), offset, next: 0 };
      for (const [{ id, parts }, firstLine, index] of chunks) {
        const piece = this.pieces.push({ path, chunk: id, index, linesBefore }) - 1;
        this.words.scan(scan, parts[index] as Uint8Array, piece, firstLine);
      }
      this.files.set(path, { linesBefore, lines });
      linesBefore += lines;
    }
    this.found = new Int32Array(this.words.size);
    const inTurn = this.found.map((_, i) => i);
    this.starts = sortBy(inTurn, this.found, this.ids.length, this.words.name);
    this.marks = new Int32Array(linesBefore + 1);
    this.isUse = written.pairs.edgeTypes.map((type) => !NO_USES.includes(type));
  }

  /** Whether the name was looked for. */
  knows(name: string): boolean {
    return this.names.has(name);
  }

  *linesOf(name: string): Generator<[path: string, line: number]> {
    const index = this.names.get(name);
    if (index === undefined) return;
    for (const each of this.found.subarray(this.starts[index], this.starts[index + 1]))
      yield [this.pieceOf(each).path, this.words.line[each] as number];
  }

  async write(db: Database): Promise<void> {
    const [prints, print] = [new Map<string, number>(), new Print()];
    const listed = new Map<string, Int32Array>();
    for (const [name, index] of this.names) {
      if (this.starts[index] === this.starts[index + 1]) continue;
      const found = this.withoutBound(index);
      for (let i = 0; i < found.length; i++) {
        const piece = this.pieceOf(found[i] as number);
        print.int(piece.chunk).int(piece.index);
        print.int(this.words.line[found[i] as number] as number);
      }
      prints.set(name, print.end());
      listed.set(name, found);
    }
    const { fresh, stale } = db.groups.byKey('unexplained', prints);
    await db.replace(['unexplained'], 'name', stale);
    await db.insertBound('unexplained', this.rows(fresh.sort(compareText), listed));
  }

  private *rows(names: readonly string[], listed: ReadonlyMap<string, Int32Array>): Generator<SqlValue[]> {
    for (const name of names) {
      const found = listed.get(name) as Int32Array;
      for (let first = 0; first < found.length; first += LINES_PER_ROW) {
        const postings: number[] = [];
        for (const each of found.subarray(first, first + LINES_PER_ROW)) {
          const { chunk, index } = this.pieceOf(each);
          postings.push(chunk, index, this.words.line[each] as number);
        }
        yield [name, first, found.length, encodeLines(postings)];
      }
    }
  }

  private pieceOf(finding: number): Piece {
    return this.pieces[this.words.piece[finding] as number] as Piece;
  }

  /**
   * Leaves out the lines that have an edge to each declaration of the name, as `import { box } from './box'` has. They are
   * listed anyway, and would be counted twice.
   */
  private withoutBound(index: number): Int32Array {
    const found = this.found.subarray(this.starts[index], this.starts[index + 1]);
    const ids = this.ids[index] as number[];
    if (ids.length > MAX_NAMESAKES) return found;
    for (const [i, id] of ids.entries()) this.markUses(id, i === 0);
    const { marks, mark, words } = this;
    return found.filter((each) => marks[this.pieceOf(each).linesBefore + (words.line[each] as number)] !== mark);
  }

  /** Gives a new mark to the lines that use a declaration: to all of them, or else to those that have the last mark. */
  private markUses(id: number, all: boolean): void {
    const { numbering, pairs, sites } = this.written;
    const { marks } = this;
    const last = this.mark++;
    let path: string | null = null;
    let file = this.files.get(path);
    for (let at = pairs.firstIn[id] as number; at < (pairs.firstIn[id + 1] as number); at++) {
      const pair = pairs.incoming[at] as number;
      if (!this.isUse[pairs.type[pair] as number]) continue;
      const own = rowAt(numbering, pairs.src[pair] as number)[4];
      if (own !== path) file = this.files.get(own);
      path = own;
      for (let site = pairs.first[pair] as number; file && site < (pairs.first[pair + 1] as number); site++) {
        const line = sites.table.line[pairs.order[site] as number] as number;
        const place = file.linesBefore + line;
        if (line >= 1 && line <= file.lines && (all || marks[place] === last)) marks[place] = this.mark;
      }
    }
  }
}
