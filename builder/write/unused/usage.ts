// Tells who uses a declaration, by every kind of evidence that a digest has: edges, unresolved sites and words of text.
import { append, remembered } from '../../../src/common/collections.ts';
import type { Codebase, CodeFile, Declared } from '../code/codebase.ts';
import type { Unexplained } from '../code/unexplained.ts';
import { commentAbove, isMember, isOffered } from './kinds.ts';

/** A higher value outranks a lower one. */
export const Used = { nowhere: 0, inTests: 1, inProduction: 2 } as const;

/** A place that may mean a declaration. */
interface Place {
  file: CodeFile | undefined;
  line: number;
  test: boolean;
}

/** The files that may pass names on, each with how such a statement starts. Nothing else may stand on its line. */
const REEXPORT: readonly [path: RegExp, statement: RegExp][] = [
  [/\.[cm]?[jt]sx?$/, /^export (?:type )?\{[^;]*;?$/],
  [/(?:^|\/)__init__\.py$/, /^(?:from \S+ import |__all__\b)[^;]*$/],
  [/\.rs$/, /^pub use [^;]*;?$/],
];

const lastWord = (text: string): string => /[$#@]?\w+[$?!]?$/.exec(text.slice(-200))?.[0] ?? text;

export class Usage {
  /** By a node's id: the ids of all declarations and stand-ins that have its name. */
  private readonly namesakes: (number[] | undefined)[];
  /** The ledger's edges by the last word of their names. PHP ignores the case of most names, so its own are there in lower case too. */
  private readonly unresolved = new Map<string, number[][]>();
  private readonly statements = new Map<CodeFile, RegExp | null>();
  private readonly reexports = new Map<CodeFile, Map<number, string | null>>();

  constructor(
    private readonly codebase: Codebase,
    private readonly unexplained: Unexplained,
  ) {
    const { numbering, ledger } = codebase.written;
    this.namesakes = new Array(numbering.byId.length + 1);
    const byName = new Map<string, number[]>();
    for (const row of numbering.rows) {
      if (row[3] === 'Module') continue;
      const ids = remembered(byName, row[2], () => []);
      ids.push(row[0]);
      this.namesakes[row[0]] = ids;
    }
    const isPhp = (edge: number): boolean => codebase.at(ledger.ownerOf(edge))?.file.language === 'php';
    for (const [whole, edges] of ledger.byName) {
      const name = lastWord(whole);
      append(this.unresolved, name, edges);
      if (edges.some(isPhp)) append(this.unresolved, name.toLowerCase(), edges.filter(isPhp));
    }
  }

  of(declared: Declared): number {
    const { file, line, endLine } = declared;
    // Most declarations are settled by one edge from another file, which needs no line to be read.
    const isPlainUser = (user: Declared): boolean => !user.test && user.file !== file && !this.statementIn(user.file);
    if (this.codebase.hasUser(declared.id, isPlainUser)) return Used.inProduction;
    // A type may need a member only to fit an interface that it never names, and a test may replace one.
    if (this.hasNamesake(declared) && isMember(this.codebase, declared)) return Used.inProduction;
    // The table of words has no name beyond ASCII, so nothing is known of the mentions of such a name.
    if (!this.unexplained.knows(declared.name)) return Used.inProduction;
    let [used, first]: [number, number | undefined] = [Used.nowhere, undefined];
    for (const place of this.placesOf(declared)) {
      if (place.file === file && place.line <= endLine) {
        if (place.line >= line) continue;
        first ??= line - commentAbove(this.codebase, declared).length;
        if (place.line >= first) continue;
      }
      if (this.passesOn(place, declared)) continue;
      if (!place.test) return Used.inProduction;
      used = Used.inTests;
    }
    return used;
  }

  /** The lines that pass a declaration on as its package's export, as `path:line`. */
  reexportsOf(declared: Declared): string[] {
    const places = [...this.placesOf(declared)].filter((place) => this.passesOn(place, declared));
    return [...new Set(places.map(({ file, line }) => `${file?.path}:${line}`))].sort();
  }

  /** Whether a line only offers an export under its own name, as `export { a } from './a'` and `__all__` do. */
  private passesOn({ file, line, test }: Place, declared: Declared): boolean {
    const { name, file: home } = declared;
    if (!file || test || !isOffered(declared) || file.language !== home.language) return false;
    const text = this.reexportAt(file, line);
    if (text === undefined) return false;
    const word = name.replace(/\W/g, '.');
    return !text.includes(' as ') || !new RegExp(`\\b${word} as (?!${word}\\b)`).test(text);
  }

  /** How a statement that passes names on starts, if the file may have one. */
  private statementIn(file: CodeFile): RegExp | null {
    return remembered(this.statements, file, () => REEXPORT.find(([path]) => path.test(file.path))?.[1] ?? null);
  }

  /** The text of a line, if it is part of a statement that passes names on. */
  private reexportAt(file: CodeFile, line: number): string | undefined {
    const statement = this.statementIn(file);
    if (!statement) return undefined;
    const texts = remembered(this.reexports, file, () => new Map<number, string | null>());
    const read = (): string | null => {
      const above = this.codebase.source(file, line - 500, line);
      return statement.test(above.findLast((text) => /^\S/.test(text)) ?? '') ? (above.at(-1) ?? '') : null;
    };
    return remembered(texts, line, read) ?? undefined;
  }

  private hasNamesake({ id }: Declared): boolean {
    return (this.namesakes[id]?.length ?? 0) > 1;
  }

  private *placesOf(declared: Declared): Generator<Place> {
    const { id, signature } = declared;
    yield* this.edgesTo(id);
    // The linker binds a site to one of several that a build tag, a platform or a structural type may swap.
    for (const other of this.namesakes[id] ?? []) {
      if (other === id) continue;
      for (const place of this.edgesTo(other)) yield { ...place, test: false };
    }
    yield* this.mentionsOf(declared);
    const members = this.codebase.membersOf(declared);
    for (const member of members) {
      yield* this.edgesTo(member.id);
      members.push(...this.codebase.membersOf(member));
      // The extension methods of C# are called without the name of their class.
      if (/\bstatic\b/.test(signature) && /\(this /.test(member.signature)) yield* this.mentionsOf(member);
    }
  }

  private *edgesTo(id: number): Generator<Place> {
    const { pairs, sites } = this.codebase.written;
    for (let at = pairs.firstIn[id] as number; at < (pairs.firstIn[id + 1] as number); at++) {
      const pair = pairs.incoming[at] as number;
      if (!this.codebase.isUse[pairs.type[pair] as number]) continue;
      for (let site = pairs.first[pair] as number; site < (pairs.first[pair + 1] as number); site++)
        yield this.placeIn(pairs.src[pair] as number, sites.lineOf(pairs.order[site] as number) ?? 0);
    }
  }

  private *mentionsOf({ name, file }: Declared): Generator<Place> {
    const { ledger, sites } = this.codebase.written;
    for (const spelling of file.language === 'php' ? [name, name.toLowerCase()] : [name]) {
      for (const edges of this.unresolved.get(spelling) ?? [])
        for (const edge of edges) yield this.placeIn(ledger.ownerOf(edge), sites.lineOf(edge) ?? 0);
    }
    for (const [path, line] of this.unexplained.linesOf(name)) {
      const holder = this.codebase.files.get(path);
      yield { file: holder, line, test: holder?.role === 'test' };
    }
  }

  private placeIn(id: number, line: number): Place {
    const owner = this.codebase.at(id);
    return { file: owner?.file, line, test: owner?.test ?? false };
  }
}
