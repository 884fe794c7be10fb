// Tells who uses a declaration, by every kind of evidence that a digest has: edges, unresolved sites and words of text.
import { append } from '../../../src/common/collections.ts';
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
  /** The ids of the declarations and stand-ins that have each name. */
  private readonly namesakes = new Map<string, number[]>();
  /** The ledger's edges by the last word of their names. PHP ignores the case of most names, so its own are there in lower case too. */
  private readonly unresolved = new Map<string, number[][]>();

  constructor(
    private readonly codebase: Codebase,
    private readonly unexplained: Unexplained,
  ) {
    const { numbering, ledger } = codebase.written;
    for (const row of numbering.rows) if (row[3] !== 'Module') append(this.namesakes, row[2], row[0]);
    const isPhp = (edge: number): boolean => codebase.at(ledger.ownerOf(edge))?.file.language === 'php';
    for (const [whole, edges] of ledger.byName) {
      const name = lastWord(whole);
      append(this.unresolved, name, edges);
      if (edges.some(isPhp)) append(this.unresolved, name.toLowerCase(), edges.filter(isPhp));
    }
  }

  of(declared: Declared): number {
    // The table of words has no name beyond ASCII, so nothing is known of the mentions of such a name.
    if (!this.unexplained.knows(declared.name)) return Used.inProduction;
    // A type may need a member only to fit an interface that it never names, and a test may replace one.
    if (isMember(this.codebase, declared) && this.hasNamesake(declared)) return Used.inProduction;
    const { file, line, endLine } = declared;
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
    const statement = REEXPORT.find(([path]) => path.test(file.path))?.[1];
    if (!statement) return false;
    const above = this.codebase.source(file, line - 500, line);
    const opener = above.findLast((text) => /^\S/.test(text)) ?? '';
    const isRenamed = new RegExp(`\\b${name.replace(/\W/g, '.')} as (?!${name.replace(/\W/g, '.')}\\b)`).test(
      above.at(-1) ?? '',
    );
    return !isRenamed && statement.test(opener);
  }

  private hasNamesake({ id, name }: Declared): boolean {
    return this.namesakes.get(name)?.some((other) => other !== id) ?? false;
  }

  private *placesOf(declared: Declared): Generator<Place> {
    const { id, name, signature } = declared;
    yield* this.edgesTo(id);
    // The linker binds a site to one of several that a build tag, a platform or a structural type may swap.
    for (const other of this.namesakes.get(name) ?? []) {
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
