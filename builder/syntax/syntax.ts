// Parses text with a tree-sitter grammar, and copies the tree into plain objects for the front ends to walk.
import { readFileSync } from 'node:fs';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { assetPath } from '../common/assets.ts';
import { ERROR_TYPE, type Productions, productionsOf, walkTree } from './subtrees.ts';

const NO_CHILDREN: Syntax[] = [];

/** A tree-sitter node, copied out once: each read of a node that stays in wasm memory is a costly call. */
export class Syntax {
  /** Named nodes, comments among them. */
  children: Syntax[] = NO_CHILDREN;
  /** Keywords and operators. Brackets, commas and semicolons are dropped. */
  tokens: Syntax[] = NO_CHILDREN;
  /** The named sibling before this node, which is where a doc comment is found. */
  previous: Syntax | undefined = undefined;
  /** The id of the node's term, once a front end has read the node as an expression. */
  term = -1;

  constructor(
    private readonly source: SourceText,
    readonly type: string,
    /** The name of the parent's field that this node fills, such as `body`. */
    readonly role: string | null,
    readonly start: number,
    readonly end: number,
    readonly parent: Syntax | undefined,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  field(role: string): Syntax | undefined {
    for (const child of this.children) if (child.role === role) return child;
    for (const token of this.tokens) if (token.role === role) return token;
    return undefined;
  }

  fields(role: string): Syntax[] {
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): Syntax | undefined {
    return this.children.find((child) => child.type === type);
  }

  hasToken(type: string): boolean {
    return this.tokens.some((token) => token.type === type);
  }
}

/** A text and its lines, which end at `\n` alone, as git counts them. */
export class SourceText {
  private readonly starts = [0];

  constructor(readonly text: string) {
    for (let i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) this.starts.push(i + 1);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.starts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

export interface Parsed {
  root: Syntax;
  /** Describes the first syntax error, for `FileFacts.partial`. What did parse is still in the tree. */
  error: string | undefined;
}

interface Grammar {
  /** The name of each node type, indexed by type id. Undefined for punctuation, which is dropped. */
  types: (string | undefined)[];
  named: boolean[];
  roles: (string | null)[];
  productions: Productions;
}

const PUNCTUATION = new Set(['(', ')', '[', ']', '{', '}', ',', ';', '"', "'"]);

/**
 * The wasm memory's size in pages of 64 KB, as the runtime would choose. It is made here so that trees can be read from
 * it.
 */
const MEMORY = { initial: 512, maximum: 32_768 };

/**
 * Appends a node. Short lists are rebuilt at their exact size, since V8's `push` reserves 17 slots and most nodes have
 * one or two children.
 */
function added(list: Syntax[], node: Syntax): Syntax[] {
  if (list.length === 0) return [node];
  if (list.length === 1) return [list[0] as Syntax, node];
  if (list.length === 2) return [list[0] as Syntax, list[1] as Syntax, node];
  list.push(node);
  return list;
}

function copyTree(memory: WebAssembly.Memory, tree: Tree, source: SourceText, grammar: Grammar): Syntax {
  const { types, named, roles, productions } = grammar;
  let root: Syntax | undefined;
  walkTree<Syntax>(memory, tree, productions, (id, field, start, end, parent) => {
    const type = id === ERROR_TYPE ? 'ERROR' : types[id];
    if (type === undefined) return undefined;
    const node = new Syntax(source, type, roles[field] ?? null, start, end, parent);
    if (!parent) root = node;
    else if (id !== ERROR_TYPE && !named[id]) {
      parent.tokens = added(parent.tokens, node);
      return undefined;
    } else {
      if (parent.children !== NO_CHILDREN) node.previous = parent.children[parent.children.length - 1];
      parent.children = added(parent.children, node);
    }
    return node;
  });
  if (!root) throw new Error('the parser gave a tree with no root');
  return root;
}

async function startRuntime(): Promise<WebAssembly.Memory> {
  const wasmMemory = new WebAssembly.Memory(MEMORY);
  const options = { wasmMemory, locateFile: () => assetPath('grammars/runtime.wasm') };
  await Parser.init(options);
  return wasmMemory;
}

let runtime: Promise<WebAssembly.Memory> | undefined;

const started = (): Promise<WebAssembly.Memory> => (runtime ??= startRuntime());

/** Loads a grammar from dist/grammars. */
export async function loadGrammar(name: string): Promise<Language> {
  await started();
  return Language.load(readFileSync(assetPath(`grammars/${name}.wasm`)));
}

/** Describes a tree's first syntax error, if it has one. */
export function syntaxErrorIn({ rootNode }: Tree, source: SourceText): string | undefined {
  let broken = rootNode.hasError ? rootNode : undefined;
  for (let next = broken; next; next = next.children.find((child) => child.hasError)) broken = next;
  return broken && `syntax error at line ${source.lineAt(broken.startIndex)}`;
}

/**
 * Makes the parser of a grammar. If a front end rewrote `text` to suit the grammar, it passes the original as
 * `shown`, and nodes take their text from that.
 */
export async function loadParser(name: string): Promise<(text: string, shown?: string) => Parsed> {
  const memory = await started();
  const language = await loadGrammar(name);
  const parser = new Parser().setLanguage(language);
  const ids = Array.from({ length: language.nodeTypeCount }, (_, id) => id);
  const named = ids.map((id) => language.nodeTypeIsNamed(id));
  const types = ids
    .map((id) => language.nodeTypeForId(id) ?? '')
    .map((type) => (PUNCTUATION.has(type) ? undefined : type));
  const grammar = { types, named, roles: language.fields, productions: productionsOf(memory, language) };

  return (text, shown = text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`the ${name} parser gave no tree`);
    try {
      const source = new SourceText(shown);
      return { root: copyTree(memory, tree, source, grammar), error: syntaxErrorIn(tree, source) };
    } finally {
      tree.delete();
    }
  };
}
