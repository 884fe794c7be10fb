import type { FileFacts } from '../facts/facts.ts';
import type { Manifest } from '../manifests/manifest.ts';
import type { Problem, Tree } from '../source/tree.ts';
import type { Linker } from './linker.ts';
import type { Semantics } from './semantics.ts';
import type { ExtraIds } from './surface.ts';

/** Runs in a parse process. It gets no path, so that a blob's facts hold wherever the file lies. */
export type FrontEnd = (text: string, extension: string) => FileFacts;

/** The offset of a name in a file. */
export interface Position {
  file: string;
  at: number;
}

/** What a compiler says that the name at a site means: a declaration's name in the tree, or a key outside it. */
export interface ExactBinding {
  site: Position;
  target: Position | { external: string };
  /** The edge's `_resolved_by`. */
  by: string;
}

export interface CheckMeans {
  /** The source. It is not read from the rules' own tree, where any text that is read counts as a manifest. */
  tree: Tree;
  /** What the compiler answered, as plain data by a hash of all that it was given: in the last digest, and in this one. */
  answered: { before?: ReadonlyMap<string, unknown>; now: Map<string, unknown> };
}

/** What a language has learnt about one tree. It may add fields for the languages that are built on it. */
export interface ProjectState {
  semantics: Semantics;
  manifests: Manifest[];
  /** Asks a compiler about the sites that the linker left open. `notes` say what it could not do. */
  check?(open: readonly Position[], means: CheckMeans): Promise<{ bindings: ExactBinding[]; notes: string[] }>;
  /**
   * Lets a digest link only the files that a change reaches. Without it, any change links the language's whole family.
   * It promises that the rules get at other files only through look-ups, the values that those give, the texts and paths
   * that they ask for, and what they tell `Linker.reads`. `layout` gives all else that they make of the whole tree.
   */
  reuse?: { ids: ExtraIds; layout(): unknown };
}

/** The half of a language that sees the whole tree. */
export interface Rules {
  /** What a tree's manifests import on behalf of its files, so that those packages' stubs load. */
  projectImports?(tree: Tree): string[];
  /**
   * Called before any term is evaluated: read manifests here, and report those that are broken. `bases` are what this
   * method returned for each language of `Language.builtOn`.
   */
  project(tree: Tree, linker: Linker, report: (problem: Problem) => void, ...bases: ProjectState[]): ProjectState;
}

/** How a language passes values, where it differs from most. The value evaluator asks these. */
interface Traits {
  /** An extension method lists its receiver as its first parameter, so `a.F(b)` runs `F(a, b)`. */
  receiverIsParameter?: boolean;
  /** A method's receiver is declared as the first variable of its body. */
  receiverIsVariable?: boolean;
  /** The name that a module binds when it exports one value in place of its members. */
  wholeExport?: string;
  /** A loop over a map gives its values, and the operation `key` gives their keys. */
  loopsOverValues?: boolean;
}

/** Both halves load on demand, so a digest pays only for the languages that it meets. */
export interface Language {
  name: string;
  /** Languages of one family are linked together, and see nothing of any other. The default is its own name. */
  family?: string;
  version: string;
  /** The language's file extensions, in lower case and without the dot. */
  extensions: readonly string[];
  /** Paths that have one of those extensions and are not in the language, such as a template's. */
  except?: RegExp;
  /** Names of source files that have no extension. They are read as if they had the first one. */
  fileNames?: readonly string[];
  /** Names of files that make its rules load even with no source beside them, as in a repository of one parent POM. */
  manifests?: readonly string[];
  /** The related languages whose library and project state this language shares. Their rules load first. */
  builtOn?: readonly Language[];
  traits?: Traits;
  /** Its front end finds declarations and no uses of them, which answers then have to say. */
  outlineOnly?: boolean;
  /** Code may use a package by its full name with no import, so names count as imports when stubs are chosen. */
  qualifiesNames?: boolean;
  /** The folder of stubs that an import asks for, where the import does not start with that folder's name. */
  packageOf?(specifier: string): string;
  /** `readers` are the hooks of its frameworks, of a type that the front end defines. See `Framework.reader`. */
  frontEnd(readers: readonly unknown[]): Promise<FrontEnd>;
  rules(): Promise<Rules>;
}

export const familyOf = ({ family, name }: Language): string => family ?? name;

/** The languages that take part in linking a tree, each after those that it is built on. */
export function languagesIn(
  tree: Tree,
  files: readonly { language: Language }[],
  known: readonly Language[],
): Language[] {
  const names = new Set(tree.paths.map((path) => path.slice(path.lastIndexOf('/') + 1)));
  const declared = known.filter(({ manifests }) => manifests?.some((name) => names.has(name)));
  return [...new Set([...files.flatMap(({ language }) => [...(language.builtOn ?? []), language]), ...declared])];
}
