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
import type { Groups } from '../database/groups.ts';
import { Print } from '../database/print.ts';
import { Findings } from './findings.ts';
import { nameOf, rowAt } from './numbering.ts';
import { inTurn, sortBy } from './sorting.ts';
import type { Placement } from './text.ts';
import type { Words } from './words.ts';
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
  /** For each line of the repository, the number of the last declaration that `markUses` marked it for. */
  private readonly marks: Int32Array;
  private mark = 0;
  private readonly isUse: boolean[];

  constructor(
    graph: Graph,
    private readonly written: Written,
    groups: Groups,
  ) {
    for (const { 0: id, 2: name } of written.numbering.declared) {
      const index = this.names.get(name);
      if (index !== undefined) this.ids[index]?.push(id);
      else if (isPlainName(name)) this.names.set(name, this.ids.push([id]) - 1);
    }
    const findings = new Findings(this.names, groups);
    const byLine = countsByLine(graph, written);
    let linesBefore = 0;
    for (const file of rankedFiles(written)) {
      const { path } = file;
      const placement = written.text.files.get(file) as Placement;
      const { chunks, lines } = placement;
      const known = { explained: graph.explained?.get(path) ?? NO_OFFSETS, byLine: byLine.get(path) };
      if (lines) findings.add(file, placement, known, this.pieces.length);
      for (const [{ id }, , index] of chunks) this.pieces.push({ path, chunk: id, index, linesBefore });
      this.files.set(path, { linesBefore, lines });
      linesBefore += lines;
    }
    findings.keep();
    this.words = findings.words;
    this.found = new Int32Array(this.words.size);
    this.starts = sortBy(inTurn(this.words.size), this.found, this.ids.length, this.words.name);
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
    const add = (piece: Piece, line: number): unknown => print.int(piece.chunk).int(piece.index).int(line);
    this.names.forEach((index, name) => {
      if (this.starts[index] === this.starts[index + 1]) return;
      this.visitUnbound(index, add);
      prints.set(name, print.end());
    });
    const { fresh, stale } = db.groups.byKey('unexplained', prints);
    await db.replace(['unexplained'], 'name', stale);
    await db.insertBound('unexplained', this.rows(fresh.sort(compareText)));
  }

  private *rows(names: readonly string[]): Generator<SqlValue[]> {
    let postings: number[] = [];
    const add = (piece: Piece, line: number): unknown => postings.push(piece.chunk, piece.index, line);
    for (const name of names) {
      postings = [];
      this.visitUnbound(this.names.get(name) as number, add);
      for (let first = 0; 3 * first < postings.length; first += LINES_PER_ROW)
        yield [name, first, postings.length / 3, encodeLines(postings.slice(3 * first, 3 * (first + LINES_PER_ROW)))];
    }
  }

  private pieceOf(finding: number): Piece {
    return this.pieces[this.words.piece[finding] as number] as Piece;
  }

  /**
   * Visits a name's lines, but for those that have an edge to each declaration of the name, as `import { box } from './box'` has. They are
   * listed anyway, and would be counted twice.
   */
  private visitUnbound(index: number, visit: (piece: Piece, line: number) => unknown): void {
    const { marks, found, words, starts } = this;
    const ids = this.ids[index] as number[];
    if (ids.length > MAX_NAMESAKES) this.mark++;
    else for (let i = 0; i < ids.length; i++) this.markUses(ids[i] as number, i === 0);
    for (let at = starts[index] as number; at < (starts[index + 1] as number); at++) {
      const piece = this.pieceOf(found[at] as number);
      const line = words.line[found[at] as number] as number;
      if (marks[piece.linesBefore + line] !== this.mark) visit(piece, line);
    }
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
