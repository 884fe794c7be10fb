// Tells who uses a declaration, by every kind of evidence that a digest has: edges, unresolved sites and words of text.
import { append, groupBy } from '../../../src/common/collections.ts';
import type { Codebase, CodeFile, Declared } from '../code/codebase.ts';
import { nameOf } from '../code/numbering.ts';
import type { Chunk } from '../code/text.ts';
import type { Entry } from '../code/unexplained.ts';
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
  private readonly unexplained: Map<string, Entry>;
  private readonly chunks: Map<number, Chunk>;
  /** The ids of the declarations and stand-ins that have each name. */
  private readonly namesakes = new Map<string, number[]>();
  /** The ledger's sites by name. PHP ignores the case of most names, so its own are there in lower case too. */
  private readonly unresolved = new Map<string, Place[]>();

  constructor(
    private readonly codebase: Codebase,
    entries: readonly Entry[],
  ) {
    const { numbering, pairs, sites, text } = codebase.written;
    this.unexplained = new Map(entries.map((entry) => [entry.name, entry]));
    this.chunks = new Map(text.chunks.map((chunk) => [chunk.id, chunk]));
    for (const [id, , name, label] of numbering.rows) if (label !== 'Module') append(this.namesakes, name, id);
    for (const [standIn, open] of groupBy(pairs.unresolved, (site) => site.standIn)) {
      const name = lastWord(nameOf(standIn));
      for (const { owner, edge } of open) {
        const place = this.placeIn(owner, sites.lineOf(edge) ?? 0);
        append(this.unresolved, name, place);
        if (place.file?.language === 'php') append(this.unresolved, name.toLowerCase(), place);
      }
    }
  }

  of(declared: Declared): number {
    // The table of words has no name beyond ASCII, so nothing is known of the mentions of such a name.
    if (!this.unexplained.has(declared.name)) return Used.inProduction;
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
    // A type may need a member only to fit an interface that it never names, and a test may replace one.
    return isMember(this.codebase, declared) && this.hasNamesake(declared) ? Used.inProduction : used;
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
    const above = this.codebase.source(file, line - 500, line);
    const opener = above.findLast((text) => /^\S/.test(text)) ?? '';
    const isRenamed = new RegExp(`\\b${name.replace(/\W/g, '.')} as (?!${name.replace(/\W/g, '.')}\\b)`).test(
      above.at(-1) ?? '',
    );
    return !isRenamed && REEXPORT.some(([path, statement]) => path.test(file.path) && statement.test(opener));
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
    for (const pair of this.codebase.usesOf(id))
      for (const line of this.codebase.linesOf(pair)) yield this.placeIn(pair.src, line);
  }

  private *mentionsOf({ name, file }: Declared): Generator<Place> {
    yield* this.unresolved.get(name) ?? [];
    if (file.language === 'php') yield* this.unresolved.get(name.toLowerCase()) ?? [];
    const postings = this.unexplained.get(name)?.postings ?? [];
    for (let at = 0; at < postings.length; at += 3) {
      const path = this.chunks.get(postings[at] as number)?.pieces[postings[at + 1] as number]?.[0];
      const holder = this.codebase.files.get(path ?? '');
      yield { file: holder, line: postings[at + 2] as number, test: holder?.role === 'test' };
    }
  }

  private placeIn(id: number, line: number): Place {
    const owner = this.codebase.at(id);
    return { file: owner?.file, line, test: owner?.test ?? false };
  }
}
