// The context of a walk over a Rust file. Text from macros is parsed apart, so offsets are mapped back to the file
// here.
import type { FactsBuilder } from '../../../facts/builder.ts';
import { type DeclId, type ScopeId, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import type { Parsed, SourceText, Syntax } from '../../../syntax/syntax.ts';
import type { Descent, Locals } from '../../../syntax/walk.ts';
import { words } from '../../../syntax/words.ts';
import type { Budget, MacroRule } from './expansion.ts';

/** The name spaces in which the last segment of a path is looked up: it may be a value or an associated function. */
export const PATH = Space.value | Space.method;
/** The name of the made-up constructor whose parameters are a struct's fields. */
export const CONSTRUCTOR = '<new>';

export interface RustFile {
  b: FactsBuilder;
  /** The text that is being read: the file, or the expansion of a macro. */
  source: SourceText;
  /** The text of the file itself, which gives line numbers. */
  lines: SourceText;
  descent: Descent;
  parse(text: string): Parsed;
  /** The `macro_rules!` definitions that have been read so far. */
  macros: Map<string, MacroRule[]>;
  budget: Budget;
  /**
   * Set while an expansion is read. `origins` maps its offsets to the file's, and text that came from the macro's
   * definition is placed at `bang`, the `!` of the invocation.
   */
  expansion?: { origins: readonly (number | undefined)[]; bang: number; endLine: number };
}

/** The context of the node that is being read. A block works on a copy, so that its `let`s end with the block. */
export interface Place {
  file: RustFile;
  scope: ScopeId;
  owner: DeclId;
  module: DeclId;
  /** What to add to an offset in a macro's arguments, which are parsed apart, to get the offset in the file. */
  shift: number;
  /** How many macro invocations enclose this place. */
  nesting: number;
  locals?: Locals;
  /** The enclosing impl or trait, and its associated types. */
  holder?: { decl: DeclId; types: Map<string, DeclId> };
  /** The function that a `return` leaves. */
  returns?: DeclId;
  /** The condition of the `cfg_if!` branch that the items here stand in. */
  cfg?: string;
}

const TRIVIA = words('line_comment block_comment attribute_item inner_attribute_item label lifetime mutable_specifier');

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

/** Marks the name at an offset as a local's, unless it was written in a macro's definition. */
export function markLocal(offset: number, at: Place): void {
  const origin = originAt(offset, at);
  if (origin !== undefined) at.file.b.local(origin);
}

/** An instance of a type of the standard library. */
export const standard = (path: string, args: TermId[], { file: { b } }: Place): TermId =>
  b.type(b.import(`std::${path}`), args);

/** Joins the arms of a conditional. They have one type, so any arm whose type is known gives it. */
export function either(options: TermId[], { file: { b } }: Place): TermId {
  const distinct = [...new Set(options)];
  return distinct.length < 2 ? b.union(distinct) : b.op('either', ...distinct);
}
