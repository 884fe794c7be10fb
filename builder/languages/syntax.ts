import { readFileSync } from 'node:fs';
import { Language, Parser, type TreeCursor } from 'web-tree-sitter';
import { assetPath } from '../assets.ts';

const NO_CHILDREN: Syntax[] = [];

/** A tree-sitter node, copied out once: each read of a node that stays in wasm memory is a costly call. */
export class Syntax {
  /** Named nodes, comments among them. */
  children: Syntax[] = NO_CHILDREN;
  /** Keywords and operators. Brackets, commas and semicolons are dropped. */
  tokens: Syntax[] = NO_CHILDREN;
  /** The named sibling before it: where a doc comment is found. */
  previous: Syntax | undefined = undefined;

  constructor(
    private readonly source: Source,
    readonly type: string,
    /** The field of its parent that it fills. */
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
export class Source {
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
  /** For `FileFacts.partial`. What did parse is in the tree all the same. */
  error: string | undefined;
}

interface Grammar {
  /** By type id; undefined for punctuation. */
  types: (string | undefined)[];
  named: boolean[];
  roles: (string | null)[];
}

const PUNCTUATION = new Set(['(', ')', '[', ']', '{', '}', ',', ';', '"', "'"]);
const ERROR_TYPE = 65535;

function copyTree(cursor: TreeCursor, source: Source, { types, named, roles }: Grammar): Syntax {
  const root = new Syntax(source, cursor.nodeType, null, cursor.startIndex, cursor.endIndex, undefined);
  let parent: Syntax | undefined = cursor.gotoFirstChild() ? root : undefined;
  while (parent) {
    const id = cursor.nodeTypeId;
    const type = id === ERROR_TYPE ? 'ERROR' : types[id];
    if (type !== undefined) {
      const role = roles[cursor.currentFieldId] ?? null;
      const node: Syntax = new Syntax(source, type, role, cursor.startIndex, cursor.endIndex, parent);
      if (id === ERROR_TYPE || named[id]) {
        node.previous = parent.children.at(-1);
        if (node.previous) parent.children.push(node);
        else parent.children = [node];
        if (cursor.gotoFirstChild()) {
          parent = node;
          continue;
        }
      } else if (parent.tokens.length) parent.tokens.push(node);
      else parent.tokens = [node];
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = parent.parent;
    }
  }
  return root;
}

let runtime: Promise<void> | undefined;

/** Loads a grammar that the build put in dist/grammars. */
export async function loadParser(name: string): Promise<(text: string) => Parsed> {
  runtime ??= Parser.init({ locateFile: () => assetPath('grammars/runtime.wasm') });
  await runtime;
  const language = await Language.load(readFileSync(assetPath(`grammars/${name}.wasm`)));
  const parser = new Parser().setLanguage(language);
  const ids = Array.from({ length: language.nodeTypeCount }, (_, id) => id);
  const named = ids.map((id) => language.nodeTypeIsNamed(id));
  const types = ids
    .map((id) => language.nodeTypeForId(id) ?? '')
    .map((type) => (PUNCTUATION.has(type) ? undefined : type));
  const grammar = { types, named, roles: language.fields };

  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`the ${name} parser gave no tree`);
    const cursor = tree.walk();
    try {
      let broken = tree.rootNode.hasError ? tree.rootNode : undefined;
      for (let next = broken; next; next = next.children.find((child) => child.hasError)) broken = next;
      const error = broken && `syntax error at line ${broken.startPosition.row + 1}`;
      return { root: copyTree(cursor, new Source(text), grammar), error };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}
