// Finds a file's declarations with a tree-sitter query. The names of the captures say what each node is:
//
//   @Class, @Function…  a declaration, with that label. In a type, a Function is a Method and a Variable is a Field
//   @extension          adds members to the type that it names, and is no node
//   @package            qualifies what it holds or, if it has no body, the rest of the file
//   @name, @title       its name. Dots and colons in a @name part it from its qualifiers, and a @title is taken whole
//   @head               where its signature ends, if that is not at its `body` field
//   @body               where it ends, if the grammar puts its body beside it
//   @local              a block whose declarations are left out
//   @comment            documents the declaration on the next line
//   @attribute          belongs to the declaration after it. @doc is the text in it that documents that declaration
//   @about              documents the declaration around it
import { type Node, Parser, Query, type QueryMatch } from 'web-tree-sitter';
import type { FrontEnd } from '../../../link/api.ts';
import { loadGrammar, SourceText, syntaxErrorIn } from '../../../syntax/syntax.ts';
import { type Found, factsOf, type Range } from './outline.ts';

export interface Outliner {
  grammar: string;
  query: string;
  /** What opens and closes a comment, where that is not as in C. */
  commentMarks?: RegExp;
  /** Rewrites what the grammar cannot read, keeping every offset. */
  respell?(text: string): string;
  /** Tells overloads apart. */
  suffix?(declaration: Node, head: Node | undefined): string | undefined;
  /** `before` is the declaration's text up to its name. */
  visibility?(before: string, name: string): string | undefined;
  /** Functions in a row with one name and suffix are clauses of one function. */
  hasClauses?: boolean;
}

const TYPES = new Set(['Class', 'Struct', 'Enum', 'Interface', 'Trait', 'Extension', 'extension']);
const QUALIFIED = /^[\p{L}_][\p{L}\p{N}_]*(?:[.:][\p{L}_][\p{L}\p{N}_]*)+$/u;
/** Modifiers stand this near to their declaration. The limit keeps a very long line from being read again and again. */
const MAX_MODIFIERS = 200;

/** A comment or an attribute, which may lead up to a declaration. */
type Lead = Range & { isComment: boolean; doc?: string };

const captured = ({ captures }: QueryMatch, name: string): Node | undefined =>
  captures.find((capture) => capture.name === name)?.node;

/** The offset after the last character before `offset` that is no white space. */
function trimmed(text: string, offset: number): number {
  let end = offset;
  while (end > 0 && /\s/.test(text.charAt(end - 1))) end--;
  return end;
}

/** Grammars leave some modifiers outside a declaration's node, as Lua's does `local`. They stand on its line. */
function withModifiers(text: string, start: number): number {
  const before = text.slice(Math.max(0, start - MAX_MODIFIERS), start);
  const line = before.slice(before.lastIndexOf('\n') + 1).trimStart();
  return /^\w[\w\s<>,.?]*$/.test(line) ? start - line.length : start;
}

/** Where a declaration starts with its attributes, and what they or the comments right above it say. */
function leadOf(text: string, from: number, leads: ReadonlyMap<number, Lead>): { start: number; doc?: string } {
  const comments: string[] = [];
  let [start, reached] = [from, from];
  let doc: string | undefined;
  for (let lead = leads.get(trimmed(text, from)); lead; lead = leads.get(trimmed(text, reached))) {
    if (lead.isComment) {
      const before = trimmed(text, lead.start);
      const followsCode = before > 0 && !text.slice(before, lead.start).includes('\n');
      if (followsCode || /\n\s*\n/.test(text.slice(lead.end, reached))) break;
      comments.push(lead.doc ?? '');
    } else {
      start = lead.start;
      doc ??= lead.doc;
    }
    reached = lead.start;
  }
  return { start, doc: doc ?? comments.reverse().join('\n') };
}

function leadsOf(text: string, matches: readonly QueryMatch[], marks: RegExp): Map<number, Lead> {
  const leads = new Map<number, Lead>();
  for (const match of matches) {
    const comment = captured(match, 'comment');
    const node = comment ?? captured(match, 'attribute');
    if (!node) continue;
    const end = trimmed(text, node.endIndex);
    const doc = comment ? comment.text.replace(marks, '').trim() : captured(match, 'doc')?.text;
    leads.set(end, { start: node.startIndex, end, isComment: !!comment, doc: doc ?? leads.get(end)?.doc });
  }
  return leads;
}

function foundIn(text: string, match: QueryMatch, leads: ReadonlyMap<number, Lead>, outliner: Outliner): Found[] {
  const declaration = match.captures.find(({ name }) => /^(?:[A-Z]|extension$|package$)/.test(name));
  const title = captured(match, 'title');
  const named = title ?? captured(match, 'name');
  if (!declaration || !named?.text) return [];
  const { node, name: role } = declaration;
  const [head, body] = [captured(match, 'head'), node.childForFieldName('body')];
  const names = !title && QUALIFIED.test(named.text) ? named.text.split(/[.:]/) : [named.text.replace(/^`|`$/g, '')];
  const name = names.at(-1) ?? '';
  const start = withModifiers(text, node.startIndex);
  const end = role === 'package' && !body ? text.length : (captured(match, 'body') ?? node).endIndex;
  return [
    {
      ...leadOf(text, start, leads),
      end: trimmed(text, end),
      label: /^[A-Z]/.test(role) ? role : undefined,
      names,
      at: named.startIndex + named.text.lastIndexOf(name),
      head: text.slice(start, head?.endIndex ?? body?.startIndex ?? node.endIndex).replace(/\s=\s*$/, ''),
      visibility: outliner.visibility?.(text.slice(start, named.startIndex), name),
      suffix: outliner.suffix?.(node, head),
      isType: TYPES.has(role),
      mayContinue: outliner.hasClauses && role !== 'Module',
    },
  ];
}

function declarationsIn(text: string, matches: readonly QueryMatch[], outliner: Outliner): Found[] {
  const leads = leadsOf(text, matches, outliner.commentMarks ?? /^\/\*+|\*+\/$|^\/{2,}/g);
  const isLocal = new Uint8Array(text.length);
  let reached = 0;
  const blocks = matches.flatMap((match) => captured(match, 'local') ?? []).sort((a, b) => a.startIndex - b.startIndex);
  for (const { startIndex, endIndex } of blocks) {
    isLocal.fill(1, Math.max(startIndex, reached), endIndex);
    reached = Math.max(reached, endIndex);
  }
  // Where several patterns find one name, the first of them stands.
  const byName = new Map<number, Found>();
  for (const match of matches.toSorted((a, b) => b.patternIndex - a.patternIndex))
    for (const each of foundIn(text, match, leads, outliner)) if (!isLocal[each.at]) byName.set(each.at, each);
  const found = [...byName.values()].sort((a, b) => a.start - b.start || b.end - a.end || a.at - b.at);
  for (const about of matches.flatMap((match) => captured(match, 'about') ?? [])) {
    const around = found.findLast(({ start, end }) => start <= about.startIndex && about.endIndex <= end);
    if (around) around.doc = about.text;
  }
  return found;
}

export async function frontEndBy(outliner: Outliner): Promise<FrontEnd> {
  const language = await loadGrammar(outliner.grammar);
  const parser = new Parser().setLanguage(language);
  const query = new Query(language, outliner.query);
  return (text) => {
    const tree = parser.parse(outliner.respell?.(text) ?? text);
    if (!tree) throw new Error(`the ${outliner.grammar} parser gave no tree`);
    try {
      const facts = factsOf(text, declarationsIn(text, query.matches(tree.rootNode), outliner));
      return { ...facts, partial: syntaxErrorIn(tree, new SourceText(text)) };
    } finally {
      tree.delete();
    }
  };
}
