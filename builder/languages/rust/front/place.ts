import type { FactsBuilder } from '../../../facts/builder.ts';
import { type DeclId, type ScopeId, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import type { Parsed, SourceText, Syntax } from '../../../syntax/syntax.ts';
import type { Descent, Locals } from '../../../syntax/walk.ts';
import type { Budget, MacroRule } from './expansion.ts';

/** The space of the last segment of a path in an expression. After a dot it is `value` for a field, else `method`. */
export const PATH = Space.value | Space.method;
/** The member whose parameters are a struct's fields. */
export const CONSTRUCTOR = '<new>';

export interface RustFile {
  b: FactsBuilder;
  /** The text that is being read: the file, or the expansion of a macro. */
  source: SourceText;
  /** The file itself. */
  lines: SourceText;
  descent: Descent;
  parse(text: string): Parsed;
  /** The `macro_rules!` so far. */
  macros: Map<string, MacroRule[]>;
  budget: Budget;
  /** What a macro's definition supplies is placed at the `!` of its invocation. */
  expansion?: { origins: readonly (number | undefined)[]; bang: number; endLine: number };
}

/** Where the walk stands. A block works on a copy, to which its `let`s are added. */
export interface Place {
  file: RustFile;
  scope: ScopeId;
  owner: DeclId;
  module: DeclId;
  /** A macro's arguments are parsed apart. This makes an offset in them one in the file. */
  shift: number;
  /** How many macro invocations lie around. */
  nesting: number;
  locals?: Locals;
  /** The impl or trait around, and its associated types. */
  holder?: { decl: DeclId; types: Map<string, DeclId> };
  /** The function that a `return` leaves. */
  returns?: DeclId;
  /** The condition of the `cfg_if!` branch that the items here stand in. */
  cfg?: string;
}

const TRIVIA = new Set([
  'line_comment',
  'block_comment',
  'attribute_item',
  'inner_attribute_item',
  'label',
  'lifetime',
  'mutable_specifier',
]);

export const partsOf = (node: Syntax | undefined): Syntax[] =>
  node?.children.filter(({ type }) => !TRIVIA.has(type)) ?? [];

export const nameOf = ({ text }: Syntax): string => (text.startsWith('r#') ? text.slice(2) : text);

/** Where in the file a character was written, unless that is in a macro's definition. */
export const originAt = (offset: number, { file, shift }: Place): number | undefined =>
  file.expansion ? file.expansion.origins[offset + shift] : offset + shift;

export const offsetAt = (offset: number, at: Place): number => originAt(offset, at) ?? at.file.expansion?.bang ?? 0;

export const lineAt = (offset: number, at: Place): number => at.file.lines.lineAt(offsetAt(offset, at));

export const textBetween = (start: number, end: number, at: Place): string =>
  at.file.source.text.slice(start + at.shift, end + at.shift);

/** Records a use of `name`, written as the text from the start of `whole`. */
export function use(kind: SiteKind, term: TermId, name: Syntax, whole: Syntax, at: Place): TermId {
  const written = textBetween(Math.max(whole.start, name.end - 100), name.end, at);
  at.file.b.site(kind, term, at.owner, lineAt(name.start, at), offsetAt(name.start, at), written);
  return term;
}

/** An instance of a type of the standard library. */
export const standard = (path: string, args: TermId[], { file: { b } }: Place): TermId =>
  b.type(b.import(`std::${path}`), args);

/** The arms of a conditional have one type, so any that is known speaks for all. */
export function either(options: TermId[], { file: { b } }: Place): TermId {
  const distinct = [...new Set(options)];
  return distinct.length < 2 ? b.union(distinct) : b.op('either', ...distinct);
}
