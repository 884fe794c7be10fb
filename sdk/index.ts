// What a plugin's author imports, as `edgeplane/sdk`.

export type Json = string | number | boolean | null | undefined | Json[] | { [name: string]: Json };

export interface Node {
  /** Unique in the graph: the language's own qualified name. */
  key: string;
  /** One word, such as `Function`. `Module` is for a file's own node, and `UnresolvedRef` for what was not bound. */
  label: string;
  /** `External` marks a stand-in for something outside the tree. */
  extraLabels?: string[];
  /** Default: the last segment of the key. */
  name?: string;
  /** The file that declares the node. In the one-function form it is filled in. */
  file?: string;
  /** On a file's own node, in place of `file` and lines. */
  path?: string;
  /** The first line is 1. */
  line?: number;
  end_line?: number;
  signature?: string;
  doc_comment?: string;
  test_flag?: boolean;
  /** The routes that the node serves, each as `METHOD /path/{}`. */
  serves?: string[];
  requests?: string[];
  /** Any other property. One that begins with `_` is hidden from text answers. */
  [property: string]: Json;
}

export interface Edge {
  src: string;
  dst: string;
  /** One word, such as `CALLS`, `CONTAINS` or `USES_TYPE`. */
  type: string;
  /** The edge's line, in the file of `src`. */
  line?: number;
  [property: string]: Json;
}

export interface Facts {
  nodes: Node[];
  edges: Edge[];
  /** Blind spots that the snapshot should name. */
  notes?: string[];
}

export interface File {
  path: string;
  text: string;
  bytes: Uint8Array;
}

export interface Context {
  /** From `[plugins.<name>]` in edgeplane.toml. A value that is no string arrives as JSON. */
  options: Record<string, string>;
  /** The commit's paths that end so, sorted. */
  list(suffix: string): string[];
  /** Undefined for a file that is missing, withheld or outside the root. */
  read(path: string): File | undefined;
  /** The plane's name. */
  label(): string | undefined;
}

interface Manifest {
  name: string;
  version: string;
  /** The extensions of the files that the plugin reads, in lower case and with no dot. */
  extensions: string[];
}

/** The one-function form: each file gives its own facts. To give a file up, throw. */
export interface Plugin extends Manifest {
  parse(file: File, context: Context): Facts;
}

/** For a language whose names cross files: `parse` gives anything that JSON can hold, and `link` gets all of it. */
export interface LinkingPlugin<Parsed> extends Manifest {
  parse(file: File, context: Context): Parsed;
  link(files: Parsed[], context: Context): Facts;
}

export function definePlugin(plugin: Plugin): Plugin;
export function definePlugin<Parsed>(plugin: LinkingPlugin<Parsed>): LinkingPlugin<Parsed>;
export function definePlugin<Definition>(plugin: Definition): Definition {
  return plugin;
}

/** The stand-in for a name that could not be bound. An edge to it goes to the ledger. */
export const unresolved = (file: string, name: string, reason: string): Node => ({
  key: `?::${file}::${name}`,
  label: 'UnresolvedRef',
  name,
  file,
  _reason: reason,
});

/** The stand-in for something outside the tree. */
export const external = (key: string): Node => ({ key, label: 'Symbol', extraLabels: ['External'] });
