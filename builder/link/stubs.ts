// Chooses the library stubs that a tree needs. A stub declares a library's types in the library's own language. It is
// linked like any file, and what it declares becomes `External` stand-ins.
//
//   libraries/java/java.util.java               directly in the language's folder, so it always loads
//   libraries/java/org.mockito/stubbing.java    loads with `import org.mockito.Mockito`, as do the files beside it
//   libraries/typescript/@angular/core/index.d.ts   loads with `@angular/core` or `@angular/core/testing`
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { remembered } from '../../src/common/collections.ts';
import { assetPath } from '../common/assets.ts';
import type { FileFacts, Term } from '../facts/facts.ts';
import { importsOf, PackedFacts } from '../facts/packed.ts';
import type { Tree } from '../source/tree.ts';
import { familyOf, type Language, languagesIn } from './language.ts';
import type { ParsedFile } from './unit.ts';

export interface StubOptions {
  languages: readonly Language[];
  /** Gives a stub's facts, from a cache if there is one. */
  parse(language: Language, path: string, text: string): Promise<FileFacts>;
  /** Holds a folder of stubs for each language. The default is the one that the build copied. */
  root?: string;
}

/** Stubs that load together. `name` is their folder, and is empty for a language's built-ins. */
interface Package {
  language: Language;
  name: string;
  paths: string[];
}

const MAX_NAME_SEGMENTS = 8;

/** One spelling for `a.b`, `a/b`, `::a::b` and `<a/b>`. A relative import keeps its dot, so it names no package. */
const dotted = (name: string): string => name.replace(/^(?:(?:extern)?:+|[<"])|[>"]$/g, '').replace(/\/|::/g, '.');

/** A package is the highest folder on a path that holds a file itself, so `@angular` and `github.com` are none. */
function packagesOf(language: Language, root: string): Package[] {
  const folder = join(root, language.name);
  const walk = (above: string, owner?: Package): Package[] => {
    const entries = readdirSync(join(folder, above), { withFileTypes: true }).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    );
    const paths = entries.filter((entry) => entry.isFile()).map(({ name }) => above + name);
    const made = owner || !paths.length ? undefined : { language, name: dotted(above.slice(0, -1)), paths };
    owner?.paths.push(...paths);
    const folders = entries.filter((entry) => entry.isDirectory());
    const inner = folders.flatMap(({ name }) => walk(`${above}${name}/`, above ? (owner ?? made) : undefined));
    return made ? [made, ...inner] : inner;
  };
  return existsSync(folder) ? walk('') : [];
}

/** Every name and chain of members that a file writes, such as `org.mockito.Mockito`. */
function qualifiedNames(facts: FileFacts): string[] {
  const { terms } = facts;
  const spelled = (term: Term | undefined, depth: number): string | undefined => {
    if (term?.[0] === 'name') return term[2];
    if (term?.[0] !== 'member' || depth === 0) return undefined;
    const holder = terms[term[1]];
    // C# spells `global::` as an empty import.
    if (holder?.[0] === 'import' && !holder[1]) return term[2];
    const above = spelled(holder, depth - 1);
    return above && `${above}.${term[2]}`;
  };
  const names = terms.flatMap((term) => spelled(term, MAX_NAME_SEGMENTS) ?? []);
  // A large tree's terms do not all fit in memory at once.
  if (facts instanceof PackedFacts) facts.release();
  return names;
}

/** The built-ins of a tree's languages, and each package that the tree or a loaded stub imports. */
export async function loadStubs(tree: Tree, files: readonly ParsedFile[], options: StubOptions): Promise<ParsedFile[]> {
  const { parse, root = assetPath('libraries') } = options;
  const languages = languagesIn(tree, files, options.languages);
  const packages = languages.flatMap((language) => packagesOf(language, root));
  const named = new Map<string, Set<string>>();
  const namesOf = (language: Language): Set<string> => remembered(named, familyOf(language), () => new Set());
  const note = ({ language, facts }: ParsedFile): void => {
    const names = namesOf(language);
    for (const specifier of importsOf(facts)) names.add(dotted(language.packageOf?.(specifier) ?? specifier));
    if (language.qualifiesNames) for (const name of qualifiedNames(facts)) names.add(name);
  };
  const isNeeded = ({ language, name }: Package): boolean => {
    const prefix = `${name}.`;
    for (const used of namesOf(language)) if (used === name || used.startsWith(prefix)) return true;
    return name === '';
  };
  const read = async (language: Language, path: string): Promise<ParsedFile> => {
    const text = readFileSync(join(root, language.name, path), 'utf8');
    return { path, language, facts: await parse(language, path, text) };
  };

  const offered = new Set(packages.flatMap(({ language, name }) => (name ? familyOf(language) : [])));
  for (const file of files) if (offered.has(familyOf(file.language))) note(file);
  for (const language of languages)
    for (const name of (await language.rules()).projectImports?.(tree) ?? []) namesOf(language).add(name);

  const loaded = new Map<Package, ParsedFile[]>();
  for (let next = packages.filter(isNeeded); next.length; ) {
    await Promise.all(
      next.map(async (each) => {
        const stubs = await Promise.all(each.paths.map((path) => read(each.language, path)));
        loaded.set(each, stubs);
        stubs.forEach(note);
      }),
    );
    next = packages.filter((each) => !loaded.has(each) && isNeeded(each));
  }
  return packages.flatMap((each) => loaded.get(each) ?? []);
}
