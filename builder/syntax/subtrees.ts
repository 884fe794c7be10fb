// Reads tree-sitter's trees where they lie in wasm memory, which is many times faster than its cursor. The offsets are
// those of subtree.h and parser.h in the pinned runtime; test/languages/syntax.test.ts holds them against the cursor.
import type { Language, Tree } from 'web-tree-sitter';

const SUBTREE_BYTES = 8;
/** A small leaf is packed into the eight bytes that otherwise point to a node. */
const INLINE = { flag: 1, visible: 2, extra: 8, symbol: 1, padding: 6, size: 7 } as const;
const NODE = {
  padding: 4,
  size: 16,
  children: 36,
  symbol: 40,
  flags: 44,
  production: 66,
  visible: 1,
  extra: 4,
} as const;
const LANGUAGE = { productions: 28, width: 36, fieldSlices: 64, fields: 68, publicSymbols: 76, aliases: 84 } as const;

export const ERROR_TYPE = 65535;

/**
 * A grammar's tables. Each production has `width` entries, one for each child that is not an "extra" such as a comment.
 */
export interface Productions {
  width: number;
  aliases: Uint16Array;
  fields: Uint16Array;
  /** The public type id of each grammar symbol. */
  types: Uint16Array;
}

/** Takes a visible node. It returns what that node's children are added to, or undefined to skip them. */
export type Visit<Parent> = (
  type: number,
  field: number,
  start: number,
  end: number,
  parent: Parent | undefined,
) => Parent | undefined;

const addressOf = (handle: Language | Tree): number => (handle as unknown as [number])[0];

export function productionsOf({ buffer }: WebAssembly.Memory, language: Language): Productions {
  const view = new DataView(buffer);
  const word = (offset: number): number => view.getUint32(addressOf(language) + offset, true);
  const table = (at: number, length: number): Uint16Array =>
    at ? new Uint16Array(buffer, at, length).slice() : new Uint16Array(length);
  const count = word(LANGUAGE.productions);
  const width = view.getUint16(addressOf(language) + LANGUAGE.width, true);
  const fields = new Uint16Array(count * width);
  const slices = table(word(LANGUAGE.fieldSlices), count * 2);
  for (let production = 0; production < count; production++) {
    const first = word(LANGUAGE.fields) + 4 * (slices[2 * production] as number);
    for (let i = 0; i < (slices[2 * production + 1] as number); i++) {
      const entry = first + 4 * i;
      const inherited = view.getUint8(entry + 3);
      if (!inherited) fields[production * width + view.getUint8(entry + 2)] ||= view.getUint16(entry, true);
    }
  }
  const aliases = table(word(LANGUAGE.aliases), count * width);
  return { width, aliases, fields, types: table(word(LANGUAGE.publicSymbols), language.nodeTypeCount) };
}

/** Visits the nodes that a cursor would, in its order. It keeps a stack of its own, since a tree may be of any depth. */
export function walkTree<Parent>(
  { buffer }: WebAssembly.Memory,
  tree: Tree,
  { width, aliases, fields, types }: Productions,
  visit: Visit<Parent>,
): void {
  const [bytes, halves, words] = [new Uint8Array(buffer), new Uint16Array(buffer), new Uint32Array(buffer)];
  const stack: number[] = [];
  const parents: (Parent | undefined)[] = [];
  let parent: Parent | undefined;
  // The state within one node: the address of its next subtree, the address after its last, the next subtree's entry in
  // `Productions`, and the field that a hidden node passes down.
  let [at, last, entry, inherited] = [addressOf(tree), addressOf(tree) + SUBTREE_BYTES, -1, 0];
  // The position in the text, in bytes of UTF-16. A node's padding is also that of its first child.
  let offset = 0;
  for (;;) {
    while (at === last) {
      if (stack.length === 0) return;
      offset = stack.pop() as number;
      inherited = stack.pop() as number;
      entry = stack.pop() as number;
      last = stack.pop() as number;
      at = stack.pop() as number;
      parent = parents.pop();
    }
    const head = bytes[at] as number;
    const node = head & INLINE.flag ? 0 : (words[at >>> 2] as number);
    const start = offset + ((node ? words[(node + NODE.padding) >>> 2] : bytes[at + INLINE.padding]) as number);
    const end = start + ((node ? words[(node + NODE.size) >>> 2] : bytes[at + INLINE.size]) as number);
    const flags = node ? (bytes[node + NODE.flags] as number) : head;
    const extra = flags & (node ? NODE.extra : INLINE.extra);
    let [alias, field] = [0, extra ? 0 : inherited];
    if (!extra && entry >= 0) {
      alias = aliases[entry] as number;
      field = fields[entry++] || inherited;
    }
    let inner = parent;
    if (alias || flags & (node ? NODE.visible : INLINE.visible)) {
      const symbol = alias || ((node ? halves[(node + NODE.symbol) >>> 1] : bytes[at + INLINE.symbol]) as number);
      inner = visit(symbol === ERROR_TYPE ? symbol : (types[symbol] as number), field, start >>> 1, end >>> 1, parent);
      field = 0;
    }
    at += SUBTREE_BYTES;
    const count = node && inner ? (words[(node + NODE.children) >>> 2] as number) : 0;
    if (count === 0) {
      offset = end;
      continue;
    }
    stack.push(at, last, entry, inherited, end);
    parents.push(parent);
    const production = halves[(node + NODE.production) >>> 1] as number;
    at = node - count * SUBTREE_BYTES;
    last = node;
    entry = production ? production * width : -1;
    inherited = field;
    parent = inner;
  }
}
