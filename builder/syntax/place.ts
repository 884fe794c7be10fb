// Helpers that front ends share as they walk a tree-sitter tree. A "place" is the walk's context at one node.
import type { FactsBuilder } from '../facts/builder.ts';
import { type Decl, type DeclId, type ScopeId, type SiteKind, Space, type TermId } from '../facts/facts.ts';
import type { Syntax } from './syntax.ts';
import type { Descent, Locals } from './walk.ts';

/** The name that constructors are bound under. No method can have it. */
export const CONSTRUCTOR = '<init>';

/** What a place holds in Java, Kotlin and C#. A block works on a copy, so that its locals end with the block. */
export interface BasePlace {
  file: { b: FactsBuilder; text: string; descent: Descent };
  scope: ScopeId;
  owner: DeclId;
  locals?: Locals;
  /** The function that a `return` leaves. */
  returns?: DeclId;
}

export const isComment = ({ type }: Syntax): boolean => type.endsWith('comment');

/** The named children of a node, without its comments. */
export const partsOf = (node: Syntax | undefined): Syntax[] => node?.children.filter((part) => !isComment(part)) ?? [];

/** Records a use site at `name`. Its text runs from the start of `whole`, as in `a.b.name`. */
export function use(kind: SiteKind, term: TermId, name: Syntax, whole: Syntax, at: BasePlace): TermId {
  const written = at.file.text.slice(Math.max(whole.start, name.end - 100), name.end);
  at.file.b.site(kind, term, at.owner, name.line, name.start, written);
  return term;
}

export function declareLocal(name: Syntax, at: BasePlace, details: Partial<Decl>): DeclId {
  const decl = at.file.b.declare({ kind: 'variable', name: name.text, parent: at.owner, ...details });
  at.file.b.local(name.start);
  at.locals = { name: name.text, decl, outer: at.locals };
  at.file.b.local(name.start);
  return decl;
}

/** Makes a scope of the current locals, to put around a local class, whose inherited members must hide them. */
export function scopeOfLocals({ file: { b }, scope, locals }: BasePlace): ScopeId {
  if (!locals) return scope;
  const outside = b.scope(scope);
  const seen = new Set<string>();
  for (let local: Locals | undefined = locals; local; local = local.outer) {
    if (!seen.has(local.name)) b.bind(outside, local.name, b.ref(local.decl), Space.value);
    seen.add(local.name);
  }
  return outside;
}

/** Where a declaration stands: the offset and line of its name, and the lines of the whole of it. */
export const positionOf = (name: Syntax, whole: Syntax): Pick<Decl, 'at' | 'line' | 'startLine' | 'endLine'> => ({
  at: name.start,
  line: name.line,
  startLine: whole.line,
  endLine: whole.endLine,
});

/** The name, parent and position of a declaration that becomes a node of the graph. */
export const located = (node: Syntax, name: Syntax, at: BasePlace): Pick<Decl, 'name' | 'parent'> & Partial<Decl> => ({
  name: name.text,
  parent: at.owner,
  ...positionOf(name, node),
});
