// How templates enter the graph. Most are read by a framework once the tree is linked, since only the code that renders
// one says what its names mean: each use then arrives as a `TemplateUse`. A template that is a language's own code amid
// markup, as Razor is C#, arrives before linking as a `Translation`, and is linked like any other file.
import { sha256Of } from '../common/checksums.ts';
import type { Decl, FileFacts, Site, SiteKind } from '../facts/facts.ts';
import { PackedFacts, packFacts } from '../facts/packed.ts';
import type { GraphNode } from '../graph/graph.ts';
import type { Tree } from '../source/tree.ts';
import { SourceText } from '../syntax/syntax.ts';
import type { Language } from './language.ts';
import type { Target } from './targets.ts';
import type { ParsedFile, Sym } from './unit.ts';

/** A use of a name in a template, or of a template by the code that renders it. */
export interface TemplateUse {
  kind: SiteKind | 'RENDERS';
  /** The declaration that holds the use, or the path of the template that does. */
  from: Sym | string;
  /** A string is the path of a template. */
  to: Target | string;
  line: number;
  /** The offset of `name`, where the use spells a name that it explains. */
  at?: number;
  name: string;
}

/** The node of a template that no front end reads, such as the text of an e-mail. */
export function fileNode(path: string, text: string): GraphNode {
  const span = { line: 1, _name_line: 1, end_line: text.trimEnd().split('\n').length };
  const properties = { name: path.slice(path.lastIndexOf('/') + 1), file: path, ...span };
  return { key: path, label: 'Module', extraLabels: [], properties };
}

export interface Translation {
  path: string;
  code: string;
  /** The extension that `code` is read with, if not its language's first. */
  extension?: string;
  /** For each character of `code`, its offset in the template, or -1 where the translator wrote it. */
  origins: readonly number[];
  /** The name of a class that the translator wrote, and that is a node because other files use it. */
  exposed?: string;
}

/** Moves a translation's facts to their places in the template, and drops the nodes and sites that it does not spell. */
function placed({ code, origins, exposed }: Translation, text: string, facts: FileFacts): FileFacts {
  const [source, translated] = [new SourceText(text), new SourceText(code)];
  const lastLine = source.lineAt(text.length - 1);
  const lines = new Map<number | undefined, number>();
  for (const [at, origin] of origins.entries())
    if (origin >= 0) lines.set(translated.lineAt(at), source.lineAt(origin));
  const originOf = (at = -1): number => origins[at] ?? -1;
  const decls = facts.decls.map((decl, id): Decl => {
    const at = originOf(decl.at);
    if (id === 0 || (at < 0 && decl.kind === 'type' && decl.name === exposed))
      return { ...decl, at: undefined, line: 1, startLine: 1, endLine: lastLine };
    if (at < 0) return { ...decl, at: undefined, label: undefined };
    const line = source.lineAt(at);
    const startLine = Math.min(line, lines.get(decl.startLine) ?? line);
    return { ...decl, at, line, startLine, endLine: Math.max(line, lines.get(decl.endLine) ?? line) };
  });
  const sites = facts.sites.flatMap(([kind, term, owner, , at, ref]): Site[] =>
    originOf(at) < 0 ? [] : [[kind, term, owner, source.lineAt(originOf(at)), originOf(at), ref]],
  );
  const locals = facts.locals.map(originOf).filter((at) => at >= 0);
  const partial = facts.partial?.replace(/(?<=line )\d+/, (line) => String(lines.get(Number(line)) ?? lastLine));
  return { decls, scopes: facts.scopes, terms: facts.terms, sites, locals, partial };
}

/** The facts of a tree's translated templates. `parse` reads code as a file with that extension, and gives nothing if it cannot. */
export async function translatedFiles(
  tree: Tree,
  frameworks: readonly Translating[],
  parse: (path: string, extension: string, code: string) => Promise<FileFacts | undefined>,
): Promise<ParsedFile[]> {
  const files: Promise<ParsedFile[]>[] = [];
  for (const { language, paths, translator } of frameworks) {
    if (!translator || !tree.paths.some((path) => paths?.test(path))) continue;
    const read = async (translation: Translation): Promise<ParsedFile[]> => {
      const { path, code, extension = language.extensions[0] ?? '' } = translation;
      const facts = await parse(path, extension, code);
      if (!facts) return [];
      const text = tree.text(path) ?? '';
      const packed = packFacts(placed(translation, text, facts));
      return [{ path, language, facts: new PackedFacts(packed), id: sha256Of(packed) + sha256Of(text) }];
    };
    files.push(...(await translator()).translate(tree).map(read));
  }
  return (await Promise.all(files)).flat();
}

export interface Translating {
  language: Language;
  paths?: RegExp;
  /** For templates that are code of `language`. Loaded only for a tree in which one of the paths matches. */
  translator?(): Promise<{ translate(tree: Tree): Translation[] }>;
}
